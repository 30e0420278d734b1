import { Validator, type OutputUnit, type SchemaObject } from "@cfworker/json-schema";
import { once } from "../model/collections";
import { isJsonObject, type Json } from "../model/json";
import { LIMITS } from "../model/limits";
import { entriesOf, stringOf } from "../model/value";
import { standardSchema, type Selection } from "./known-part";
import { isKnownToRunAway, noteRunaway } from "./patterns";
import { withinTimeLimit } from "./time-limit";
import { parametersOf, type SchemaTree } from "./walk";
import { draftOf } from "./well-formed";

export interface Violation {
  /** Into the value. */
  readonly pointer: string;
  readonly keyword: string;
  readonly message: string;
  /** Into the schema, to the keyword, with each `$ref` as a step. */
  readonly location?: string;
}

export type Verdict =
  | { readonly violations: readonly Violation[]; readonly failure?: undefined }
  | { readonly violations?: undefined; readonly failure: string };

/**
 * Takes many values at once, because each time limit costs a thread. After one that runs out of
 * time the others are given up too, unless `each` has to have a verdict of its own.
 */
export type Check = (values: readonly Json[], persistence?: "each") => Verdict[];

const TIMED_OUT: Verdict = {
  failure: `a pattern or a reference ran for over ${LIMITS.patternMilliseconds} ms`,
};

export function compile(tree: SchemaTree, selection?: Selection): Check {
  // References that fan out can take as long as a runaway pattern.
  const canRunAway = tree.uses.some(({ entry }) => /^(pattern|format|\$ref)/.test(entry.name));
  const patterns = tree.uses.flatMap(({ entry: { name, value } }) => {
    if (name === "patternProperties") return entriesOf(value).map((each) => each.name);
    return name === "pattern" ? (stringOf(value) ?? []) : [];
  });
  const validatorFor = validatorsOver(tree, selection);
  const judge = (value: Json): Verdict => {
    if (isKnownToRunAway(patterns, value)) return TIMED_OUT;
    try {
      return { violations: causesOf(validatorFor(value).validate(value).errors) };
    } catch (error) {
      if (error instanceof RangeError) return { failure: "a `$ref` leads back to itself" };
      return { failure: (error as Error).message.split("\n")[0] ?? "" };
    }
  };
  return (values, persistence) => {
    if (!canRunAway) return values.map(judge);
    const verdicts: Verdict[] = [];
    for (const verdict of withinTimeLimit(values, judge)) {
      if (!verdict) noteRunaway(patterns, values[verdicts.length] ?? null);
      if ((verdict ?? TIMED_OUT) === TIMED_OUT && persistence !== "each") break;
      verdicts.push(verdict ?? TIMED_OUT);
    }
    return values.map((_, index) => verdicts[index] ?? TIMED_OUT);
  };
}

const MANY_PARAMETERS = 100;

/** The library goes through every declared property on each call, so a wide schema is first cut down to those that the call has. */
function validatorsOver(tree: SchemaTree, selection?: Selection): (value: Json) => Validator {
  const schema = once(() => standardSchema(tree, selection) as SchemaObject);
  const make = (own: SchemaObject): Validator =>
    new Validator(own, {
      defaultDraft: draftOf(tree.root.value),
      shortCircuit: false,
      formatAssertions: true,
    });
  const whole = once(() => make(schema()));
  const order = once(
    () => new Map(Object.keys(schema().properties ?? {}).map((name, index) => [name, index])),
  );
  const isWide =
    parametersOf(tree).length > MANY_PARAMETERS &&
    !tree.uses.some(({ entry }) => /^\$\w*ref$/i.test(entry.name));
  return (value) => {
    const declared = isWide && schema().properties;
    if (!declared || !isJsonObject(value)) return whole();
    const sent = Object.keys(value)
      .filter((name) => order().has(name))
      .sort((a, b) => (order().get(a) ?? 0) - (order().get(b) ?? 0));
    return make({
      ...schema(),
      properties: Object.fromEntries(sent.map((name) => [name, declared[name] ?? true])),
    });
  };
}

/** No one branch is to blame under these, so the keyword itself is the cause. */
const SUMMARIES = new Set(["anyOf", "oneOf", "not", "contains", "propertyNames"]);

/** The validator reports each failure again at every level above it. This keeps the causes. */
function causesOf(output: readonly OutputUnit[]): Violation[] {
  const errors: OutputUnit[] = [];
  for (const error of output) errors.push(placed(error, errors.at(-1)));
  const causes: Violation[] = [];
  let summary: OutputUnit | undefined;
  errors.forEach((error, index) => {
    if (summary && isBelow(error, summary)) return;
    summary = SUMMARIES.has(error.keyword) ? error : undefined;
    const next = errors[index + 1];
    if (!summary && next && isBelow(next, error)) return;
    const pointer = decodeURI(error.instanceLocation.slice(1));
    causes.push({
      pointer,
      keyword: error.keyword,
      location: decodeURI(error.keywordLocation.slice(1)),
      message: error.error.replace(/^Instance/, "The value").replace("value type", "value's type"),
    });
  });
  return causes;
}

/** A `false` schema has no keyword of its own. The error before it is its holder's. */
function placed(error: OutputUnit, holder: OutputUnit | undefined): OutputUnit {
  if (error.keyword !== "false" || !holder) return error;
  return {
    keyword: holder.keyword,
    keywordLocation: `${holder.keywordLocation}/false`,
    instanceLocation: error.instanceLocation,
    error: "The schema allows no value here.",
  };
}

function isBelow(inner: OutputUnit, outer: OutputUnit): boolean {
  const place = outer.keywordLocation;
  const places =
    outer.keyword === "if" ? ["then", "else"].map((name) => place.replace(/if$/, name)) : [place];
  return places.some((prefix) => inner.keywordLocation.startsWith(`${prefix}/`));
}
