import { countOf } from "../../model/phrasing";
import type { PythonType } from "../../model/python-type";
import type { Value } from "../../model/value";
import type { ArgumentError } from "../validator";
import { classOf, reprOf } from "./repr";

/** One of pydantic's errors. */
export interface Issue {
  readonly type: string;
  readonly message: string;
  readonly input: Value;
  /** Keys and indexes. `location` has the branches of unions between them. */
  readonly path: readonly string[];
  readonly location: readonly string[];
  readonly allowed?: readonly string[] | undefined;
}

const LONGEST_INPUT = 50;

/** pydantic counts bytes, and keeps whole characters. */
function abridged(text: string): string {
  const bytes = Buffer.from(text);
  if (bytes.length <= LONGEST_INPUT) return text;
  const [head, tail] = [
    bytes.subarray(0, LONGEST_INPUT / 2),
    bytes.subarray(1 - LONGEST_INPUT / 2),
  ];
  return `${head.toString().replace(/\uFFFD+$/, "")}...${tail.toString().replace(/^\uFFFD+/, "")}`;
}

/** The text of a `ValidationError`. */
export function textOfIssues(issues: readonly Issue[], title: string, release: string): string {
  const lines = issues.flatMap(({ type, message, input, location }) => [
    ...(location.length > 0
      ? [location.map((step) => (step.includes(".") ? `\`${step}\`` : step)).join(".")]
      : []),
    `  ${message} [type=${type}, input_value=${abridged(reprOf(input))}, input_type=${classOf(input)}]`,
    `    For further information visit https://errors.pydantic.dev/${release}/v/${type}`,
  ]);
  return [`${countOf(issues.length, "validation error")} for ${title}`, ...lines].join("\n");
}

const EXPECTED: Readonly<Record<string, string>> = {
  string: "string",
  int: "integer",
  float: "number",
  bool: "boolean",
  list: "array",
  tuple: "array",
  set: "array",
  dict: "object",
  model: "object",
  dataclass: "object",
};

export function errorOf({ type, message, input, path, allowed }: Issue): ArgumentError {
  const expected = /_(type|parsing|from_float)$/.test(type)
    ? EXPECTED[type.slice(0, type.indexOf("_"))]
    : undefined;
  if (type.startsWith("missing"))
    return { path, message, problem: { problem: "missing", expected: null } };
  if (/^(unexpected|extra)_/.test(type))
    return { path, message, problem: { problem: "unexpected" } };
  if (allowed) return { path, message, problem: { problem: "not_in_enum", allowed } };
  return {
    path,
    message,
    problem:
      expected === undefined
        ? { problem: "invalid" }
        : { problem: "type_mismatch", expected, actual: input.kind },
  };
}

/** What an error's location calls a branch of a union. */
export function labelOfType(type: PythonType): string {
  const isConstrained = type.settings?.some(({ name }) =>
    /^([gl][et]|multiple_of|m.._length|pattern)$/.test(name),
  );
  switch (type.kind) {
    case "str":
    case "int":
    case "float":
      return isConstrained ? `constrained-${type.kind}` : type.kind;
    case "list":
      return `${type.name}[${labelOfType(type.item)}${type.name === "tuple" ? ", ..." : ""}]`;
    case "tuple":
      return `tuple[${type.items.map(labelOfType).join(", ")}]`;
    case "dict":
      return `dict[${labelOfType(type.key)},${labelOfType(type.value)}]`;
    case "literal":
      return `literal[${type.values.map(reprOf).join(",")}]`;
    case "enum":
      return `${type.definition.base ? `${type.definition.base}-` : ""}enum[${type.definition.name.value}]`;
    case "model":
      return type.definition.name.value;
    case "union": {
      const labels = type.options.filter(({ kind }) => kind !== "none").map(labelOfType);
      const inner = labels.length > 1 ? `union[${labels.join(",")}]` : labels.join();
      return labels.length < type.options.length ? `nullable[${inner}]` : inner;
    }
    default:
      return type.kind;
  }
}
