import type { Framework } from "./framework";
import { asJson } from "./issue-texts";

export const ANTHROPIC_SDK: Framework = {
  name: "anthropic-sdk",
  title: "the Anthropic SDK",
  package: "@anthropic-ai/sdk",
  from: /^@anthropic-ai\/sdk\/helpers\/beta\/(zod|json-schema)\b/,
  forms: ["betaZodTool", "betaTool"].map((call) => ({ call, schemaKeys: ["inputSchema"] })),
  flavour: "anthropic",
  // The doc comment of `betaTool` says that it validates, but its `parse` gives back what it gets.
  withJson: "nothing",
  publishing: {
    options: { 3: {}, 4: { reused: "ref" } },
    whenUnrepresentable: "`betaZodTool` throws",
  },
  releases: [{ range: ">=0.63.0 <2.0.0" }],
  misuses: [
    {
      given: ["shape", "object", "wrapped", "union", "intersection"],
      call: "betaTool",
      effect: "broken",
      says: "`betaTool` takes JSON Schema, and throws on Zod or publishes its internals. Use `betaZodTool`.",
    },
    {
      given: ["shape"],
      effect: "broken",
      needs: "object",
      says: "The Anthropic SDK takes a Zod object here, and throws on a raw shape.",
    },
    {
      given: ["object", "wrapped", "union", "intersection"],
      zod: 3,
      effect: "broken",
      says: "`betaZodTool` throws on a Zod 3 schema. Import `z` from `zod/v4`.",
    },
    {
      given: ["union"],
      effect: "broken",
      says: "`betaZodTool` needs an object at the root, and throws on a union.",
    },
    {
      given: ["json"],
      call: "betaZodTool",
      effect: "broken",
      says: "`betaZodTool` throws on a JSON Schema. `betaTool` takes one.",
    },
  ],
  repairs: [["*", (rejected) => `Error: ${asJson(rejected)}`]],
};
