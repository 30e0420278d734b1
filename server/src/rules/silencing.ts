import { findIgnoreComments, standsAbove, type IgnoreComment } from "../languages/ignore-comments";
import { groupBy } from "../model/collections";
import type { Finding } from "../model/finding";
import { lineStart } from "../model/lines";
import { locate, type SourceFile } from "../model/span";
import type { Tool } from "../model/tool";

export interface Silencer extends IgnoreComment {
  /** The tool that it stands above. */
  readonly tool: Tool | undefined;
  /** Those of its rules that have silenced something. */
  readonly used: Set<string>;
}

/** One file's ignore comments, put to work. */
export class Silencers {
  readonly all: readonly Silencer[];
  private readonly byTool: Map<Tool | undefined, Silencer[]>;
  private readonly byLine: Map<number, Silencer[]>;

  constructor(
    private readonly source: SourceFile,
    tools: readonly Tool[],
  ) {
    const { text } = source;
    const startOf = (tool: Tool | undefined): number =>
      tool ? locate(tool.declaration).start : Infinity;
    let next = 0;
    this.all = findIgnoreComments(text).map((comment) => {
      while (startOf(tools[next]) < comment.end) next++;
      const tool = standsAbove(comment, startOf(tools[next]), text) ? tools[next] : undefined;
      return { ...comment, tool, used: new Set() };
    });
    this.byTool = groupBy(this.all, ({ tool }) => tool);
    this.byLine = groupBy(this.all, ({ line }) => lineStart(text, line.start));
  }

  silence(finding: Finding): boolean {
    if (this.all.length === 0) return false;
    const { file, start } = locate(finding.at);
    const onLine =
      file === this.source.file ? this.byLine.get(lineStart(this.source.text, start)) : [];
    const onTool = finding.tool && this.byTool.get(finding.tool);
    let silenced = false;
    for (const { rules, used } of [...(onLine ?? []), ...(onTool ?? [])]) {
      for (const rule of rules.filter(
        (name) => name === finding.rule || name === finding.category,
      )) {
        used.add(rule);
        silenced = true;
      }
    }
    return silenced;
  }
}
