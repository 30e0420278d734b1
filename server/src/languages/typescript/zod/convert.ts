import subset from "semver/ranges/subset";
import type { JsonObject } from "../../../model/json";
import { LIMITS } from "../../../model/limits";
import type { Span } from "../../../model/span";
import { stepNamed, type ZodStep } from "../../../model/zod-schema";
import { rewriteEach } from "../../../schema/rewrite";
import { mayRunAway, withinTimeLimit } from "../../../schema/time-limit";
import { TOO_REPETITIVE } from "../../budget";
import type { Scope } from "../scope";
import { invoke, majorOf, zodOf, type ZodNode } from "./library";
import { nodesUnder, repeatsIn, zodStepsOf } from "./origins";
import { zodSchemaOf } from "./schema";

export interface Converted {
  readonly json: JsonObject;
  /** The first part that Zod 4 has no JSON Schema for. It throws on that, unless it is told not to. */
  readonly unrepresentable: ZodStep | undefined;
}

/** What Zod's own converter gives. Undefined where it fails, or would not end. */
export function convert(
  node: ZodNode,
  options: object,
  at: Span,
  scope: Scope,
): Converted | undefined {
  if (repeatsIn(node) > LIMITS.repeats) {
    scope.budget.fail("unreadable", at, TOO_REPETITIVE);
    return undefined;
  }
  try {
    if (majorOf(node) === 4) return convertFour(node, options, scope.zod.versions);
    // To tell whether a field is optional, Zod 3 parses its default.
    const mayHang =
      zodSchemaOf(node).patterns.some((pattern) => mayRunAway(pattern, 0)) &&
      nodesUnder(node).some((each) => stepNamed(zodStepsOf(each), /^default$/));
    const [json] = mayHang
      ? withinTimeLimit([node], () => convertThree(node, options))
      : [convertThree(node, options)];
    return json && { json, unrepresentable: undefined };
  } catch {
    return undefined;
  }
}

function convertThree(node: ZodNode, options: object): JsonObject {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- loaded on first need
  const { zodToJsonSchema } = require("zod-to-json-schema") as {
    zodToJsonSchema: (node: ZodNode, options: object) => object;
  };
  return JSON.parse(JSON.stringify(zodToJsonSchema(node, options))) as JsonObject;
}

function convertFour(node: ZodNode, options: object, versions: string): Converted {
  let unrepresentable: ZodStep | undefined;
  const note = ({ zodSchema }: { zodSchema: ZodNode }): string => {
    const owner = zodSchema.origin
      ? zodSchema
      : nodesUnder(node).find((each) => stepNamed(zodStepsOf(each), /^transform$/));
    const steps = owner ? zodStepsOf(owner) : [];
    unrepresentable ??= stepNamed(steps, /^transform$/) ?? steps.at(-1);
    return "any";
  };
  const json = invoke(zodOf(4), "toJSONSchema", node, {
    ...options,
    unrepresentable: note,
  }) as unknown as JsonObject;
  const older = OLDER_ZODS.filter(([range]) => subset(versions, range));
  return {
    json: older.reduce((schema, [, rewrite]) => rewriteEach(schema, rewrite), json),
    unrepresentable,
  };
}

/** How earlier releases of Zod 4 differ from the bundled one. */
const OLDER_ZODS: readonly (readonly [range: string, (schema: JsonObject) => JsonObject])[] = [
  [
    "<4.5.0",
    ({ type, ...rest }) =>
      Array.isArray(type)
        ? { ...rest, anyOf: type.map((each) => ({ type: each })) }
        : { ...(type && { type }), ...rest },
  ],
  [
    "<4.3.0",
    ({ required, ...rest }) => (required && !rest.propertyNames ? { ...rest, required } : rest),
  ],
  ["<4.1.13", ({ oneOf, ...rest }) => (oneOf ? { ...rest, anyOf: oneOf } : rest)],
];
