import { lowest } from "../../model/collections";
import { locate } from "../../model/span";
import { ignoranceOf, nameOf, type Tool } from "../../model/tool";
import type { Reading } from "../reading";

/** A definition and the call that registers it are one tool. */
export function withoutRepeats(reading: Reading): Reading {
  const repeats = new Set<Tool>();
  for (const [name, namesakes] of Map.groupBy(reading.tools, nameOf)) {
    if (name === undefined || namesakes.length < 2) continue;
    for (const same of Map.groupBy(namesakes, (tool) =>
      JSON.stringify(locate(tool.name)),
    ).values()) {
      const [best] = lowest(same, ignoranceOf);
      for (const tool of same) if (tool !== best) repeats.add(tool);
    }
  }
  // An entry of a table is not a second tool, where a call registers that same entry.
  const optionsOf = ({ description, schema }: Tool): string =>
    JSON.stringify([description ?? [], schema].flat().map(locate));
  const registered = new Set(
    reading.tools.some(({ framework }) => !framework)
      ? reading.tools.filter(({ framework }) => framework).map(optionsOf)
      : [],
  );
  for (const tool of registered.size > 0 ? reading.tools : [])
    if (!tool.framework && tool.description && registered.has(optionsOf(tool))) repeats.add(tool);
  const isKept = (tool: Tool): boolean => !repeats.has(tool);
  return repeats.size === 0
    ? reading
    : {
        ...reading,
        tools: reading.tools.filter(isKept),
        lists: reading.lists.map((list) => list.filter(isKept)),
      };
}
