import { code } from "../../model/phrasing";
import { wronglyRejected } from "../../samples/counterexamples";
import { isRequired } from "../../schema/declared";
import { nullPermit } from "../../schema/nullability";
import { nodePointer, parametersOf } from "../../schema/walk";
import { withQuirk } from "../../validators/validator";
import { schemaWith } from "../example-text";
import { unrequire } from "../fixes/keywords";
import type { ToolRule } from "../rule";
import { checkerOf } from "../wording";

const NOTE = '"note": { "type": ["string", "null"] }';

export const requiredNullable: ToolRule = {
  name: "required-nullable",
  category: "fail-closed",
  severity: "warning",
  summary: "A required property allows `null`, which the slot validator rejects as missing.",
  explanation: `OpenAI's strict mode spells an optional parameter exactly this way, so the two conflict: each
call in which the model leaves the value out is rejected. With strict mode, your program has to run a
conformant validator, and \`"validator": "full"\` tells Slotlint that it does.`,
  examples: [
    { form: "schema", bad: schemaWith(NOTE, '"required": ["note"]'), good: schemaWith(NOTE) },
  ],
  check: (tree) =>
    parametersOf(tree).flatMap((node) => {
      const permit = nullPermit(node, tree);
      const owner = node.holder?.owner;
      if (!permit || !owner || !isRequired(node) || !withQuirk(tree, "top-level-checks")) return [];
      const name = node.key ?? "";
      return {
        at: node.at,
        message: `${code(name)} is required and allows \`null\`, which is how OpenAI strict spells optional, but ${checkerOf(tree)} rejects \`null\` as missing.`,
        pointer: nodePointer(node),
        related: [{ at: permit, message: "`null` is allowed here." }],
        example: () => wronglyRejected(name, null, tree),
        fixes: () => [{ title: `Make ${code(name)} optional`, changes: [unrequire(owner, name)] }],
      };
    }),
};
