import type { Structure } from "../languages/structure";

/** The files that edits are made for. */
export interface Sources {
  textOf(file: string): string;
  structureOf(file: string): Structure;
}
