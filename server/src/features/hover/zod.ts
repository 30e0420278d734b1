import { firstOf } from "../../model/collections";
import { printJson } from "../../model/json";
import { shortened, words } from "../../model/phrasing";
import { sameSpan } from "../../model/span";
import { objectValue, stepsOf } from "../../model/value";
import { isParsedWithSource } from "../../rules/derive/steps";
import type { ToolTree } from "../../validators/tool-tree";
import { codeSpan, paragraphs } from "../markdown";
import { isAt, type Cursor, type Project } from "../project";
import type { Note } from "./builder";
import { keywordHover } from "./keyword";

const NOT_PUBLISHED =
  "It is enforced, but not published: the model learns of it only by being rejected.";
const STRIPS = "A key that is not declared is dropped in silence, and never reaches the handler.";

/** What a method does that its keywords do not say. */
const REMARKS = new Map(
  Object.entries({
    "object shape": STRIPS,
    "strict strictObject": "A key that is not declared is rejected.",
    "passthrough loose looseObject": "A key that is not declared reaches the handler.",
    optional: "The field is left out of `required`. `null` is still rejected.",
    nullable: "`null` is allowed, but the field must still be present.",
    nullish: "The field may be absent or `null`.",
    "default prefault": "It is filled in when the field is absent, but not when it is `null`.",
    catch: "Any value that would be rejected becomes this one, so nothing here rejects a call.",
    "refine superRefine custom": `${NOT_PUBLISHED} Slotlint does not run it.`,
    "transform overwrite":
      "It changes the value after the checks before it. Slotlint does not run it.",
    preprocess:
      "It changes the value before it is checked, so more may pass than is published. Slotlint does not run it.",
    pipe: NOT_PUBLISHED,
    "trim toLowerCase toUpperCase":
      "It changes the value before the checks after it, and is not published.",
    "coerce.number":
      'Any value that `Number()` can convert passes: `"3"` becomes 3, and `null` becomes 0.',
    "coerce.string": 'Any value passes, as its text: `null` becomes `"null"`.',
    "coerce.boolean": 'Any value passes, and `"false"` becomes `true`.',
    datetime:
      "Unless it is told otherwise, Zod rejects an offset such as `+02:00`, which the format allows.",
  }).flatMap(([methods, remark]) => words(methods).map((method) => [method, remark] as const)),
);

const NESTS = /^(properties|required|items|prefixItems|\$schema|\$defs|definitions)$/;

/** What the Zod call at the cursor publishes, and what is enforced. */
export function zodNote(tree: ToolTree, project: Project, cursor: Cursor): Note | undefined {
  // Neighbours in a chain touch, and the cursor is on the later one.
  const step = firstOf(tree.nodes, ({ value }) =>
    stepsOf(value).find(({ at }) => isAt(at, cursor)),
  );
  if (!step) return undefined;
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
      isParsed && REMARKS.get(step.method),
      ...constraints.slice(0, MOST_KEYWORDS).map((use) => keywordHover(use, tree, project)),
    ),
  };
}

const LONGEST_SCHEMA = 300;
const MOST_KEYWORDS = 3;
