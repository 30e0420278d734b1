import type { Sources } from "../edits/sources";
import { editsFor } from "../edits/write";
import { documentsOf } from "../languages/json/documents";
import { parseSpan } from "../languages/json/parse";
import { append, discard, replace, set, type Change, type Draft } from "../model/change";
import type { Edit } from "../model/edit";
import { printJson } from "../model/json";
import { lineBreakOf } from "../model/lines";
import { spanOf, wholeFile } from "../model/span";
import { get, stringOf, stringsOf, type ObjectValue } from "../model/value";
import type { Config } from "./definition";

/** `allow` and `rules` add to what is there. Any other setting takes the place of its old value. */
export type ConfigChange = Partial<Config>;

export function withChange(config: Partial<Config>, change: ConfigChange): Partial<Config> {
  return {
    ...config,
    ...change,
    ...(change.allow && { allow: [...new Set([...(config.allow ?? []), ...change.allow])] }),
    ...(change.rules && { rules: { ...config.rules, ...change.rules } }),
  };
}

/** Edits only the members that a change is about. The file may be empty, but has to parse. */
export function configEdits(
  file: string,
  change: ConfigChange,
  sources: Sources,
): Edit[] | undefined {
  const text = sources.textOf(file);
  if (documentsOf({ file, text }).length === 0) {
    const lead = /(^|\n)$/.test(text) ? "" : "\n";
    const written = `${lead}${JSON.stringify(change, undefined, 2)}\n`;
    const { length } = text;
    return [
      { file, start: length, end: length, text: written.replaceAll("\n", lineBreakOf(text)) },
    ];
  }
  const root = parseSpan(spanOf(wholeFile({ file, text }))).value;
  if (root.kind !== "object") return undefined;
  return editsFor(
    Object.entries(change).flatMap(([name, value]) => changesTo(root, name, value)),
    sources,
  );
}

function changesTo(owner: ObjectValue, name: string, wanted: Draft): Change[] {
  const present = get(owner, name);
  if (!present) return [set(owner, name, wanted)];
  if (present.kind === "array" && Array.isArray(wanted)) {
    const unwanted = present.items.filter(
      (item) => name !== "allow" && !wanted.includes(stringOf(item)),
    );
    return [
      ...unwanted.map((item) => discard(present, item)),
      ...(wanted as string[])
        .filter((word) => !stringsOf(present).includes(word))
        .map((word) => append(present, word)),
    ];
  }
  if (present.kind === "object" && typeof wanted === "object" && wanted !== null)
    return Object.entries(wanted).flatMap(([key, level]) =>
      changesTo(present, key, level as Draft),
    );
  return printJson(present) === JSON.stringify(wanted) ? [] : [replace(present, wanted)];
}
