import subset from "semver/ranges/subset";
import type { Given, Misuse, Publishing } from "../../../frameworks/framework";
import { withoutLimits } from "../../../frameworks/rewrites";
import { firstOf } from "../../../model/collections";
import { toJson } from "../../../model/json";
import { code } from "../../../model/phrasing";
import type { Span } from "../../../model/span";
import type { PublishingFault, Tool } from "../../../model/tool";
import {
  entryOf,
  get,
  isComplete,
  objectValue,
  stepsOf,
  stringOf,
  unknownValue,
  type Value,
} from "../../../model/value";
import { stepNamed, type ZodStep } from "../../../model/zod-schema";
import { asUnknownPublisher } from "../../uncertainty";
import type { FormUse } from "../declared-tool";
import { isUndefined } from "../primitives";
import type { Scope } from "../scope";
import { convert } from "./convert";
import { branchesOf, coreOf, kindOf, majorOf, type Major, type ZodNode } from "./library";
import { methodsOf, nodesUnder, zodStepsOf } from "./origins";
import { placeSchema } from "./place";
import { zodSchemaOf } from "./schema";

export type Derived = Pick<Tool, "schema" | "derivedFrom" | "fault">;

const LOST =
  /"(minimum|maximum|exclusiveM\w+|multipleOf|m(in|ax)(Length|Items)|pattern|format|default|integer)"/;

/** What a framework publishes for a Zod schema. */
export function publish(node: ZodNode, publishing: Publishing, at: Span, scope: Scope): Derived {
  const { options, rewrite, losesLimitsWith, throwsOn, unknownAt, whenUnrepresentable } =
    publishing;
  const major = majorOf(node);
  const derivedFrom = zodSchemaOf(node, { ...publishing, hasErrorMap: scope.zod.hasErrorMap });
  const converted = convert(node, options[major], at, scope);
  const refused = throwsOn?.[major] && stepAmong(node, throwsOn[major]);
  const fault = refused
    ? unpublishable(refused, "This release of the framework cannot convert", whenUnrepresentable)
    : converted?.unrepresentable &&
      unpublishable(
        converted.unrepresentable,
        converted.isMalformed
          ? "This release of Zod needs more arguments for"
          : "Zod 4 has no JSON Schema for",
        whenUnrepresentable,
      );
  if (!converted?.json) return { schema: unknownValue(at, "derived"), derivedFrom, fault };
  const json = rewrite?.(converted.json, major) ?? converted.json;
  const lossy = losesLimitsWith && stepAmong(node, losesLimitsWith[major]);
  const schema = placeSchema(lossy ? withoutLimits(json) : json, node, at, unknownAt?.[major]);
  const unsure = nodesUnder(node).filter((each) => unknownAt?.[major]?.test(methodsOf(each)));
  const isSure = !unsure.flatMap(zodStepsOf).some(({ at: place }) => place === fault?.at);
  if (fault && isSure) return { schema, derivedFrom, fault };
  // A part that is not modelled may be what makes the framework drop the limits.
  if (unsure.length > 0 && losesLimitsWith && !lossy)
    return { schema: asUnknownPublisher(schema), derivedFrom };
  const says =
    "Because of this, the whole tool is published with no bound, length, pattern, format or default, although Zod still holds calls to them.";
  return {
    schema,
    derivedFrom,
    fault:
      lossy && LOST.test(JSON.stringify(json))
        ? { effect: "lossy", at: lossy.at, says }
        : undefined,
  };
}

/** The first step with one of these names. An `optional` does not count where `null` is taken too, or a default follows it. */
function stepAmong(root: ZodNode, methods: RegExp): ZodStep | undefined {
  return firstOf(nodesUnder(root), (node) => {
    const steps = zodStepsOf(node);
    const isExcused =
      stepNamed(steps, /^(nullable|nullish)$/) ??
      stepNamed(steps, /^(default|optional)$/)?.method === "default";
    return stepNamed(
      steps.filter(({ method }) => method !== "optional" || !isExcused),
      methods,
    );
  });
}

function unpublishable({ at, method }: ZodStep, cause: string, outcome: string): PublishingFault {
  return { effect: "unpublishable", at, says: `${cause} ${code(method)}, so ${outcome}.` };
}

/** `z.toJSONSchema(schema, options)`, or the same call of zod-to-json-schema, in the user's own code. */
export function convertedByUser(
  node: ZodNode,
  by: Major,
  options: Value | undefined,
  at: Span,
  scope: Scope,
): Value {
  const given = options && !isUndefined(options, scope) ? options : objectValue(at, []);
  if (given.kind !== "object" || !isComplete(given)) return unknownValue(at, "derived");
  if (by === 3 && majorOf(node) === 4) {
    const schema = placeSchema({}, node, at);
    const says = "zod-to-json-schema does not know Zod 4, so it gives a schema with no parameters.";
    scope.zod.converted.push({ schema, fault: { effect: "hidden", at, says } });
    return schema;
  }
  const plain = toJson(given) as object;
  const publishing = {
    options: { 3: plain, 4: plain },
    whenUnrepresentable: "the conversion throws",
  };
  const derived = publish(node, publishing, at, scope);
  const isForgiving = stringOf(get(given, "unrepresentable")) === "any";
  scope.zod.converted.push(isForgiving ? { ...derived, fault: undefined } : derived);
  return derived.schema;
}

/** The conversion that a tool's schema comes from, perhaps through a spread. */
export function conversionOf(schema: Value, { zod }: Scope): Derived | undefined {
  const markOf = (value: Value): unknown => entryOf(value, "properties")?.key ?? stepsOf(value)[0];
  return markOf(schema)
    ? zod.converted.find((each) => markOf(each.schema) === markOf(schema))
    : undefined;
}

export function givenKindOf(node: ZodNode): Given {
  if (kindOf(node) === "object") return "object";
  if (kindOf(coreOf(node)) === "intersection") return "intersection";
  return branchesOf(coreOf(node)).length > 0 ? "union" : "wrapped";
}

export function misuseOf(
  { framework, form, versions }: FormUse,
  given: Given,
  major: Major | undefined,
  key: string | undefined,
): Misuse | undefined {
  return framework.misuses.find(
    (each) =>
      each.given.includes(given) &&
      [
        [each.call, form.call],
        [each.key, key],
        [each.zod, major],
      ].every(([wanted, actual]) => wanted === undefined || wanted === actual) &&
      (each.only === undefined || subset(versions, each.only)) &&
      (each.unless === undefined || !subset(versions, each.unless)),
  );
}
