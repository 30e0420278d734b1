import { isAbout, type Mark } from "../../model/handler";
import { entriesOf, get, stringsOf, type Value } from "../../model/value";
import type { Expression, FunctionCode } from "./code";
import { opened, type Held } from "./held";
import { marksIn, union } from "./marks";
import type { Run } from "./run";

/** Which helpers are worth running. Each costs time, and most have nothing to do with a question that will be asked. */

/** A helper that is given no argument is only entered if it is as short as this, as one that words an error is. */
const SHORT_HELPER = 400;

const PLAIN_KEYWORDS = new Set(["type", "description", "title", "examples", "nullable", "format"]);

/** The parameters that promise more than a type. */
export function constrainedIn(schema: Value): Set<string> {
  const isPlain = (value: Value): boolean =>
    entriesOf(value).every(({ name, value: inner }) =>
      name === "items"
        ? isPlain(inner)
        : PLAIN_KEYWORDS.has(name) || (name === "minimum" && "value" in inner && inner.value === 0),
    );
  return new Set(
    entriesOf(get(schema, "properties")).flatMap(({ name, value }) => (isPlain(value) ? [] : name)),
  );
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
  const isParsed = (held: Held | undefined): boolean => {
    const inner = held && opened(held);
    return inner?.kind === "struct" && inner.parsed !== undefined;
  };
  if (values.some((held) => (held === run.name && !run.subject) || isParsed(held))) return true;
  const closures: unknown[] = [];
  const marks = marksIn(values, ({ names }) => names && closures.push(names));
  const isAsked = ({ path: [key] }: Mark): boolean =>
    key === undefined ||
    (run.depth < 2 && !program.dialect.isCompiled) ||
    (program.constrained?.has(key) ?? true) ||
    (notes.defaulted.has(key) && stringsOf(get(program.schema, "required")).includes(key));
  return (
    closures.length > 0 ||
    marks.some((mark) => mark.how !== "judged" && mark.how !== "name" && isAsked(mark))
  );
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
