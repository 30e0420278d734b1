import type { ProblemRule } from "../rule";

function doubling(steps: number): string {
  return `fn twice(v: Value) -> Value { json!({ "anyOf": [v, v] }) }

fn search() -> Tool {
    let query = ${"twice(".repeat(steps)}json!({})${")".repeat(steps)};
    tool("search", "Search").schema(json!({ "query": query })).build(run)
}`;
}

export const unreadableInput: ProblemRule = {
  name: "unreadable-input",
  category: "syntax",
  severity: "error",
  kind: "unreadable",
  summary: "A file cannot be read, is not UTF-8, or is past a limit.",
  explanation: `What was not checked is never passed as clean. The message names the cause. To leave a file out
on purpose, list it under \`exclude\`.`,
  examples: [{ form: "rust", bad: doubling(16), good: doubling(1) }],
};
