import type { ProblemRule } from "../rule";

export const syntaxError: ProblemRule = {
  name: "syntax-error",
  category: "syntax",
  severity: "error",
  kind: "syntax",
  summary: "A tool or a sample does not parse.",
  explanation: `The tool that holds the error gets no other findings until it parses. The file's other tools
are still checked.`,
  examples: [
    {
      form: "schema",
      bad: `{ "type": "object" "properties": {} }`,
      good: `{ "type": "object", "properties": {} }`,
    },
  ],
};
