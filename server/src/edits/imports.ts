import { bindingsIn } from "../languages/python/bindings";
import { headOf, outlineOf } from "../languages/python/outline";
import type { ImportChange } from "../model/change";
import type { Edit } from "../model/edit";
import { lineBreakOf } from "../model/lines";
import { Unwritable } from "./print";
import type { Sources } from "./sources";

/** Joins an import from the same module, or else goes before the first statement that it may precede. */
export function importEdits(
  {
    at: {
      unit: { file },
    },
    module,
    name,
  }: ImportChange,
  sources: Sources,
): Edit[] {
  const text = sources.textOf(file);
  const outline = outlineOf({ file, text });
  const insert = (start: number, inserted: string): Edit[] => [
    { file, start, end: start, text: inserted },
  ];
  const bindings = bindingsIn(outline.module, outline);
  const [taken] = bindings.get(name) ?? [];
  if (taken?.module === module && taken.name === name) return [];
  if (taken) throw new Unwritable();
  const { children } = outline.module;
  const prefix = `from ${module} import `;
  const sibling = children.find((each) => new RegExp(`^${prefix}\\w`).test(headOf(each, text)));
  if (sibling) return insert(sibling.start + prefix.length, `${name}, `);
  const first = children.find((each) => !/^([ru]?["']|from __future__)/i.test(headOf(each, text)));
  return insert(first?.start ?? 0, prefix + name + lineBreakOf(text));
}
