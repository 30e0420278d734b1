import { basename } from "node:path";
import { surroundingsAmong } from "../frameworks/dependencies";
import { CHECK_A_DUMP } from "../languages/reading";
import { languageOf, LANGUAGES, unsupportedLanguageOf } from "../languages/registry";
import { lowest } from "../model/collections";
import { code, countOf, listOf } from "../model/phrasing";
import { walkFolder } from "../workspace/walk";
import type { Workspace } from "../workspace/workspace";
import { displayPath } from "./terminal";

/** The likeliest reason why a scan found no tool, and what to do about it. */
export function whyNoTools(folders: readonly string[], workspace: Workspace): string {
  const skipsFolder = (_: string, name: string): boolean => name.startsWith(".");
  const files = folders.flatMap((folder) => [...walkFolder(folder, { skipsFolder })]);
  const sources = files.filter((file) => languageOf(file));

  const foreign = Map.groupBy(files, unsupportedLanguageOf);
  const [language, written] =
    lowest(
      [...foreign].filter(([name]) => name && name !== "YAML"),
      ([, all]) => -all.length,
    )[0] ?? [];
  if (
    language &&
    written &&
    written.length > sources.filter((file) => languageOf(file)?.name !== "json").length
  )
    return `The folder has ${countOf(written.length, `${language} file`)}, and that language is not read. ${CHECK_A_DUMP}`;
  const skipped = sources.find(
    (file) =>
      !workspace.covers(file) && languageOf(file)?.mayHoldTools(workspace.texts.glance(file)),
  );
  if (skipped !== undefined)
    return `${displayPath(skipped)} may hold some, but a scan skips test code and what \`.gitignore\` or \`exclude\` lists. Name the file to check it.`;
  for (const file of files) {
    const frameworks = dependenciesIn(file, workspace).filter(
      (name) => surroundingsAmong([name]) === "framework",
    );
    if (frameworks.length > 0)
      return `${displayPath(file)} depends on ${listOf(frameworks.map(code))}, so tools may be declared in a way that Slotlint does not read, or made at run time. ${CHECK_A_DUMP}`;
  }
  return `Nothing in its ${countOf(sources.length, "source file")} declares one in a form that Slotlint reads. ${CHECK_A_DUMP}`;
}

function dependenciesIn(file: string, { texts }: Workspace): string[] {
  const language = LANGUAGES.find(({ manifests }) => manifests.includes(basename(file)));
  return language?.dependenciesIn?.({ file, text: texts.glance(file) }) ?? [];
}
