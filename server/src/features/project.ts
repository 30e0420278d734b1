import type { Sources } from "../edits/sources";
import type { Edit } from "../model/edit";
import type { Finding } from "../model/finding";
import { touches, type Location, type Span } from "../model/span";
import type { Tool } from "../model/tool";
import type { Sample } from "../samples/judge";
import type { CheckContext } from "../validators/context";

/** What the editor features need to know about the workspace. */
export interface Project extends Sources {
  contextOf(tool: Tool): CheckContext;
  /** An address that opens a place in the editor. */
  addressOf(at: Location): string;
  toolsIn(file: string): readonly Tool[];
  /** The tools that follow a name to a definition in this file. */
  toolsUsing(file: string): readonly Tool[];
  findingsOf(tool: Tool): readonly Finding[];
  /** A tool as it would be read after some edits, which are not made. */
  afterEdits(tool: Tool, edits: readonly Edit[]): Tool | undefined;
  findingsIn(file: string): readonly Finding[];
  samplesIn(file: string): readonly Sample[];
  /** The calls to a tool in the sample files that are open or belong to it. */
  samplesOf(tool: Tool): readonly Sample[];
}

export interface Cursor {
  readonly file: string;
  readonly offset: number;
}

export function isAt(span: Span | undefined, { file, offset }: Cursor): span is Span {
  return span !== undefined && touches(span, file, offset);
}

export function isInside({ file, start, end }: Location, cursor: Cursor): boolean {
  return start < cursor.offset && cursor.offset < end && file === cursor.file;
}

/** The tools that may have text at the cursor: those declared there, innermost first, or else those that borrow. */
export function toolsAt(project: Project, cursor: Cursor): readonly Tool[] {
  const declared = project.toolsIn(cursor.file).filter((tool) => isAt(tool.declaration, cursor));
  if (declared.length > 0) return declared.reverse();
  return project
    .toolsUsing(cursor.file)
    .filter(({ references }) => references?.some(({ definition }) => isAt(definition, cursor)));
}

export function sampleAt(project: Project, cursor: Cursor): Sample | undefined {
  return project.samplesIn(cursor.file).find(({ item }) => isAt(item, cursor));
}
