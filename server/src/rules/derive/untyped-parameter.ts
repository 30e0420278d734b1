import { nodePointer } from "../../schema/walk";
import { zodWith } from "../example-text";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";
import { stepsIn } from "./steps";

export const untypedParameter: ToolRule = {
  name: "untyped-parameter",
  category: "derive",
  severity: "information",
  summary: "A parameter is published with no type.",
  explanation: `With no type to go by, some clients send an object or a number as a string, and nothing rejects that.`,
  examples: [
    {
      form: "typescript",
      bad: zodWith("{ filter: z.unknown() }"),
      good: zodWith("{ filter: z.record(z.string(), z.unknown()) }"),
    },
  ],
  check: (tree) =>
    stepsIn(tree, /^(any|unknown)$/)
      .filter(
        ({ node }) =>
          node.place === "parameter" &&
          node.uses.every(({ keyword }) => keyword?.role !== "constraint"),
      )
      .map(({ step, node }) => ({
        at: step.at,
        message: `${subjectOf(node)} is published with no type, so some clients send its value as a string.`,
        pointer: nodePointer(node),
      })),
};
