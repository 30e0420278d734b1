import type { SourceFile } from "../model/span";
import type { Reader } from "./reading";
import type { Structure } from "./structure";

/** Everything that the rest of Slotlint knows about a language. */
export interface Language {
  readonly name: "json" | "rust" | "typescript";
  readonly extensions: RegExp;
  /** What editors call it. */
  readonly ids: RegExp;
  /** A quick test of whether a text may hold a tool outside its test code. */
  readonly mayHoldTools: (text: string) => boolean;
  readonly read: Reader;
  readonly structureOf: (source: SourceFile) => Structure;
}
