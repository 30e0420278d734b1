import type { Tool } from "../model/tool";
import { get, stringOf } from "../model/value";
import { withUsualNames } from "../schema/gemini-spelling";
import { walk, type SchemaTree } from "../schema/walk";
import { validatorsOf } from "./choose";
import type { CheckContext } from "./context";
import type { Validator } from "./validator";

/** A tool's published schema, walked, with the validators that it is judged under. */
export interface ToolTree extends SchemaTree {
  readonly tool: Tool;
  readonly context: CheckContext;
  /** In the order in which they run. */
  readonly validators: readonly Validator[];
}

export function toolTreeOf(tool: Tool, context: CheckContext, schema = tool.schema): ToolTree {
  const flavour = tool.envelope?.flavour;
  const couldBeGemini = flavour === undefined || flavour === "plain";
  const geminiDialect =
    flavour === "gemini" ||
    (couldBeGemini && !tool.chain && stringOf(get(schema, "type")) === "OBJECT") ||
    (context.settings.targets?.includes("gemini") ?? false);
  const { root, nodes, uses, cache } = walk(
    flavour === "gemini" ? withUsualNames(schema) : schema,
    geminiDialect,
  );
  return {
    root,
    nodes,
    uses,
    geminiDialect,
    cache,
    tool,
    context,
    validators: validatorsOf(tool, context.settings),
  };
}
