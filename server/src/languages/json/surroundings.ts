import { basename } from "node:path";
import { surroundingsAmong } from "../../frameworks/dependencies";
import type { SourceFile } from "../../model/span";
import { hostOf, type JsonHost } from "./hosts";
import type { Envelope, Surroundings } from "../../model/tool";
import { manifestsAbove, type FileIndex, type Files } from "../files";
import { crateOf, runTimeSectionOf } from "../rust/cargo";
import { packageOf, parsePackageJson } from "../typescript/packages";

const OTHER_MANIFESTS = ["pyproject.toml", "requirements.txt", "go.mod"];

const MANIFESTS: FileIndex = {
  takes: (file) => /^(package\.json|Cargo\.toml)$/.test(basename(file)),
  keysIn(text) {
    const names = text.trimStart().startsWith("{")
      ? Object.keys(parsePackageJson({ file: "", text }).dependencies ?? {})
      : Object.keys(runTimeSectionOf(text));
    return surroundingsAmong(names) === "plain" ? [] : ["hosts tools"];
  },
};

/** The packages that the slot validator comes with. */
const SLOT_PACKAGES = ["open-agent-sdk", "slotlint"];

/** A JSON file may belong to a project in any language. This has a list for each manifest. */
function dependenciesAround(file: string, files: Files): (readonly string[])[] {
  const others = OTHER_MANIFESTS.flatMap((name) => manifestsAbove(file, name, files));
  return [
    crateOf(file, files)?.packages,
    packageOf(file, files)?.dependencies,
    ...others.map(({ text }) => text.match(/[\w-]+/g) ?? []),
  ].filter((list) => list !== undefined);
}

export function surroundingsOfJson(file: string, files: Files): Surroundings {
  const lists = dependenciesAround(file, files);
  if (lists.length === 0) return "no-project";
  const own = surroundingsAmong(lists.flat());
  // In a monorepo, any package may be the one that serves these tools.
  return own === "plain" && files.withKey(MANIFESTS, files.root, "hosts tools").length > 0
    ? "framework"
    : own;
}

export interface JsonProject {
  readonly surroundings: Surroundings;
  readonly host: JsonHost | undefined;
}

/** Code that loads a list of tools serves them in its own way, as a framework would. */
export function projectOfList(source: SourceFile, files: Files): JsonProject {
  const surroundings = surroundingsOfJson(source.file, files);
  const host = surroundings === "no-project" ? undefined : hostOf(source, files);
  const isOwnWay =
    host !== undefined &&
    surroundings === "plain" &&
    !dependenciesAround(source.file, files)
      .flat()
      .some((name) => SLOT_PACKAGES.includes(name));
  return { surroundings: isOwnWay ? "framework" : surroundings, host };
}

const TRAFFIC = /"(jsonrpc|result|nextCursor|serverInfo|model|modelId|messages|contents)"\s*:/;
const LIST_RESULT = /^\s*\{\s*"tools"\s*:\s*\[\s*$/;

/** Whether the text around some tools shows them to be a server's reply or a logged request. */
export function isReplyOrRequest(before: string, after: string, firstTool: string): boolean {
  return (
    TRAFFIC.test(before) ||
    TRAFFIC.test(after) ||
    (LIST_RESULT.test(before) && firstTool.includes('"inputSchema"'))
  );
}

const MCP_FIELDS =
  /^(name|title|description|(in|out)put_?schema|annotations|icons|execution|_?meta)$/i;

/** A project's own catalogue of its tools has fields of its own, and is not what its server sends. */
export function isCatalogueEntry(
  { object, flavour }: Envelope,
  surroundings: Surroundings,
): boolean {
  return (
    flavour === "mcp" &&
    (surroundings === "framework" || surroundings === "validator") &&
    object.entries.some(({ name }) => !MCP_FIELDS.test(name))
  );
}
