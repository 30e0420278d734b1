import { textOf } from "../../model/span";
import { code } from "../../model/phrasing";
import { isRequired } from "../../schema/declared";
import { nodePointer } from "../../schema/walk";
import { chainWith } from "../example-text";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";
import { declaredReads } from "./parameters";

const COUNT = '"count": { "type": "integer", "default": 10 }';

export const unwrappedOptional: ToolRule = {
  name: "unwrapped-optional",
  category: "handler",
  severity: "warning",
  summary: "The handler unwraps an optional parameter.",
  explanation: `An optional parameter can arrive absent or as \`null\`, and the handler then panics. A \`default\`
does not help, because no validator fills it in.`,
  examples: [
    {
      form: "rust",
      bad: chainWith(COUNT, 'find(args["count"].as_u64().unwrap())'),
      good: chainWith(COUNT, 'find(args["count"].as_u64().unwrap_or(10))'),
    },
  ],
  check(tree) {
    const reads = declaredReads(tree);
    return reads.flatMap(({ read: { unwrap }, node }) => {
      // Another read may be the test that guards this one.
      const mayBeGuarded =
        reads.some((other) => other.node === node && !other.read.unwrap) ||
        !!tree.tool.handler?.tested.has(node.key ?? "");
      if (!unwrap || mayBeGuarded || isRequired(node) !== false) return [];
      return {
        at: unwrap,
        message: `${subjectOf(node)} is optional, so ${code(`${textOf(unwrap)}()`)} panics when a call leaves it out.`,
        pointer: nodePointer(node),
        related: [{ at: node.at, message: "It is declared here, and not required." }],
      };
    });
  },
};
