import { holds } from "../../model/handler";
import { textOf } from "../../model/span";
import { code } from "../../model/phrasing";
import { isRequired } from "../../schema/declared";
import { nodePointer } from "../../schema/walk";
import { traceOf } from "../../validators/questions";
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
    const { handler } = tree.tool;
    if (!handler?.unwrapped.size) return [];
    const nodes = new Set(
      declaredReads(tree).flatMap(({ node }) => (isRequired(node) === false ? node : [])),
    );
    return [...nodes].flatMap((node) => {
      const trace = traceOf(handler, { path: [node.key ?? ""], value: undefined });
      const panic = trace.steps.find(({ kind }) => kind === "panics");
      // Code out of sight may have refused the call first.
      const before = trace.steps.slice(0, panic && trace.steps.indexOf(panic));
      const mayBeGuarded = before.some(
        ({ kind, marks }) =>
          kind !== "decides" && marks.some((mark) => holds(mark, [node.key ?? ""])),
      );
      if (!panic || panic.isConditional || mayBeGuarded) return [];
      const unwrap = panic.at;
      return {
        at: unwrap,
        message: `${subjectOf(node)} is optional, so ${code(`${textOf(unwrap)}()`)} panics when a call leaves it out.`,
        pointer: nodePointer(node),
        related: [{ at: node.at, message: "It is declared here, and not required." }],
      };
    });
  },
};
