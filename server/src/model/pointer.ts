import { get, type Value } from "./value";

export function appendToPointer(pointer: string, ...segments: (string | number)[]): string {
  return segments.reduce<string>(
    (path, segment) => `${path}/${String(segment).replaceAll("~", "~0").replaceAll("/", "~1")}`,
    pointer,
  );
}

export function pointerSegments(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((segment) => segment.replaceAll("~1", "/").replaceAll("~0", "~"));
}

export function childAt(value: Value | undefined, segment: string): Value | undefined {
  return value?.kind === "array" ? value.items[Number(segment)] : get(value, segment);
}
