import type { Category, Problem, Report, Severity } from "../model/finding";
import type { Settings } from "../model/settings";
import type { Tool } from "../model/tool";
import type { Sample } from "../samples/judge";
import type { CheckContext } from "../validators/context";
import type { ToolTree } from "../validators/tool-tree";

/** A rule's examples are its documentation and its tests. */
export interface Example {
  /**
   * What the texts are: an input schema, builder calls in Rust, a Python, Rust, TypeScript or JSONC tool file, a
   * call to `SAMPLE_TOOL` or to `CHECKING_TOOL`, or `slotlint.json`. The first two are tested in every language.
   */
  readonly form:
    | "schema"
    | "chain"
    | "python"
    | "rust"
    | "typescript"
    | "json"
    | "sample"
    | "handled"
    | "config";
  readonly bad: string;
  readonly good: string;
  readonly settings?: Partial<Settings>;
  /** Its `package.json` has these, where the newest releases would not show it. */
  readonly dependencies?: Readonly<Record<string, string>>;
}

export const SAMPLE_TOOL = `{
  "name": "search",
  "inputSchema": {
    "type": "object",
    "properties": {
      "query": { "type": "string" },
      "count": { "type": "integer", "maximum": 100 },
      "order": { "enum": ["newest", "oldest"] },
      "title": { "type": "string", "pattern": "^([a-z]+ ?)*$" }
    },
    "required": ["query"]
  }
}`;

export const CHECKING_TOOL = `tool("search", "Searches.")
  .schema({ count: { type: "integer", maximum: 100 } })
  .build(({ count }) => find(Math.min(count, 100)));`;

export interface RuleInfo {
  /** Names the problem, not the remedy. */
  readonly name: string;
  readonly category: Category;
  readonly severity: Severity;
  readonly summary: string;
  /** Markdown. */
  readonly explanation: string;
  readonly examples: readonly Example[];
}

export interface ToolRule extends RuleInfo {
  readonly check: (tree: ToolTree) => readonly Report[];
  /** For what only shows across tools that are sent together. */
  readonly checkList?: (
    tools: readonly Tool[],
    context: CheckContext,
  ) => readonly (Report & { tool: Tool })[];
}

export interface SampleRule extends RuleInfo {
  readonly check: (sample: Sample) => readonly Report[];
}

/** Gives a name to what a reader could not read. */
export interface ProblemRule extends RuleInfo {
  readonly kind: Problem["kind"];
}
