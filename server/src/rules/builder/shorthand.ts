import type { Finding, Fix } from "../../model/finding";
import { appendToPointer } from "../../model/pointer";
import { encloses, type Span } from "../../model/span";
import type { Tool } from "../../model/tool";
import { entriesOf, type Entry } from "../../model/value";
import { isDropped, toFullNotation } from "../fixes/full-notation";

/** The entries that the builder converts. A full schema has none. */
export function shorthandEntries({ chain }: Tool): readonly Entry[] {
  return chain?.notation === "shorthand" ? entriesOf(chain.written) : [];
}

export function propertyPointer(name: string, ...below: string[]): string {
  return appendToPointer("/properties", name, ...below);
}

/** Picks out the findings about a property, or inside some text. */
export function findingsAbout(
  pointer: string | undefined,
  ...spans: Span[]
): (other: Finding) => boolean {
  return (other) =>
    spans.some((span) => encloses(span, other.at)) ||
    (pointer !== undefined && `${other.pointer ?? ""}/`.startsWith(`${pointer}/`));
}

export function convertToFull(tool: Tool): Fix[] {
  const changes = toFullNotation(tool);
  // A dropped `required` list can leave out names that are required today.
  const safe = shorthandEntries(tool).every(
    (entry) => !isDropped(entry) || entry.name === "additionalProperties",
  );
  return changes ? [{ title: "Convert to full notation", changes, safe }] : [];
}
