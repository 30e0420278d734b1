import { editMembers } from "../edits/members";
import { styleOf } from "../edits/style";
import { documentsOf, isJsonLines } from "../languages/json/documents";
import { jsonStructure } from "../languages/json/language";
import { parseSpan } from "../languages/json/parse";
import type { Edit } from "../model/edit";
import { printJson } from "../model/json";
import { lineBreakOf } from "../model/lines";
import { locate, spanOf, wholeFile, type SourceFile } from "../model/span";

function parse(source: SourceFile): ReturnType<typeof parseSpan> {
  return parseSpan(spanOf(wholeFile(source)));
}

/** Adds calls, given as JSONC text, to a sample file of any layout. Undefined if it does not parse. */
export function appendCalls(source: SourceFile, calls: readonly string[]): Edit[] | undefined {
  const { file, text } = source;
  const newline = lineBreakOf(text);
  const insert = (start: number, added: string): Edit => ({ file, start, end: start, text: added });
  const plain = (call: string, step = ""): string =>
    printJson(parse({ file, text: call }).value, step);
  const lead = text === "" || /[\r\n]$/.test(text) ? "" : newline;
  if (isJsonLines(source)) {
    return [insert(text.length, lead + calls.map((call) => plain(call) + newline).join(""))];
  }

  const style = styleOf(text, "json", "", false);
  const added = calls.map(
    (call) => (indent: string) =>
      (file.endsWith(".jsonc") ? call : plain(call, "  ")).replaceAll("\n", newline + indent),
  );
  const items = added.map((print) => newline + style.step + print(style.step)).join(",");
  if (documentsOf(source).length === 0)
    return [insert(text.length, `${lead}[${items}${newline}]${newline}`)];

  const { value, problem } = parse(source);
  if (problem) return undefined;
  if (value.kind !== "array")
    return [insert(value.start, `[${newline}`), insert(value.end, `,${items}${newline}]`)];
  const members = value.items.map(locate);
  const sources = { textOf: () => text, structureOf: () => jsonStructure(source) };
  return editMembers(
    sources,
    { container: locate(value), members, removed: new Set(), added },
    style,
  );
}
