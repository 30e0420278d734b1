import { basename } from "node:path";
import { lineNumberAt } from "../../model/lines";
import { locate, type Span } from "../../model/span";
import type { ToolTree } from "../../validators/tool-tree";
import { plain, sentence } from "../markdown";
import type { Project } from "../project";

/** A link such as `catalogue.rs:12`. */
export function linkTo(at: Span, project: Project): string {
  const place = locate(at);
  const label = `${basename(place.file)}:${lineNumberAt(project.textOf(place.file), place.start)}`;
  return `[${plain(label)}](${project.addressOf(place).replaceAll("(", "%28").replaceAll(")", "%29")})`;
}

/** Each of a tool's validators, and why it is taken to run. */
export function validatorNotes({ validators }: ToolTree, project: Project): string[] {
  return validators.map(({ name, title, evidence: { words, at } }) => {
    const label = name === "none" || name === "unknown" ? name : title;
    return `Validator: **${label}**, because ${sentence(words)}${at ? ` (${linkTo(at, project)})` : ""}.`;
  });
}
