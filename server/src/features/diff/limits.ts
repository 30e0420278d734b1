import { printJson } from "../../model/json";
import { booleanOf, isComplete, numberOf, stringOf } from "../../model/value";
import { compile } from "../../schema/conformant";
import { INTEGER_FORMATS } from "../../schema/formats";
import type { SchemaTree, KeywordUse } from "../../schema/walk";
import { amountOf } from "../../schema/well-formed";
import { allowedTypes, typesIn, usesNamed, valuesIn, type Shape } from "./shape";

const BOUNDS = /^(m(in|ax)imum|exclusiveM(in|ax)imum)$/;
const COUNTS = /^(min|max)(Length|Items|Properties)$/;

/** Whether every value of a shape meets a keyword that holds no schema. False where that cannot be shown. */
export function isImpliedBy(shape: Shape, use: KeywordUse, tree: SchemaTree): boolean {
  const { name, value } = use.entry;
  const values = valuesIn(shape);
  if (!isComplete(value)) return false;
  if (name === "type")
    return typesIn(shape).every((type) => allowedTypes(use.node, tree).includes(type));
  if (values)
    return compile(tree, { only: use })(values).every(({ violations }) => violations?.length === 0);
  const limit = amountOf(value);
  const amounts = (keyword: string): number[] =>
    usesNamed(shape, keyword)
      .map(({ entry }) => amountOf(entry.value))
      .filter(Number.isFinite);
  const [, side] = COUNTS.exec(name) ?? [];
  if (side)
    return side === "min"
      ? Math.max(0, ...amounts(name)) >= limit
      : Math.min(...amounts(name)) <= limit;
  if (BOUNDS.test(name))
    return (
      value.kind === "number" &&
      isBounded(shape, /max/i.test(name) ? 1 : -1, limit, name.startsWith("exclusive"))
    );
  if (name === "multipleOf")
    return [...amounts(name), ...(typesIn(shape).includes("number") ? [] : [1])].some(
      (step) => step === limit || (Number.isInteger(limit) && step % limit === 0),
    );
  const isSame = usesNamed(shape, name).some(
    ({ entry }) => printJson(entry.value) === printJson(value),
  );
  if (isSame || name !== "format")
    return isSame || (name === "uniqueItems" && booleanOf(value) === false);
  const range = INTEGER_FORMATS.get(stringOf(value) ?? "");
  return range
    ? isBounded(shape, -1, range[0], false) && isBounded(shape, 1, range[1], false)
    : !typesIn(shape).includes("string");
}

/** With `sign` 1 for an upper bound, and -1 for a lower one. */
function isBounded(shape: Shape, sign: number, limit: number, isExclusive: boolean): boolean {
  const isWhole = !typesIn(shape).includes("number");
  const numbers = (name: string): number[] =>
    usesNamed(shape, name)
      .flatMap(({ entry }) => numberOf(entry.value) ?? [])
      .map((each) => each * sign);
  const ofFormats = usesNamed(shape, "format").flatMap(
    ({ entry }) => INTEGER_FORMATS.get(stringOf(entry.value) ?? "")?.[Number(sign > 0)] ?? [],
  );
  const closed = [
    ...numbers(sign > 0 ? "maximum" : "minimum"),
    ...ofFormats.map((each) => each * sign),
  ];
  const open = numbers(sign > 0 ? "exclusiveMaximum" : "exclusiveMinimum");
  const most = Math.min(
    ...(isWhole ? [...closed.map(Math.floor), ...open.map((each) => Math.ceil(each) - 1)] : closed),
  );
  return (
    (isExclusive ? most < limit * sign : most <= limit * sign) ||
    open.some((each) => each <= limit * sign)
  );
}
