import type { Rejected } from "../model/tool";
import type { Framework, Publishing } from "./framework";
import { asJson, prettified } from "./issue-texts";
import { closePlainObjects, requireDefaulted, toStrict } from "./rewrites";

const THROWS = "the conversion throws";

const INLINED: Publishing["options"] = {
  3: { $refStrategy: "none" },
  4: { target: "draft-7", io: "input" },
};

export const AI_SDK: Framework = {
  name: "ai-sdk",
  title: "the AI SDK",
  package: "ai",
  from: /^(ai|@ai-sdk\/provider-utils)$/,
  forms: ["tool", "dynamicTool"].map((call) => ({
    call,
    schemaKeys: ["inputSchema", "parameters"],
    isNamedByKey: true,
  })),
  flavour: "plain",
  withJson: "unknown",
  publishing: {
    options: INLINED,
    rewrite: (schema, major) => (major === 4 ? closePlainObjects(schema) : schema),
    whenUnrepresentable: THROWS,
  },
  misuses: [
    {
      given: ["shape", "object", "wrapped", "union", "intersection", "json"],
      key: "parameters",
      only: ">=5.0.0",
      effect: "hidden",
      needs: "inputSchema",
      says: "From version 5 the AI SDK reads `inputSchema` and not `parameters`, so the tool is published with no parameters and nothing is checked.",
    },
    {
      given: ["shape"],
      effect: "broken",
      needs: "object",
      says: "The AI SDK takes a Zod schema here, and throws on a raw shape.",
    },
    {
      given: ["json"],
      effect: "broken",
      says: "The AI SDK throws on a bare JSON Schema. It takes one inside `jsonSchema()`.",
    },
  ],
  repairs: [
    [
      ">=7.0.0",
      (rejected) =>
        invalidInput(rejected, "AI_InvalidToolInputError: ", "AI_TypeValidationError: "),
    ],
    ["*", (rejected) => invalidInput(rejected, "", "")],
  ],
};

function invalidInput(rejected: Rejected, outer: string, inner: string): string {
  const { tool, args } = rejected;
  return `${outer}Invalid input for tool ${tool}: ${inner}Type validation failed: Value: ${JSON.stringify(args)}.\nError message: ${asJson(rejected)}`;
}

const NOT_STRICT = /^(optional|partial|record|looseObject|loose|passthrough|catchall)$/;

export const OPENAI_AGENTS: Framework = {
  name: "openai-agents",
  title: "OpenAI Agents",
  package: "@openai/agents",
  from: /^@openai\/agents(-core|-realtime|\/realtime)?$/,
  forms: [{ call: "tool", schemaKeys: ["parameters"] }],
  flavour: "plain",
  withJson: "nothing",
  publishing: {
    options: INLINED,
    rewrite: toStrict,
    losesLimitsWith: { 3: NOT_STRICT, 4: NOT_STRICT },
    dropsNulls: true,
    whenUnrepresentable: THROWS,
  },
  olderPublishing: [
    ["<0.2.0", { losesLimitsWith: undefined }],
    ["<0.4.0", { losesLimitsWith: { 3: /^(optional|partial)$/, 4: NOT_STRICT } }],
  ],
  misuses: [
    {
      given: ["shape"],
      effect: "broken",
      needs: "object",
      says: "OpenAI Agents takes a Zod object here, and publishes no parameters for a raw shape.",
    },
    {
      given: ["union", "intersection"],
      effect: "broken",
      says: "OpenAI Agents needs an object at the root, and cannot publish a union.",
    },
  ],
  repairs: [["*", () => "An error occurred while running the tool. Please try again."]],
};

export const LANGCHAIN: Framework = {
  name: "langchain",
  title: "LangChain",
  package: "@langchain/core",
  from: /^(@langchain\/core\/tools|langchain(\/tools)?)$/,
  forms: ["tool", "DynamicStructuredTool"].map((call) => ({ call, schemaKeys: ["schema"] })),
  flavour: "plain",
  withJson: "schema",
  publishing: {
    options: { 3: {}, 4: { io: "input" } },
    rewrite: (schema, major) => (major === 4 ? requireDefaulted(schema) : schema),
    whenUnrepresentable: THROWS,
  },
  misuses: [
    {
      given: ["shape"],
      effect: "broken",
      needs: "object",
      says: "LangChain takes a raw shape for JSON Schema, so it publishes Zod's internals and checks nothing.",
    },
  ],
  repairs: [
    [
      "*",
      (rejected) =>
        `Received tool input did not match expected schema${rejected.issues.length > 0 ? `\n\n${prettified(rejected)}` : ""}`,
    ],
  ],
};
