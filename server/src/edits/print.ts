import { Copy, draftEntries, Interpolation, isDraftList, type Draft } from "../model/change";
import type { Value } from "../model/value";
import { interpolated, keyText, quoted, type Style } from "./style";

/** Thrown where a change cannot be written safely. The fix is then not offered. */
export class Unwritable extends Error {}

/** Knows the text around the place that is written to. */
export interface Copier {
  /** A copy's own text, with its comments, where that can be used here. Else its value. */
  copy(copy: Copy, indent: string): string | Value;
  /** The expression that a value is written as, unless it is a literal. */
  expression(value: Value): string | undefined;
}

const LONGEST_INLINE = 60;

export function printDraft(draft: Draft, style: Style, indent: string, copier: Copier): string {
  const { words, padding } = style.spelling;
  if (typeof draft === "string") return quoted(draft, style);
  if (draft === null || typeof draft !== "object") return words?.[String(draft)] ?? String(draft);
  if (draft instanceof Interpolation) {
    const parts = draft.parts.map((part) => {
      if (typeof part === "string") return part;
      const expression = copier.expression(part.from);
      return expression === undefined ? part.text : { expression };
    });
    return interpolated(parts, style);
  }
  if (draft instanceof Copy) {
    const copied = copier.copy(draft, indent);
    if (typeof copied === "string") return copied;
    return copied.kind === "number"
      ? copied.printed
      : printDraft(draftOf(copied), style, indent, copier);
  }
  const inner = indent + style.step;
  const isList = isDraftList(draft);
  const parts = isList
    ? draft.map((item) => printDraft(item, style, inner, copier))
    : draftEntries(draft).map(
        ([name, value]) => `${keyText(name, style)}: ${printDraft(value, style, inner, copier)}`,
      );
  if (parts.length === 0) return isList ? "[]" : "{}";
  const inline = isList ? `[${parts.join(", ")}]` : `{${padding}${parts.join(", ")}${padding}}`;
  if (style.oneLine || (inline.length <= LONGEST_INLINE && !inline.includes("\n"))) return inline;
  const lines = parts.map((part) => style.newline + inner + part).join(",");
  return `${isList ? "[" : "{"}${lines}${style.newline}${indent}${isList ? "]" : "}"}`;
}

/** A value one level deep, whose members are copied in their turn. */
function draftOf(value: Value): Draft {
  if (value.kind === "unknown" || ("open" in value && value.open)) throw new Unwritable();
  switch (value.kind) {
    case "object":
      return new Map(value.entries.map((entry) => [entry.name, new Copy(entry.value)]));
    case "array":
      return value.items.map((item) => new Copy(item));
    case "null":
      return null;
    default:
      return value.value;
  }
}
