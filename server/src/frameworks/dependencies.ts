import type { Surroundings } from "../model/tool";

/** Packages that check arguments against a JSON Schema, by their names in npm, Cargo, PyPI and Go. */
const VALIDATORS =
  /^(ajv|@cfworker\/json-schema|@hyperjump\/json-schema|@exodus\/schemasafe|(@sinclair\/)?typebox|z-schema|(fast|go)?jsonschema([-_]valid)?|valico|boon)$/;

/** Packages that run tools, or parse their arguments, in a way of their own. */
const FRAMEWORKS =
  /^(@(modelcontextprotocol|langchain|openai|anthropic-ai|ai-sdk|mastra)\/.*|(fast|r)?mcp([-_].*)?|rust-mcp-sdk|go-sdk|ai|langchain.*|zod|valibot|pydantic.*|rig(-.*)?|schemars|openai-agents)$/;

/** The dependencies, less the validators that no code uses. */
export function withoutIdleValidators(
  dependencies: readonly string[],
  isUsed: (name: string) => boolean,
): string[] {
  return dependencies.filter((name) => !VALIDATORS.test(name) || isUsed(name));
}

export function surroundingsAmong(dependencies: readonly string[]): Surroundings {
  if (dependencies.some((name) => VALIDATORS.test(name))) return "validator";
  return dependencies.some((name) => FRAMEWORKS.test(name)) ? "framework" : "plain";
}
