import { PYTHON_AGENTS } from "../../frameworks/python";
import { code } from "../../model/phrasing";
import { nodePointer } from "../../schema/walk";
import { pythonWith } from "../example-text";
import { defaultToNone } from "../fixes/python";
import type { ToolRule } from "../rule";
import { fieldsIn, wordsOn } from "./python-fields";

const withTag = (fallback: string): string =>
  pythonWith(`tag: str | None = Field(${fallback}description="Optional tag.")`);

const SAID_TO_BE_OPTIONAL =
  /^\W*optional\b|[(,] ?optional\b|\bif (omitted|not (provided|given|specified))\b/i;

export const requiredOptional: ToolRule = {
  name: "required-optional",
  category: "derive",
  severity: "warning",
  summary: "A Python parameter may be `None`, but has no default, and so is required.",
  explanation: `\`Optional\` only allows \`null\`. A call that leaves the parameter out is rejected. This is a hint unless the description calls it
optional, and is not reported for OpenAI Agents, whose strict mode requires every parameter.`,
  examples: [{ form: "python", bad: withTag(""), good: withTag("None, ") }],
  check: (tree) =>
    fieldsIn(
      tree,
      ({ type, isRequired }) =>
        isRequired &&
        !type.isOpen &&
        type.kind === "union" &&
        type.options.some(({ kind }) => kind === "none"),
    )
      .flat()
      .flatMap((placed) => {
        const { field, node } = placed;
        const isSaid = SAID_TO_BE_OPTIONAL.test(wordsOn(placed, tree).replace(/^\s*\w+:/, ""));
        if (tree.tool.framework?.name === PYTHON_AGENTS.name) return [];
        return {
          at: field.annotation ?? field.name,
          message: `${code(field.key)} ${isSaid ? "is described as optional" : "may be `None`"}, but has no default, so a call without it is rejected.`,
          pointer: nodePointer(node),
          atMost: isSaid ? undefined : ("hint" as const),
          fixes: () =>
            [defaultToNone(field)]
              .filter(({ length }) => length > 0)
              .map((changes) => ({ title: "Give it the default `None`", changes })),
        };
      }),
};
