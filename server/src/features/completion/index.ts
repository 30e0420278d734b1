import { languageOf } from "../../languages/registry";
import { firstOf } from "../../model/collections";
import type { Location } from "../../model/span";
import { sampleAt, toolsAt, type Cursor, type Project } from "../project";
import { sampleSuggestions } from "./sample";
import { schemaSuggestions } from "./schema";
import type { Suggestion } from "./suggestion";

export interface Completion extends Suggestion {
  /** The word that is being typed, with its quotes. */
  readonly replaces: Location;
  readonly text: string;
  /** What the typed word is matched against. */
  readonly filter: string;
}

const REACH = 200;

/** Completions, best first. */
export function completionsAt(project: Project, cursor: Cursor): Completion[] {
  const { file, offset } = cursor;
  const sample = sampleAt(project, cursor);
  const suggestions = sample
    ? sampleSuggestions(sample, cursor)
    : firstOf(toolsAt(project, cursor), (tool) =>
        schemaSuggestions(tool, project.contextOf(tool), cursor),
      );

  const text = project.textOf(file);
  const [typed = "", opened] =
    /(?:(?<![^\s,:[{(])(["']))?[\w$.-]*$/.exec(text.slice(Math.max(0, offset - REACH), offset)) ??
    [];
  const [rest = "", hasColon] =
    new RegExp(`^[\\w$.-]*${opened ? `${opened}?` : ""}(?=(\\s*:)?)`).exec(
      text.slice(offset, offset + REACH),
    ) ?? [];
  const replaces = { file, start: offset - typed.length, end: offset + rest.length };
  const isScript = languageOf(file)?.name === "typescript";

  return (suggestions ?? []).map((suggestion) => {
    const { label, kind, literal } = suggestion;
    const quoted = opened === "'" ? `'${label}'` : JSON.stringify(label);
    const word = literal ?? (kind === "key" && isScript && !opened ? label : quoted);
    return {
      ...suggestion,
      replaces,
      text: kind === "key" && !hasColon ? `${word}: ` : word,
      filter: opened ? quoted : label,
    };
  });
}
