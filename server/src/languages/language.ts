import type { SourceFile } from "../model/span";
import type { Reader } from "./reading";
import type { Structure } from "./structure";

/** Everything that the rest of Slotlint knows about a language. */
export interface Language {
  readonly name: "json" | "python" | "rust" | "typescript";
  readonly extensions: RegExp;
  /** What editors call it. */
  readonly ids: RegExp;
  readonly lineComment: string;
  /** The files that mark the root of a package. */
  readonly manifests: readonly string[];
  /** The packages that one of those says its code needs. */
  readonly dependenciesIn?: (manifest: SourceFile) => string[];
  /** The names of the files that a scan leaves out, such as tests, and of the folders that hold others' code. */
  readonly skippedFiles?: RegExp;
  readonly skippedFolders: readonly string[];
  /** For a parser that has to be waited for: starts to load it. Undefined once it is there. */
  readonly load?: () => Promise<void> | undefined;
  /** A quick test of whether a text may hold a tool outside its test code. */
  readonly mayHoldTools: (text: string) => boolean;
  readonly read: Reader;
  readonly structureOf: (source: SourceFile) => Structure;
}
