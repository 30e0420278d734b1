import type { Problem } from "../model/finding";
import { spanOf, wholeFile, type SourceFile } from "../model/span";
import type { Tool } from "../model/tool";
import type { ReadUnits } from "./units";

/** How a reader reaches other files. */
export interface Resolver {
  /** The file at a path relative to `from`. */
  include(from: string, path: string): SourceFile | undefined;
  /** The other files that seem to define this name. */
  definers(from: string, name: string, within: Within): readonly SourceFile[];
}

export interface Within {
  /** A crate that `from`'s depends on by path, or `ANY_CRATE`. Its own by default. */
  readonly crate?: string | undefined;
  readonly module?: string;
}

export const ANY_CRATE = "*";

export interface ReadOptions {
  readonly resolver: Resolver;
  /** The last reading of the same file. Its units are moved into the new one, which ends its use. */
  readonly previous?: Reading | undefined;
  /** The file is being edited, so whatever speeds up its next reading is worth keeping. */
  readonly live?: boolean;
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
}

export type Reader = (source: SourceFile, options: ReadOptions) => Reading;

export const NOTHING: Reading = { tools: [], lists: [], problems: [] };

export function unreadable(source: SourceFile, message: string): Reading {
  return {
    ...NOTHING,
    problems: [{ kind: "unreadable", at: spanOf(wholeFile(source), 0, 0), message }],
  };
}

export const CHECK_A_DUMP = "Save the server's `tools/list` reply as JSON, and check that.";
