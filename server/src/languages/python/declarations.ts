import { CLAUDE_AGENT_TOOL } from "../../frameworks/python";
import type { Tool } from "../../model/tool";
import { decorated } from "./calls";
import { toolOfClass } from "./class-form";
import { describedTool, toolInDecorator, toolInExpression } from "./envelope-form";
import { evaluate } from "./evaluate";
import { toolOfFunction } from "./function-form";
import { claudeAgentTool } from "./low-level";
import type { Node } from "./parser";
import { meaningOf, spanAt, type Registration, type Scope } from "./scope";
import type { PythonSite } from "./sites";

export interface Declared {
  readonly tools: readonly Tool[];
  /** It registers a function that it is given, so the calls of the function around it are the declarations. */
  readonly isWrapper: boolean;
}

/** The tools that a site declares, in whichever form. */
export function declaredAt(site: PythonSite, node: Node, scope: Scope): Declared {
  const at = spanAt(scope, node);
  if (site.form === "class")
    return {
      tools: [toolOfClass({ kind: "instance", node, scope }) ?? []].flat(),
      isWrapper: false,
    };
  const described = describedTool(node, scope);
  if (described) return { tools: [described], isWrapper: false };
  const registrations: Registration[] = [];
  const value =
    site.form === "function"
      ? decorated({ kind: "function", node, scope }, at, registrations)
      : evaluate(node, { ...scope, registrations });
  const tools = registrations.flatMap(
    (each) =>
      (CLAUDE_AGENT_TOOL.test(each.path) ? claudeAgentTool : toolOfFunction)(each, at, scope) ?? [],
  );
  const envelopeAt = (): Tool | undefined =>
    site.form === "expression"
      ? toolInExpression(value, node, site, scope)
      : toolInDecorator(node, scope);
  const enveloped = registrations.length === 0 ? envelopeAt() : undefined;
  return {
    tools: enveloped ? [enveloped] : tools,
    isWrapper: registrations.some(({ fn }) => meaningOf(fn, scope)?.kind === "parameter"),
  };
}
