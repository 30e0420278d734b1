import { rewrite } from "../../model/change";
import { fileOf } from "../../model/tool";
import { stepNamed } from "../../model/zod-schema";
import { frameworkWith } from "../example-text";
import type { ToolRule } from "../rule";
import { faultReports, stepsIn } from "./steps";

const withAgents = (note: string): string =>
  frameworkWith(
    '{ tool } from "@openai/agents"',
    "tool",
    `z.object({ days: z.number().max(7), note: z.string().${note}() })`,
  );

export const lostConstraints: ToolRule = {
  name: "lost-constraints",
  category: "derive",
  severity: "warning",
  summary: "One field makes the framework publish the whole tool without its limits.",
  explanation: `OpenAI Agents falls back to a converter that keeps only types when a schema has an optional field that is not
nullable, a record, a loose object or a tuple. The model is then rejected for limits that it never saw, with a text that names no field.
Use \`.nullish()\` in place of \`.optional()\`, and let the handler take \`null\`.`,
  examples: [{ form: "typescript", bad: withAgents("optional"), good: withAgents("nullish") }],
  check: (tree) =>
    faultReports(tree, "lossy", () => ({
      fixes() {
        const optionals = stepsIn(tree, /^optional$/).filter(
          ({ step, steps }) => !step.isConstructor && !stepNamed(steps, /^(nullable|default)$/),
        );
        const changes = optionals.map(({ step }) => rewrite(step.whole, ".nullish()"));
        const title = "Change `.optional()` to `.nullish()`: the handler may then get `null`";
        // With types, each use of the value would have to allow `null` too.
        const isUntyped = /\.[cm]?jsx?$/.test(fileOf(tree.tool));
        return changes.length > 0 && isUntyped ? [{ title, changes, retypes: true }] : [];
      },
    })),
};
