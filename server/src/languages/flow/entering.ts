import { isAbout, type Mark } from "../../model/handler";
import { LIMITS } from "../../model/limits";
import { childAt, pointerSegments } from "../../model/pointer";
import { entriesOf, get, itemsOf, stringOf, stringsOf, type Value } from "../../model/value";
import { SHORT_HELPER, type Expression, type FunctionCode } from "./code";
import { opened, type Held } from "./held";
import { marksIn, union } from "./marks";
import type { Program, Run } from "./run";

/** Which helpers are worth running. Each costs time, and most have nothing to do with a question that will be asked. */

const BOUND = /^(m(in|ax)(imum|Length|Items)|exclusiveM..imum|pattern|multipleOf|format)$/;

/** The parameters that promise more than a type. A type that they are parsed into sees to an `enum`. */
export function constrainedIn(schema: Value, isParsed = false): Set<string> {
  function promises(value: Value | undefined, seen: Set<Value>): boolean {
    if (!value || seen.has(value)) return false;
    seen.add(value);
    const target = stringOf(get(value, "$ref"))?.slice(1);
    const parts = [
      ...itemsOf(value),
      ...entriesOf(value).map((entry) => entry.value),
      pointerSegments(target ?? "").reduce<Value | undefined>(childAt, target ? schema : undefined),
    ];
    return (
      entriesOf(value).some(
        ({ name, key, value: { kind } }) =>
          kind !== "object" &&
          !key.isImplied &&
          (BOUND.test(name) || (!isParsed && (name === "enum" || name === "const"))),
      ) || parts.some((part) => promises(part, seen))
    );
  }
  const properties = entriesOf(get(schema, "properties"));
  return new Set(properties.flatMap(({ name, value }) => (promises(value, new Set()) ? name : [])));
}

/** Whether a call is given something that the run is about. A later run goes by what the first one gave it. */
export function isOfInterest(
  node: Expression,
  values: readonly (Held | undefined)[],
  run: Run,
): boolean {
  const { given, program, notes } = run;
  if (given) {
    const marks = program.links.entered.get(node);
    const isOwn = (mark: Mark): boolean => given.path.length === 0 || isAbout(mark, given.path);
    return marks !== undefined && (marks.length === 0 || marks.some(isOwn));
  }
  // To hand on a struct is no use of its fields, so it is followed until each has one.
  const hasUnusedField = (held: Held | undefined): boolean => {
    const inner = held && opened(held);
    return (
      inner?.kind === "struct" &&
      inner.parsed?.path.length === 0 &&
      marksIn([inner]).some(({ path: [key = ""] }) => !notes.used.has(key))
    );
  };
  if (values.some((held) => (held === run.name && !run.subject) || hasUnusedField(held)))
    return true;
  const closures: unknown[] = [];
  const marks = marksIn(values, ({ names }) => names && closures.push(names));
  const hasTime = run.length < LIMITS.followedSteps;
  const isAsked = ({ path: [key] }: Mark): boolean =>
    key === undefined ||
    (run.depth < 2 && !program.dialect.isCompiled) ||
    (hasTime &&
      !notes.spent.has(key) &&
      ((program.constrained?.has(key) ?? true) ||
        (notes.defaulted.has(key) && stringsOf(get(program.schema, "required")).includes(key))));
  return (
    (closures.length > 0 && hasTime) ||
    marks.some((mark) => mark.how !== "judged" && mark.how !== "name" && isAsked(mark))
  );
}

/** Whether a helper that is given nothing of interest may still be worth a look, to see if it does any work. */
export function looksIntoShort({ given, depth, length, program }: Run): boolean {
  return !given && depth < 3 && length < LIMITS.followedSteps && program.isQuestioned !== false;
}

export function isShort({ body: { at } }: FunctionCode): boolean {
  return at.end - at.start <= SHORT_HELPER;
}

/** Notes what the first run gives to a function that it enters. A short one is entered whatever it is given. */
export function noteEntry(
  node: Expression,
  code: FunctionCode,
  marks: readonly Mark[],
  { given, program }: Run,
): void {
  const { entered } = program.links;
  const before = entered.get(node);
  if (!given)
    entered.set(node, isShort(code) || before?.length === 0 ? [] : union(before ?? [], marks));
}

/** Code beside a handler runs for every tool, so only what takes all the arguments is entered there. */
export function shallowOf(program: Program): Program {
  return { ...program, depth: 3, constrained: new Set(), isQuestioned: false };
}
