import { frameworkWith } from "../example-text";
import type { ToolRule } from "../rule";
import { faultReports, remedyFixes } from "./steps";

const withFastMcp = (schema: string): string =>
  frameworkWith('{ FastMCP } from "fastmcp"', "new FastMCP(about).addTool", schema);

export const wrongSchemaKind: ToolRule = {
  name: "wrong-schema-kind",
  category: "derive",
  severity: "error",
  summary: "The framework does not take this kind of schema here.",
  explanation: `A raw shape, a Zod object and a JSON Schema look alike, and each call takes only some of them. Which ones
can depend on the installed version.`,
  examples: [
    {
      form: "typescript",
      bad: withFastMcp("{ query: z.string() }"),
      good: withFastMcp("z.object({ query: z.string() })"),
    },
  ],
  check: (tree) =>
    faultReports(tree, "broken", (fault) => ({
      pointer: "",
      // No provider gets this schema.
      explains: ({ category }) => category === "target",
      fixes: () => remedyFixes(fault, tree),
    })),
};
