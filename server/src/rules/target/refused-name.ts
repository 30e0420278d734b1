import { replace } from "../../model/change";
import { code } from "../../model/phrasing";
import type { ToolRule } from "../rule";
import { objectionsTo, toReports } from "./reports";

const tool = (name: string): string => `{
  "type": "function",
  "function": { "name": "${name}", "parameters": { "type": "object", "properties": {} } }
}`;

export const refusedName: ToolRule = {
  name: "refused-name",
  category: "target",
  severity: "error",
  summary: "A target refuses the name of a tool or a parameter.",
  explanation:
    "Letters, digits and `_`, with a letter first and 64 characters at most, pass everywhere.",
  examples: [{ form: "json", bad: tool("shelf.find"), good: tool("shelf_find") }],
  check: (tree) =>
    toReports(
      objectionsTo(tree).filter(({ topic }) => topic === "tool-name" || topic === "parameter-name"),
      ({ topic }) => {
        const { name } = tree.tool;
        if (topic !== "tool-name" || name.kind !== "string") return [];
        const portable = name.value.replace(/[^\w-]+/g, "_");
        return [
          { title: `Rename the tool to ${code(portable)}`, changes: [replace(name, portable)] },
        ];
      },
    ),
};
