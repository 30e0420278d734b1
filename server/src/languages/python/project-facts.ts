import intersects from "semver/ranges/intersects";
import {
  PYTHON_FASTMCP,
  PYTHON_FRAMEWORKS,
  PYTHON_SDK,
  VALIDATING_RELEASES,
} from "../../frameworks/python";
import type { SourceFile } from "../../model/span";
import { indexPerKey, type FileIndex, type Files } from "../files";
import type { WrapperForms } from "../wrapper-forms";
import { packageFolderOf, SOURCES } from "./modules";
import { versionsAround } from "./versions";

/** What the reading of a file takes from its project. */
export interface ProjectFacts {
  readonly versions: Readonly<Record<string, string>>;
  /** The packages whose server an object that cannot be followed may be. */
  readonly servers: readonly string[];
  /** What the package's low-level server asks for, if it has the decorator of the SDK's first major release. */
  readonly lowLevel: "validation" | "no-validation" | undefined;
  /** Whether the package or its server may run a JSON Schema validator. The slot validator is never assumed of Python. */
  readonly surroundings: "validator" | "framework";
  /** The file has `from __future__ import annotations`. */
  readonly defersAnnotations: boolean;
  readonly wrapperForms: WrapperForms;
}

const SERVER_IMPORT =
  /^\s*from (mcp|fastmcp)\b[\w.]* import (?:\([^)]*?|[^\n(]*?)\b(?:FastMCP|MCPServer)\b/gm;

function serversIn(text: string): string[] {
  const imports = /FastMCP|MCPServer/.test(text) ? text.matchAll(SERVER_IMPORT) : [];
  return [...new Set(Array.from(imports, ([, name = ""]) => name))];
}

const SERVERS: FileIndex = { ...SOURCES, keysIn: serversIn };

const mentioning = indexPerKey(SOURCES, (text) => text);

const LOW_LEVEL_SIGNS = [
  ["validate_input=False", "no-validation"],
  ["validate_input=True", "validation"],
  [".call_tool()", "validation"],
] as const;

export function factsOf(
  { file, text }: SourceFile,
  files: Files,
): Omit<ProjectFacts, "wrapperForms"> {
  const versionOf = versionsAround(file, files);
  const packages = ["pydantic", ...PYTHON_FRAMEWORKS.map((framework) => framework.package)];
  const isIn = (index: FileIndex, key: string): boolean =>
    files.withKey(index, packageFolderOf(file, files), key).length > 0;
  const writesSchemas = /["']properties["']|_schema\b/.test(text);
  const mentions = (words: string): boolean => writesSchemas && isIn(mentioning(words), words);
  const own = serversIn(text);
  const others = (): string[] =>
    [PYTHON_FASTMCP.package, PYTHON_SDK.package].filter((name) => isIn(SERVERS, name));
  const lowLevel = LOW_LEVEL_SIGNS.find(([words]) => mentions(words))?.[1];
  return {
    versions: Object.fromEntries(packages.map((name) => [name, versionOf(name)])),
    servers: own.length > 0 ? own : others(),
    defersAnnotations: /^from __future__ import .*annotations/m.test(text),
    lowLevel,
    surroundings:
      mentions("jsonschema") ||
      (lowLevel === "validation" && intersects(versionOf("mcp"), VALIDATING_RELEASES))
        ? "validator"
        : "framework",
  };
}
