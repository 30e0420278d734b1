import { sameSpan } from "../../model/span";
import { pythonWith } from "../example-text";
import type { ToolRule } from "../rule";
import { faultReports } from "./steps";

export const uncallableTool: ToolRule = {
  name: "uncallable-tool",
  category: "derive",
  severity: "error",
  summary: "A Python tool is published, and calls that follow its schema fail.",
  explanation: `The MCP SDK passes a parameter's alias to the function. LangChain publishes a field's name and reads its alias, and passes every field
of an \`args_schema\`. pydantic raises on a constraint that does not suit the value's type.`,
  examples: [
    {
      form: "python",
      bad: pythonWith('sender: str = Field(alias="from")'),
      good: pythonWith("sender: str"),
    },
    {
      form: "python",
      bad: pythonWith("tag: str = Field(ge=1)"),
      good: pythonWith("tag: str = Field(min_length=1)"),
    },
  ],
  check: (tree) =>
    faultReports(tree, "uncallable", ({ at }) => ({
      pointer: "",
      explains: (other) => sameSpan(other.at, at),
    })),
};
