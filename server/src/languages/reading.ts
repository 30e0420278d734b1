import type { Problem } from "../model/finding";
import { spanOf, wholeFile, type SourceFile } from "../model/span";
import type { Tool } from "../model/tool";
import type { Files } from "./files";
import type { ReadUnits } from "./units";
import type { WrapperForms } from "./wrapper-forms";

export interface ReadOptions {
  readonly files: Files;
  /** The names of functions in other files whose calls declare tools. */
  readonly wrappers: readonly string[];
  /** Those of them that the configuration describes. */
  readonly wrapperForms?: WrapperForms;
  /** The last reading of the same file. Its units are moved into the new one, which ends its use. */
  readonly previous?: Reading | undefined;

  /** Only the site that starts here is read. */
  readonly only?: number;
  readonly skipTests?: boolean;
  /** What a JSON file with no envelope may be taken for. */
  readonly bare?: "schema" | "schema-or-shorthand" | undefined;
}

export interface Reading {
  readonly tools: readonly Tool[];
  /** The tools again, grouped by the array that they stand in and so reach a provider in. */
  readonly lists: readonly (readonly Tool[])[];
  readonly problems: readonly Problem[];
  readonly units?: ReadUnits;
  /** The names of its own functions whose calls declare tools. */
  readonly wrappers?: readonly string[];
}

export type Reader = (source: SourceFile, options: ReadOptions) => Reading;

export const NOTHING: Reading = { tools: [], lists: [], problems: [] };

export function unreadable(source: SourceFile, message: string): Reading {
  return {
    ...NOTHING,
    problems: [{ kind: "unreadable", at: spanOf(wholeFile(source), 0, 0), message }],
  };
}

export const CHECK_A_DUMP =
  "Check the running server instead: `slotlint snapshot -- COMMAND | slotlint check -`.";
