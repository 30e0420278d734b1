import type { JsonObject } from "../model/json";
import type { Rejected } from "../model/tool";
import type { Framework, Publishing } from "./framework";
import { asJson, prettified } from "./issue-texts";
import {
  closeAllObjects,
  closePlainObjects,
  outsideBranches,
  requireDefaulted,
  toStrict,
  toStrictWithOptionals,
} from "./rewrites";

const THROWS = "the conversion throws";

const INLINED: Publishing["options"] = {
  3: { $refStrategy: "none" },
  4: { target: "draft-7", io: "input" },
};

const FOR_OUTPUT: Partial<Publishing> = {
  options: { ...INLINED, 4: { target: "draft-7" } },
  rewrite: undefined,
};

function inZod4(rewrite: (schema: JsonObject) => JsonObject): Pick<Publishing, "rewrite"> {
  return { rewrite: (schema, major) => (major === 4 ? rewrite(schema) : schema) };
}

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
    ...inZod4(closePlainObjects),
    whenUnrepresentable: THROWS,
  },
  releases: [
    { range: "4.x" },
    { range: ">=5.0.0 <5.0.120", ...FOR_OUTPUT },
    { range: ">5.0.110 <5.0.260", ...inZod4(outsideBranches(closeAllObjects)) },
    { range: ">5.0.220 <6.0.0", ...inZod4(outsideBranches(closePlainObjects)) },
    { range: ">=6.0.0 <6.0.20", ...inZod4(outsideBranches(closeAllObjects)) },
    { range: ">6.0.3 <6.0.300", ...inZod4(closeAllObjects) },
    { range: ">6.0.250 <7.0.0" },
    { range: ">=7.0.0 <7.0.120", ...inZod4(closeAllObjects) },
    { range: ">7.0.60 <8.0.0" },
  ],
  misuses: [
    {
      given: ["object", "wrapped", "union", "intersection"],
      zod: 4,
      only: "<5.0.0",
      effect: "hidden",
      says: "Before version 5 the AI SDK does not know Zod 4, so the tool is published with no parameters. Import `z` from `zod/v3`.",
    },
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
    [">=5.0.30", (rejected) => invalidInput(rejected, "", "")],
  ],
};

function invalidInput(rejected: Rejected, outer: string, inner: string): string {
  const { tool, args } = rejected;
  return `${outer}Invalid input for tool ${tool}: ${inner}Type validation failed: Value: ${JSON.stringify(args)}.\nError message: ${asJson(rejected)}`;
}

const NOT_STRICT = /^(optional|partial|record|looseObject|loose|passthrough|catchall|tuple)$/;

const NOT_MODELLED = /\b(tuple|and|intersection|pipe|optional default|catch optional)\b/;

const BEFORE_0_9: Partial<Publishing> = {
  rewrite: toStrictWithOptionals,
  dropsNulls: false,
  unknownAt: {
    3: /\b(tuple|and|intersection|pipe|optional default|null\w+|catch|any|unknown|passthrough|coerce)\b/,
    4: /\b(tuple|and|intersection|pipe|optional default|date)\b/,
  },
};

const OPTIONAL = /^(optional|partial)$/;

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
    throwsOn: { 4: /^transform$/ },
    unknownAt: { 3: NOT_MODELLED, 4: NOT_MODELLED },
    dropsNulls: true,
    whenUnrepresentable: THROWS,
  },
  releases: [
    {
      range: ">=0.1.0 <0.2.1",
      ...BEFORE_0_9,
      losesLimitsWith: undefined,
      throwsOn: { 3: OPTIONAL },
    },
    { range: ">=0.2.1 <0.4.0", ...BEFORE_0_9, losesLimitsWith: { 3: OPTIONAL, 4: NOT_STRICT } },
    { range: ">=0.4.0 <0.9.0", ...BEFORE_0_9 },
    { range: ">=0.9.0 <0.21.0" },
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
  repairs: [[">=0.19.0", () => "An error occurred while running the tool. Please try again."]],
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
    ...inZod4(requireDefaulted),
    unknownAt: { 4: /\b(optional default|pipe)\b/ },
    throwsOn: { 4: /^preprocess$/ },
    whenUnrepresentable: THROWS,
  },
  releases: [{ range: ">=0.3.80 <2.0.0" }],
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
      ">=1.1.49",
      (rejected) =>
        `Received tool input did not match expected schema${rejected.issues.length > 0 ? `\n\n${prettified(rejected)}` : ""}`,
    ],
  ],
};
