import { firstOf } from "../model/collections";
import { toJson } from "../model/json";
import { childAt, pointerSegments } from "../model/pointer";
import {
  booleanOf,
  childrenOf,
  entriesOf,
  entryOf,
  get,
  itemsOf,
  stringOf,
  stringsOf,
  type Entry,
  type Value,
} from "../model/value";
import { plainJson } from "../runtime/plain-json";
import { serdeEquals } from "../runtime/serde";
import { hasType } from "../runtime/validator";
import { valueJson } from "../runtime/value-json";
import { dependsOnUnicode, matchesInTime } from "../schema/patterns";
import { fullValidator } from "./full";
import { reprOf, reprOfText } from "./pydantic/repr";
import type { ToolTree } from "./tool-tree";
import type { Validator } from "./validator";

/** Python's jsonschema, as the MCP SDK runs it: it checks no `format`, and the model gets the one error that it ranks best. */
export function jsonschemaValidator(evidence: Validator["evidence"]): Validator {
  const full = fullValidator(evidence);
  return {
    ...full,
    title: "jsonschema",
    fateOf: (use, tree) =>
      use.entry.name === "format"
        ? {
            kind: "idle",
            why: "jsonschema takes it for a note, unless it is given a format checker.",
          }
        : { ...full.fateOf(use, tree), by: "jsonschema" },
    judge(args, tree, bySchema) {
      const doubt = doubtAbout(args, tree);
      if (doubt !== undefined) return { errors: [], doubt };
      const verdict = bySchema();
      const violations = verdict.violations?.filter(({ keyword }) => keyword !== "format");
      const outcome = full.judge(args, tree, () => (violations ? { violations } : verdict));
      const isWorded =
        outcome.errors.length > 0 &&
        tree.uses.every(
          ({ keyword, entry }) => keyword?.role !== "constraint" || WORDED.test(entry.name),
        );
      const best = isWorded
        ? bestOf(failuresOf(args, tree.root.value, [], tree.root.value))
        : undefined;
      return { ...outcome, message: best && `Input validation error: ${best.message}` };
    },
  };
}

/** Where Python's regular expressions and floats answer otherwise than JSON Schema. */
function doubtAbout(args: Value, { uses }: ToolTree): string | undefined {
  const leaves = leavesOf(args);
  const texts = leaves.flatMap((leaf) => stringOf(leaf) ?? []);
  return firstOf(uses, ({ entry: { name, value } }) => {
    if (
      name === "multipleOf" &&
      value.kind === "number" &&
      !Number.isInteger(value.value) &&
      leaves.some(({ kind }) => kind === "number")
    )
      return "jsonschema divides floats for `multipleOf`, with their rounding errors";
    const pattern = name === "pattern" ? (stringOf(value) ?? "") : "";
    const differs = (text: string): boolean =>
      dependsOnUnicode(pattern, text) || (pattern.includes("$") && text.endsWith("\n"));
    return texts.some(differs)
      ? "Python's regular expressions may match this text otherwise"
      : undefined;
  });
}

function leavesOf(value: Value): Value[] {
  const parts = childrenOf(value);
  return parts.length > 0 ? parts.flatMap(leavesOf) : [value];
}

const WORDED =
  /^(type|enum|const|required|properties|additionalProperties|items|anyOf|\$ref|pattern|format|m(in|ax)(imum|Length|Items)|exclusiveM..imum)$/;

interface Failure {
  readonly message: string;
  readonly path: readonly (string | number)[];
  readonly isOfRightType: boolean;
  /** For `anyOf`: the failures of its branches. */
  readonly branches?: readonly Failure[] | undefined;
}

const DEEPEST = 64;

function failuresOf(
  input: Value,
  schema: Value,
  path: Failure["path"],
  root: Value,
  depth = 0,
): Failure[] {
  const inner = (part: Value, of: Value | undefined, step?: string | number): Failure[] =>
    of && depth < DEEPEST
      ? failuresOf(part, of, step === undefined ? path : [...path, step], root, depth + 1)
      : [];
  const types = [stringOf(get(schema, "type")) ?? stringsOf(get(schema, "type"))].flat();
  const isOfRightType = types.some((type) => hasType(valueJson, input, type));
  return entriesOf(schema).flatMap((entry): Failure[] => {
    const { name, value } = entry;
    if (name === "$ref")
      return inner(
        input,
        pointerSegments(stringOf(value)?.slice(1) ?? "").reduce<Value | undefined>(childAt, root),
      );
    if (name === "items") return itemsOf(input).flatMap((item, index) => inner(item, value, index));
    if (name === "properties")
      return entriesOf(value).flatMap((each) =>
        [get(input, each.name) ?? []].flat().flatMap((part) => inner(part, each.value, each.name)),
      );
    if (name === "additionalProperties" && value.kind === "object")
      return extrasOf(input, schema).flatMap((each) => inner(each.value, value, each.name));
    if (name !== "anyOf")
      return messagesOf(entry, input, schema, isOfRightType).map((message) => ({
        message,
        path,
        isOfRightType,
      }));
    const branches = itemsOf(value).map((branch) => inner(input, branch));
    const message = `${reprOf(input)} is not valid under any of the given schemas`;
    return branches.some(({ length }) => length === 0)
      ? []
      : [{ message, path, isOfRightType, branches: branches.flat() }];
  });
}

function extrasOf(input: Value, schema: Value): Entry[] {
  return entriesOf(input).filter(({ name }) => !entryOf(get(schema, "properties"), name));
}

const BOUNDS: Readonly<
  Record<string, readonly [string, (value: number, limit: number) => boolean]>
> = {
  minimum: ["less than the minimum", (value, limit) => value < limit],
  maximum: ["greater than the maximum", (value, limit) => value > limit],
  exclusiveMinimum: ["less than or equal to the minimum", (value, limit) => value <= limit],
  exclusiveMaximum: ["greater than or equal to the maximum", (value, limit) => value >= limit],
};

function messagesOf(
  { name, value }: Entry,
  input: Value,
  schema: Value,
  isOfRightType: boolean,
): string[] {
  const shown = reprOf(input);
  const when = (isBroken: boolean, message: string): string[] => (isBroken ? [message] : []);
  const equals = (other: Value): boolean => serdeEquals(plainJson, toJson(other), toJson(input));
  switch (name) {
    case "type":
      return when(
        !isOfRightType,
        `${shown} is not of type ${(value.kind === "array" ? value.items : [value]).map(reprOf).join(", ")}`,
      );
    case "enum":
      return when(!itemsOf(value).some(equals), `${shown} is not one of ${reprOf(value)}`);
    case "const":
      return when(!equals(value), `${reprOf(value)} was expected`);
    case "required":
      return stringsOf(value).flatMap((key) =>
        when(
          input.kind === "object" && !entryOf(input, key),
          `${reprOfText(key)} is a required property`,
        ),
      );
    case "additionalProperties": {
      const extras =
        booleanOf(value) === false
          ? extrasOf(input, schema)
              .map((each) => each.name)
              .sort()
          : [];
      return when(
        extras.length > 0,
        `Additional properties are not allowed (${extras.map(reprOfText).join(", ")} ${extras.length > 1 ? "were" : "was"} unexpected)`,
      );
    }
    case "pattern":
      return when(
        input.kind === "string" && matchesInTime(stringOf(value) ?? "", input.value) === false,
        `${shown} does not match ${reprOf(value)}`,
      );
  }
  if (value.kind !== "number") return [];
  const [words, breaks] = BOUNDS[name] ?? [];
  if (breaks)
    return when(
      input.kind === "number" && breaks(input.value, value.value),
      `${shown} is ${words ?? ""} of ${reprOf(value)}`,
    );
  const text =
    name.endsWith("Length") && input.kind === "string" ? Array.from(input.value) : undefined;
  const { length = NaN } =
    text ??
    ((name.endsWith("Items") && input.kind === "array" ? input.items : {}) as { length?: number });
  return name.startsWith("min")
    ? when(
        length < value.value,
        `${shown} ${value.value === 1 ? "should be non-empty" : "is too short"}`,
      )
    : when(
        length > value.value,
        `${shown} ${value.value === 0 ? "is expected to be empty" : "is too long"}`,
      );
}

/** Positive if the first is nearer the root, or later among its siblings, or plainer. */
function compareRelevance(a: Failure, b: Failure): number {
  const index = a.path.findIndex((step, each) => step !== b.path[each]);
  return (
    b.path.length - a.path.length ||
    (index < 0 ? 0 : Number((a.path[index] ?? 0) > (b.path[index] ?? 0)) * 2 - 1) ||
    Number(!a.branches) - Number(!b.branches) ||
    Number(!a.isOfRightType) - Number(!b.isOfRightType)
  );
}

/** The most relevant failure, and then the least relevant inside it, for as long as there is no tie. */
function bestOf(failures: readonly Failure[]): Failure | undefined {
  let [best] = failures.toSorted((a, b) => compareRelevance(b, a));
  while (best?.branches) {
    const [first, second] = best.branches.toSorted(compareRelevance);
    if (!first || (second && compareRelevance(first, second) === 0)) break;
    best = first;
  }
  return best;
}
