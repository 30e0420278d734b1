import { hasMarker, JSON_MARKER, RUST_MARKER, TYPESCRIPT_MARKER } from "./markers";
import { withoutFinalTests } from "./rust/test-code";

export type Language = "json" | "rust" | "typescript";

/** Whether a text may hold a tool outside its test code. */
export const MAY_HOLD_TOOLS: Record<Language, (text: string) => boolean> = {
  json: (text) => hasMarker(text, JSON_MARKER),
  rust: (text) => hasMarker(withoutFinalTests(text), RUST_MARKER),
  typescript: (text) => hasMarker(text, TYPESCRIPT_MARKER),
};

export function languageOf(file: string): Language | undefined {
  if (file.endsWith(".rs")) return "rust";
  if (/\.[cm]?[jt]sx?$/.test(file)) return "typescript";
  return /\.(json[cl]?|ndjson)$/i.test(file) ? "json" : undefined;
}
