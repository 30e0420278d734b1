import { Copy, rename, replace, set } from "../../model/change";
import type { Fix, Report } from "../../model/finding";
import { printJson } from "../../model/json";
import { code } from "../../model/phrasing";
import { appendToPointer, childAt } from "../../model/pointer";
import { spanOf, type Span } from "../../model/span";
import { entriesOf, entryOf, get, itemsOf, type Value } from "../../model/value";
import { expectsReject } from "../../samples/calls";
import type { Judgement } from "../../samples/judge";
import { ValidValues } from "../../schema/valid-values";
import { likelyName } from "../../schema/spelling";
import { typesOf } from "../../schema/types";
import { parameterNamed, parametersOf } from "../../schema/walk";
import type { ArgumentError } from "../../validators/validator";
import { removeKeyword } from "../fixes/keywords";
import { convertValue } from "../fixes/values";
import type { SampleRule } from "../rule";

const call = (args: string): string => `{ "name": "search", "arguments": { ${args} } }`;

export const slotError: SampleRule = {
  name: "slot-error",
  category: "sample",
  severity: "error",
  summary: "The validator rejects a sample call.",
  explanation: `The message is the one that the model would get. With \`"expect": "reject"\` beside the call, the
rejection is what the sample tests, and the finding is information.`,
  examples: [
    {
      form: "sample",
      bad: call('"query": "tea", "count": "5"'),
      good: call('"query": "tea", "count": 5'),
    },
    {
      form: "sample",
      bad: call('"order": "new"'),
      good: call('"query": "tea", "order": "newest"'),
    },
  ],
  check({ item, call, judgement }) {
    if (!judgement) return [];
    const atMost = expectsReject(call) ? "information" : undefined;
    const { errors, tree, args } = judgement;
    return errors.map((error): Report => {
      const [field = ""] = error.path;
      const parameter = parameterNamed(tree, field);
      return {
        at: placeOfError(error, args),
        message: error.message,
        pointer: parameter && appendToPointer("/properties", field),
        facet: `${error.path.join(".")} ${error.message}`,
        atMost,
        related: parameter && [{ at: parameter.at, message: "The parameter is declared here." }],
        fixes: () =>
          atMost
            ? []
            : [
                ...(error.path.length === 1 ? slotFixes(error, judgement) : []),
                ...expectRejection(item, args),
              ],
      };
    });
  },
};

/** The offending key or value. What is missing gets its object's brace, so as not to hide the rest. */
function placeOfError({ path, problem }: ArgumentError, args: Value): Span {
  const holder = path.slice(0, -1).reduce((value, step) => childAt(value, step) ?? value, args);
  const last = path.at(-1);
  if (last === undefined) return args;
  const own = problem.problem === "unexpected" ? entryOf(holder, last)?.key : childAt(holder, last);
  return (
    own ??
    (entriesOf(holder).length > 0 ? spanOf(holder.unit, holder.start, holder.start + 1) : holder)
  );
}

function expectRejection(item: Value, args: Value): Fix[] {
  if (item.kind !== "object" || item === args) return [];
  return [
    {
      title: 'Keep it as a regression test, with `"expect": "reject"`',
      changes: [set(item, "expect", "reject")],
    },
  ];
}

const MOST_CHOICES = 8;

function slotFixes(
  { path: [field = ""], problem }: ArgumentError,
  { args, tree }: Judgement,
): Fix[] {
  if (args.kind !== "object") return [];
  const entry = entryOf(args, field);
  const parameter = parameterNamed(tree, field);
  if (problem.problem === "missing") {
    return [
      {
        title: `Add ${code(field)}`,
        changes: [set(args, field, new ValidValues(tree, true).first(parameter))],
      },
    ];
  }
  if (!entry) return [];
  if (problem.problem === "unexpected") {
    const absent = parametersOf(tree)
      .map(({ key = "" }) => key)
      .filter((name) => !entryOf(args, name));
    return [
      ...[likelyName(field, absent) ?? []].flat().map((name) => ({
        title: `Rename to ${code(name)}`,
        changes: [rename(args, entry, name)],
      })),
      removeKeyword({ owner: args, entry }),
    ];
  }
  const members = itemsOf(get(parameter?.value, "enum")).slice(0, MOST_CHOICES);
  if (members.length > 0) {
    return members.map((member) => ({
      title: `Change to ${code(printJson(member))}`,
      changes: [replace(entry.value, new Copy(member))],
    }));
  }
  return convertValue(entry.value, (parameter && typesOf(parameter.value, tree)) ?? []);
}
