import type { JsonObject } from "../../../model/json";
import { LIMITS } from "../../../model/limits";
import type { Span } from "../../../model/span";
import { stepNamed, type ZodStep } from "../../../model/zod-schema";
import { mayRunAway, withinTimeLimit } from "../../../schema/time-limit";
import { TOO_REPETITIVE } from "../../budget";
import type { Scope } from "../scope";
import { coreOf, invoke, majorOf, partsOf, zodOf, type ZodNode } from "./library";
import { nodesUnder, repeatsIn, zodStepsOf } from "./origins";
import { zodSchemaOf } from "./schema";

export interface Converted {
  /** Undefined where Zod 4 cannot go past that part. */
  readonly json: JsonObject | undefined;
  /** The first part that Zod 4 has no JSON Schema for. It throws on that, unless it is told not to. */
  readonly unrepresentable: ZodStep | undefined;
  /** That part fails even when Zod is told not to throw. */
  readonly isMalformed?: boolean;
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
    if (majorOf(node) === 4) return convertFour(node, options, scope);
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

function convertFour(node: ZodNode, options: object, scope: Scope): Converted {
  const attempt = (part: ZodNode, unrepresentable: "throw" | "any"): JsonObject | undefined => {
    try {
      return invoke(zodOf(4, scope), "toJSONSchema", part, {
        ...options,
        unrepresentable,
      }) as unknown as JsonObject;
    } catch {
      return undefined;
    }
  };
  const { rewrite } = scope.zod.release;
  const rewritten = (json: JsonObject | undefined): JsonObject | undefined =>
    json && rewrite ? rewrite(json) : json;
  const whole = attempt(node, "throw");
  if (whole) return { json: rewritten(whole), unrepresentable: undefined };
  const passed = new Set([node]);
  for (const each of passed)
    passed.add(partsOf(coreOf(each)).find((part) => !attempt(part, "throw")) ?? each);
  const culprit = [...passed].at(-1) ?? node;
  const steps = zodStepsOf(culprit);
  return {
    isMalformed: !attempt(culprit, "any"),
    json: rewritten(attempt(node, "any")),
    unrepresentable: stepNamed(steps, /^transform$/) ?? steps.at(-1),
  };
}
