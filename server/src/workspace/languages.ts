import { basename } from "node:path";
import { JSON_MARKER, RUST_MARKER, TYPESCRIPT_MARKER } from "../readers/markers";

export type Language = "json" | "rust" | "typescript";

export const MARKERS: Record<Language, RegExp> = {
  json: JSON_MARKER,
  rust: RUST_MARKER,
  typescript: TYPESCRIPT_MARKER,
};

export const CONFIG_FILE = "slotlint.json";

export function isConfigFile(file: string): boolean {
  return basename(file) === CONFIG_FILE;
}

export function languageOf(file: string): Language | undefined {
  if (file.endsWith(".rs")) return "rust";
  if (/\.[cm]?[jt]sx?$/.test(file)) return "typescript";
  return /\.(json[cl]?|ndjson)$/i.test(file) ? "json" : undefined;
}
