import {
  findIgnoreComments,
  leadsTo,
  spelledPointer,
  type IgnoreComment,
  type Ignored,
} from "../languages/ignore-comments";
import type { Structure } from "../languages/structure";
import type { Finding } from "../model/finding";
import { lineStart } from "../model/lines";
import { locate, type SourceFile } from "../model/span";
import { useSiteOf, type Tool } from "../model/tool";

export interface Silencer extends IgnoreComment {
  /** The tool that it stands above. */
  readonly tool: Tool | undefined;
  /** Those of its items that have silenced something. */
  readonly used: Set<Ignored>;
}

function matches({ rule, pointer }: Ignored, finding: Finding): boolean {
  const isHere = pointer === undefined || pointer === spelledPointer(finding.pointer ?? "");
  return isHere && (rule === finding.rule || rule === finding.category);
}

/** Applies one file's ignore comments. */
export class Silencers {
  readonly all: readonly Silencer[];

  constructor(
    private readonly source: SourceFile,
    tools: readonly Tool[],
    structureOf: () => Structure,
  ) {
    const { text } = source;
    const startOf = (tool: Tool | undefined): number =>
      tool ? locate(tool.declaration).start : Infinity;
    let next = 0;
    this.all = findIgnoreComments(text, structureOf).map((comment) => {
      while (startOf(tools[next]) < comment.end) next++;
      const tool = leadsTo(comment.next, startOf(tools[next]), text) ? tools[next] : undefined;
      return { ...comment, tool, used: new Set() };
    });
  }

  /** The findings that no comment covers. A comment beside code looks ahead only if its own line has nothing for it. */
  sift(findings: readonly Finding[]): readonly Finding[] {
    if (this.all.length === 0) return findings;
    const byLine = Map.groupBy(findings, (finding) => this.lineOf(finding));
    const byTool = Map.groupBy(findings, ({ tool }) => tool);
    const silenced = new Set<Finding>();
    for (const { ignored, ownLine, next, tool, used } of this.all) {
      const beside = byLine.get(ownLine ?? NaN) ?? [];
      const ahead = [
        ...(byLine.get(lineStart(this.source.text, next)) ?? []),
        ...((tool && byTool.get(tool)) ?? []),
      ];
      for (const item of ignored) {
        const isCovered = (finding: Finding): boolean => matches(item, finding);
        for (const finding of (beside.some(isCovered) ? beside : ahead).filter(isCovered)) {
          silenced.add(finding);
          used.add(item);
        }
      }
    }
    return findings.filter((finding) => !silenced.has(finding));
  }

  private lineOf({ at, tool }: Finding): number | undefined {
    const { file, text } = this.source;
    const place = locate(at.unit.file === file || !tool ? at : useSiteOf(at, tool));
    return place.file === file ? lineStart(text, place.start) : undefined;
  }
}
