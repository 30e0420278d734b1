import type { Structure } from "../languages/structure";

/** The files that edits are made for. */
export interface Sources {
  textOf(file: string): string;
  /** Of the file as it is, or as it would be with another text. */
  structureOf(file: string, text?: string): Structure;
}
