import { basename } from "node:path";
import type { SourceFile } from "../../model/span";
import type { FileIndex, Files } from "../files";
import type { Host } from "../host";
import type { Found } from "../lookups";
import { crateOf } from "../rust/cargo";
import { rustHost } from "../rust/host";
import { REGISTRATION } from "../typescript/handlers/handlers";
import { SOURCES } from "../typescript/handlers/searches";
import { typeScriptHost } from "../typescript/host";
import { packageOf } from "../typescript/packages";

const MANIFEST = "package.json";

const INCLUDED =
  /(?:\bfrom |\b(?:require|import|include_str!)\(\s*)["'][^"'\n]*?([\w.-]+\.jsonc?)["']/g;
const NAMED = /([\w.-]+\.jsonc?)["'`]/g;

/** The JSON files that a source includes, or that a server reads by name. An extension's tools are in its manifest. */
function namesIn(text: string): string[] {
  const pattern = text.includes("setRequestHandler") ? NAMED : INCLUDED;
  const named = text.includes(".json") ? [...text.matchAll(pattern)] : [];
  return [
    ...named.flatMap(([, name = MANIFEST]) => (name === MANIFEST ? [] : name)),
    ...(text.includes(REGISTRATION) ? [MANIFEST] : []),
  ];
}

const IN_TYPESCRIPT: FileIndex = { ...SOURCES, keysIn: namesIn };

const IN_RUST: FileIndex = {
  takes: (file) => file.endsWith(".rs"),
  boundary: "Cargo.toml",
  keysIn: namesIn,
};

export interface JsonHost extends Host<Found> {
  readonly file: string;
}

/** The code of the same package that loads a list of tools. A list that no code loads is a copy or a dump. */
export function hostOf({ file }: SourceFile, files: Files): JsonHost | undefined {
  const loader = (index: FileIndex, folder: string | undefined): SourceFile | undefined =>
    folder === undefined ? undefined : files.withKey(index, folder, basename(file))[0];
  const inRust = loader(IN_RUST, crateOf(file, files)?.folder);
  const source = inRust ?? loader(IN_TYPESCRIPT, packageOf(file, files)?.folder);
  const host = source && (inRust ? rustHost : typeScriptHost)(source, files);
  // Each host is only ever given the look-ups that its own `find` answers.
  return host && ({ ...host, file: source.file } as unknown as JsonHost);
}
