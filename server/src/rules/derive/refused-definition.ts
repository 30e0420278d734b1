import { pythonWith } from "../example-text";
import type { ToolRule } from "../rule";
import { faultReports, remedyFixes } from "./steps";

export const refusedDefinition: ToolRule = {
  name: "refused-definition",
  category: "derive",
  severity: "error",
  summary: "A Python framework throws where the tool is defined.",
  explanation: `That usually stops the server from starting. Each framework refuses other things: a decorator without parentheses, \`**kwargs\`, a
required \`Field\` after an optional one, a missing docstring, \`regex=\`, a look-ahead in a pattern, or a dictionary in strict mode.`,
  examples: [
    { form: "python", bad: pythonWith("query: str", "mcp.tool"), good: pythonWith("query: str") },
    {
      form: "python",
      bad: pythonWith('tag: str = Field(regex="^[a-z]+$")'),
      good: pythonWith('tag: str = Field(pattern="^[a-z]+$")'),
    },
  ],
  check: (tree) =>
    faultReports(tree, "refused", (fault) => ({
      pointer: "",
      // No provider gets this schema.
      explains: ({ category, rule }) => category === "target" || rule === "leaked-parameter",
      fixes: () => remedyFixes(fault, tree),
    })),
};
