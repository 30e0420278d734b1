import { firstOf } from "../../model/collections";
import { locate, type Location } from "../../model/span";
import { sampleAt, toolsAt, type Cursor, type Project } from "../project";
import { declarationNote } from "./declaration";
import { sampleNote } from "./sample";

export interface Hover extends Location {
  readonly markdown: string;
}

export function hoverAt(project: Project, cursor: Cursor): Hover | undefined {
  const sample = sampleAt(project, cursor);
  const note = sample
    ? sampleNote(sample, project, cursor)
    : firstOf(toolsAt(project, cursor), (tool) => declarationNote(tool, project, cursor));
  return note && { ...locate(note.at), markdown: note.markdown };
}
