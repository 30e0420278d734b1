import { firstOf } from "../../model/collections";
import { printJson, type Json } from "../../model/json";
import { shortened, words } from "../../model/phrasing";
import { sameSpan } from "../../model/span";
import { objectValue, stepsOf } from "../../model/value";
import type { ZodStep } from "../../model/zod-schema";
import { isParsedWithSource } from "../../rules/derive/steps";
import type { SchemaNode } from "../../schema/walk";
import type { ToolTree } from "../../validators/tool-tree";
import { codeSpan, paragraphs } from "../markdown";
import { isAt, type Cursor, type Project } from "../project";
import type { Note } from "./builder";
import { keywordHover } from "./keyword";
import { trialOf, trialOfExtraKey, type Trial } from "./trials";

/** What the user's own code does cannot be tried, so these say only what any such step is. */
const USERS_CODE = new Map(
  Object.entries({
    "refine superRefine custom": "Its check is not published, and Slotlint does not run it.",
    "transform overwrite":
      "It changes the value after the checks before it. Slotlint does not run it.",
    preprocess:
      "It changes the value before it is checked, so more may pass than is published. Slotlint does not run it.",
  }).flatMap(([methods, remark]) => words(methods).map((method) => [method, remark] as const)),
);

/** The values that show what a method does beyond its keywords. Undefined leaves the field out. */
const TELLING_VALUES: readonly (readonly [
  methods: RegExp,
  values: readonly (Json | undefined)[],
])[] = [
  [/^(optional|nullable|nullish|nonoptional|default|prefault|catch)$/, [undefined, null]],
  [/^coerce\.number$/, ["3", null]],
  [/^coerce\.string$/, [3, null]],
  [/^coerce\.boolean$/, ["false"]],
  [/^(trim|toLowerCase|toUpperCase)$/, [" Ab "]],
  [/^(iso\.)?datetime$/, ["2027-01-02T10:00:00+02:00"]],
];

const MAKES_OBJECT = /^(shape|object|strict|strictObject|strip|passthrough|loose|looseObject)$/;

function outcomeOf(trial: Trial): string | undefined {
  if (trial === "unknown") return undefined;
  if (trial === "rejected") return "is rejected";
  if (trial === "passes") return "passes, before your own code sees it";
  return trial.gets === undefined
    ? "passes, and the handler gets nothing for it"
    : `passes, and the handler gets ${codeSpan(shortened(JSON.stringify(trial.gets), LONGEST_SCHEMA))}`;
}

/** Each sentence is what Zod did with a call, under all the field's steps and the framework. */
function trialsOf({ method }: ZodStep, node: SchemaNode, tree: ToolTree): string {
  const values = TELLING_VALUES.find(([methods]) => methods.test(method))?.[1] ?? [];
  const trials: [subject: string, Trial][] = MAKES_OBJECT.test(method)
    ? [["A key that is not declared", trialOfExtraKey(node, tree)]]
    : values.map((value) => [
        value === undefined ? "Leaving it out" : codeSpan(JSON.stringify(value)),
        trialOf(value, node, tree),
      ]);
  return trials
    .flatMap(([subject, trial]) => {
      const outcome = outcomeOf(trial);
      return outcome === undefined ? [] : `${subject} ${outcome}.`;
    })
    .join(" ");
}

const NESTS = /^(properties|required|items|prefixItems|\$schema|\$defs|definitions)$/;

/** What the Zod call at the cursor publishes, and what is enforced. */
export function zodNote(tree: ToolTree, project: Project, cursor: Cursor): Note | undefined {
  // Neighbours in a chain touch, and the cursor is on the later one.
  const found = firstOf(tree.nodes, (node) => {
    const step = stepsOf(node.value).find(({ at }) => isAt(at, cursor));
    return step && { step, node };
  });
  if (!found) return undefined;
  const { step, node } = found;
  const uses = tree.uses.filter(
    ({ entry }) => sameSpan(entry.key, step.at) && !NESTS.test(entry.name),
  );
  const distinct = [...new Map(uses.map((use) => [use.entry.name, use])).values()];
  const published = printJson(
    objectValue(
      step.at,
      distinct.map(({ entry }) => entry),
    ),
  );
  const constraints = distinct.filter(({ keyword }) => keyword?.role === "constraint");
  const isParsed = isParsedWithSource(tree);
  return {
    at: step.at,
    markdown: paragraphs(
      `**${codeSpan(step.method)}** publishes ${distinct.length > 0 ? codeSpan(shortened(published, LONGEST_SCHEMA)) : "no keyword"}.`,
      isParsed && (USERS_CODE.get(step.method) ?? trialsOf(step, node, tree)),
      ...constraints.slice(0, MOST_KEYWORDS).map((use) => keywordHover(use, tree, project)),
    ),
  };
}

const LONGEST_SCHEMA = 300;
const MOST_KEYWORDS = 3;
