import { lowest } from "../../model/collections";
import { ITEMS } from "../../model/handler";
import { isJsonObject, jsonObject, type Json } from "../../model/json";
import { appendToPointer } from "../../model/pointer";
import { numberOf } from "../../model/value";
import { Breaches } from "../../schema/breaches";
import { baseArguments, callAround } from "../../samples/counterexamples";
import { OF_EVERY_TYPE } from "../../schema/scalar-breaches";
import { merged, ValidValues, withEntry } from "../../schema/valid-values";
import { compile, type Violation } from "../../schema/conformant";
import type { ToolTree } from "../../validators/tool-tree";
import type { Narrowing } from "./compare";
import { propertiesIn, usesNamed, valuesIn } from "./shape";

/** A call that the old schema takes, and that the new one refuses because of this narrowing. */
export function witnessOf(
  narrowing: Narrowing,
  before: ToolTree,
  after: ToolTree,
): Json | undefined {
  const { route, name } = narrowing;
  const base = baseArguments(before);
  const candidates = valuesFor(narrowing, before, after)
    .map((value) => callAround(value, route, before, base))
    .filter(isJsonObject);
  const [old, now] = [before, after].map((tree) => compile(tree)(candidates));
  const place = appendToPointer("", ...route.path.map((step) => (step === ITEMS ? "0" : step)));
  const keyword = narrowing.use?.entry.name;
  const isHere = ({ pointer }: Violation): boolean =>
    `${pointer}/`.startsWith(`${place}/`) || place.startsWith(`${pointer}/`);
  const refused = candidates.flatMap((args, index) => {
    const violations = now?.[index]?.violations ?? [];
    const isOwn = (each: Violation): boolean =>
      isHere(each) &&
      (/Of$/.test(each.keyword) ||
        (each.keyword === (keyword ?? each.keyword) &&
          (name === undefined || `${each.pointer}${each.message}`.includes(name))));
    return old?.[index]?.violations?.length === 0 && violations.some(isOwn)
      ? { args, count: violations.length }
      : [];
  });
  return lowest(refused, ({ count }) => count)[0]?.args;
}

function valuesFor(
  { kind, old, use, name = "" }: Narrowing,
  before: ToolTree,
  after: ToolTree,
): Json[] {
  const valid = new ValidValues(before);
  const usual = old.nodes.toReversed().flatMap((node) => valid.all(node));
  const objects = [...usual, usual.reduce(merged, {})].filter(isJsonObject);
  if (kind === "required")
    return objects.map((object) =>
      jsonObject(Object.entries(object).filter(([key]) => key !== name)),
    );
  if (kind === "removed")
    return objects.map((object) =>
      withEntry(object, name, valid.first(propertiesIn(old).get(name)?.[0])),
    );
  const breaches = use ? new Breaches(after).of(use) : [];
  const edges = ["minimum", "maximum"]
    .flatMap((each) => usesNamed(old, each))
    .flatMap(({ entry }) => numberOf(entry.value) ?? []);
  const fractions = [...usual, ...edges].flatMap((value) =>
    typeof value === "number" ? [value + 0.5, value - 0.5] : [],
  );
  // What breaks the new keyword has to keep the old schema's other demands.
  const mixed = breaches.flatMap((breach) =>
    usual.slice(0, 2).map((value) => resembling(value, breach)),
  );
  return [
    ...(valuesIn(old) ?? []),
    ...breaches,
    ...usual,
    ...mixed,
    ...edges,
    ...fractions,
    ...OF_EVERY_TYPE,
  ];
}

function resembling(usual: Json, breach: Json): Json {
  if (typeof usual === "string" && typeof breach === "string")
    return usual.padStart(breach.length, usual.charAt(0) || "x");
  return Array.isArray(usual) && Array.isArray(breach) && usual[0] !== undefined
    ? breach.map(() => usual[0] ?? null)
    : merged(usual, breach);
}
