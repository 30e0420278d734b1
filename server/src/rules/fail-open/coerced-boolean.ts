import { CONVERTS_FIRST, stepNamed } from "../../model/zod-schema";
import { nodePointer } from "../../schema/walk";
import { zodWith } from "../example-text";
import { renameConstructor } from "../fixes/zod";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";
import { isParsedWithSource, stepsIn } from "../derive/steps";

export const coercedBoolean: ToolRule = {
  name: "coerced-boolean",
  category: "fail-open",
  severity: "warning",
  summary: '`z.coerce.boolean()` takes any value, and makes `"false"` true.',
  explanation: `It applies JavaScript's \`Boolean()\`, so every string but the empty one is true. Models and clients do send \`"false"\`.
Use \`z.boolean()\`.`,
  examples: [
    {
      form: "typescript",
      bad: zodWith("{ force: z.coerce.boolean() }"),
      good: zodWith("{ force: z.boolean() }"),
    },
  ],
  check: (tree) =>
    stepsIn(tree, /^coerce\.boolean$/)
      .filter(
        ({ steps }) =>
          isParsedWithSource(tree) &&
          tree.validators.every(({ parse, defersToHandler }) => parse ?? defersToHandler) &&
          !stepNamed(steps, CONVERTS_FIRST),
      )
      .map(({ step, node }) => ({
        at: step.at,
        message: `Any value passes as ${subjectOf(node)}, and \`"false"\` reaches the handler as \`true\`.`,
        pointer: nodePointer(node),
        fixes() {
          const changes = renameConstructor(step, "boolean");
          const title = "Take only `true` and `false`, and refuse other values";
          return changes.length > 0 ? [{ title, changes }] : [];
        },
      })),
};
