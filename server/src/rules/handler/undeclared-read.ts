import { replace } from "../../model/change";
import { groupBy, only } from "../../model/collections";
import { code } from "../../model/phrasing";
import { contains, locate, sameSpan, textOf } from "../../model/span";
import { labelOf, type Tool } from "../../model/tool";
import { entryOf, get, type StringValue } from "../../model/value";
import { isClosed } from "../../schema/types";
import { oncePerTool } from "../../validators/context";
import { withQuirk } from "../../validators/validator";
import { chainWith } from "../example-text";
import { changeTo } from "../fixes/values";
import type { ToolRule } from "../rule";
import { didYouMean } from "../wording";
import { undeclaredReads, unreadParameters } from "./parameters";
import { unreadParam } from "./unread-param";

export const undeclaredRead: ToolRule = {
  name: "undeclared-read",
  category: "handler",
  severity: "warning",
  summary: "The handler reads an argument that the schema does not declare.",
  explanation: `The model does not know the name, so it never sends it. A fallback to an older name is not
reported, nor a name that a comment beside it calls legacy, deprecated or an alias, or that is commented out of the schema. Nor is a name in a helper that several places call, one that the same code reads for another tool of the file, or one that starts with \`_\`, which
frameworks use for what they add themselves.`,
  examples: [
    {
      form: "rust",
      bad: chainWith('"query": "string"', 'find(args["qeury"].as_str())'),
      good: chainWith('"query": "string"', 'find(args["query"].as_str())'),
    },
  ],
  check(tree) {
    const reads = undeclaredReads(tree);
    if (reads.length === 0) return [];
    const unread = tree.tool.handler?.opaque ? [] : unreadParameters(tree);
    const withheld = commentedOutKeys(tree.tool);
    const closer = isClosed(tree.root) ? withQuirk(tree, "top-level-checks") : undefined;
    const outcome = closer
      ? `${closer.title} rejects any call that has it`
      : "the model is never told to send it";
    return [...groupBy(reads, ({ read }) => read.name.value)].flatMap(
      ([key, [first, ...later]]) => {
        const all = first ? [first, ...later].map(({ read }) => read) : [];
        const isMeant = all.some(({ tentative, name }) => tentative || isCalledOld(name));
        if (!first || key.startsWith("_") || isMeant || withheld.has(key)) return [];
        const {
          read: { name },
          intended,
        } = first;
        const names = [intended ?? only(unread)?.key ?? []].flat();
        const isOwn = contains(locate(tree.tool.declaration), locate(name));
        const owner = isOwn ? "" : ` of ${code(labelOf(tree.tool))}`;
        const places = all
          .map((read) => read.name)
          .filter(
            (each, index, list) => list.findIndex((other) => sameSpan(other, each)) === index,
          );
        return {
          at: name,
          message: `${code(key)} is not a declared parameter${owner}, so ${outcome}.${didYouMean(names)}`,
          related:
            places.length > 1
              ? places.slice(1).map((at) => ({ at, message: "It is read here too." }))
              : undefined,
          explains: (other) => other.rule === unreadParam.name && other.facet === intended,
          unless: (siblings) => declaredReadsOf(siblings, tree.context).has(placeOf(name)),
          fixes: () =>
            names.map((word) => ({
              ...changeTo(name, word),
              changes: places.map((each) => replace(each, word)),
            })),
        };
      },
    );
  },
};

/** A comment on a read's line, or in the two above it, says that the name is kept for older callers. */
function isCalledOld({ unit, start }: StringValue): boolean {
  const above = unit.text
    .slice(Math.max(0, start - 400), start)
    .split("\n")
    .slice(-3);
  const [rest = ""] = unit.text.slice(start, start + 200).split("\n");
  return /(\/\/|\/\*).*\b(legacy|deprecated|backwards?.compat|alias)/i.test(
    above.join("\n") + rest,
  );
}

function commentedOutKeys({ declaration, schema }: Tool): Set<string | undefined> {
  const commentedOut = `${textOf(declaration)}\n${textOf(schema)}`.matchAll(
    /^\s*\/\/\s*["']?([\w-]+)["']?\s*:/gm,
  );
  return new Set(Array.from(commentedOut, ([, key]) => key));
}

function placeOf(name: StringValue): string {
  return JSON.stringify(locate(name));
}

/** Where code reads a name for a tool that does declare it. */
const declaredReadsOf = oncePerTool(
  (tools: readonly Tool[]) =>
    new Set(
      tools.flatMap(({ schema, handler }) =>
        (handler?.reads ?? [])
          .filter(({ name }) => entryOf(get(schema, "properties"), name.value))
          .map(({ name }) => placeOf(name)),
      ),
    ),
);
