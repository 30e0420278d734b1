import { zodWith } from "../example-text";
import type { ToolRule } from "../rule";
import { faultReports, remedyFixes } from "./steps";

const SHAPE = "z.object({ isbn: z.string().optional(), title: z.string().optional() })";

export const hiddenParameters: ToolRule = {
  name: "hidden-parameters",
  category: "derive",
  severity: "error",
  summary: "The framework publishes the tool with no parameters.",
  explanation: `The model sees a tool that takes nothing. Version 1 of the MCP SDK does this to any root that is not a
plain object: a union, a \`transform\`, and in Zod 3 a \`refine\`. Use one object with every field, and check across
fields in the handler. Version 2 publishes a union as it is.`,
  examples: [
    { form: "typescript", bad: zodWith(`${SHAPE}.refine(hasOne)`, 3), good: zodWith(SHAPE, 3) },
  ],
  check: (tree) =>
    faultReports(tree, "hidden", (fault) => ({
      pointer: "",
      explains: ({ category }) => category === "handler" || category === "target",
      fixes: () => remedyFixes(fault, tree),
    })),
};
