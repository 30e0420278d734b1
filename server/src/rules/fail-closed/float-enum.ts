import { capitalise, code } from "../../model/phrasing";
import { appendToPointer } from "../../model/pointer";
import { get } from "../../model/value";
import { isFloat } from "../../runtime/serde";
import { wronglyRejected } from "../../samples/counterexamples";
import { nodePointer, parametersOf } from "../../schema/walk";
import { withQuirk } from "../../validators/validator";
import { changeTo } from "../fixes/values";
import type { ToolRule } from "../rule";
import { checkerOf, subjectOf } from "../wording";

const tool = (members: string): string => `{
  "name": "play",
  "inputSchema": { "type": "object", "properties": { "speed": { "enum": [${members}] } } }
}`;

export const floatEnum: ToolRule = {
  name: "float-enum",
  category: "fail-closed",
  severity: "warning",
  summary: "An `enum` lists a whole number as a float, and so rejects the integer.",
  explanation: `To the slot validator \`1\` and \`1.0\` are different values, and a model writes \`1\`. This cannot
happen in TypeScript, which has one number type.`,
  examples: [{ form: "json", bad: tool("0.5, 1.0"), good: tool("0.5, 1") }],
  check: (tree) =>
    parametersOf(tree).flatMap((node) => {
      const members = get(node.value, "enum");
      if (members?.kind !== "array" || members.open || !withQuirk(tree, "top-level-checks"))
        return [];
      return members.items.flatMap((member, index) => {
        if (
          member.kind !== "number" ||
          !isFloat(member.printed) ||
          !Number.isSafeInteger(member.value)
        )
          return [];
        const whole = String(member.value);
        if (
          members.items.some(
            (each) => each.kind === "unknown" || (each.kind === "number" && each.printed === whole),
          )
        )
          return [];
        return {
          at: member,
          message: `${capitalise(checkerOf(tree))} rejects ${code(whole)} for ${subjectOf(node)}, because it is not the float ${code(member.printed)}.`,
          pointer: appendToPointer(nodePointer(node), "enum", index),
          example: () => wronglyRejected(node.key ?? "", member.value, tree),
          fixes: () => [changeTo(member, member.value)],
        };
      });
    }),
};
