import { only } from "../../model/collections";
import { code } from "../../model/phrasing";
import { contains, locate } from "../../model/span";
import { labelOf } from "../../model/tool";
import { isClosed } from "../../schema/types";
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
reported. Nor is a name in a helper that several tools share, or one that starts with \`_\`, which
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
    const isTentative = (name: string): boolean =>
      reads.some(({ read }) => read.tentative && read.name.value === name);
    const closer = isClosed(tree.root) ? withQuirk(tree, "top-level-checks") : undefined;
    const outcome = closer
      ? `${closer.title} rejects any call that has it`
      : "the model is never told to send it";
    return reads
      .filter(({ read: { name } }) => !name.value.startsWith("_") && !isTentative(name.value))
      .map(({ read: { name }, intended }) => {
        const names = [intended ?? only(unread)?.key ?? []].flat();
        const owner = contains(locate(tree.tool.declaration), locate(name))
          ? ""
          : ` of ${code(labelOf(tree.tool))}`;
        return {
          at: name,
          message: `${code(name.value)} is not a declared parameter${owner}, so ${outcome}.${didYouMean(names)}`,
          explains: (other) => other.rule === unreadParam.name && other.facet === intended,
          fixes: () => names.map((other) => changeTo(name, other)),
        };
      });
  },
};
