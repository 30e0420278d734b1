import { code, listOf } from "../../model/phrasing";
import { nameOf, type Tool } from "../../model/tool";
import { targetsOf } from "../../targets/registry";
import type { ToolRule } from "../rule";

const tools = (second: string): string => `[
  { "name": "search", "inputSchema": { "type": "object", "properties": {} } },
  { "name": "${second}", "inputSchema": { "type": "object", "properties": {} } }
]`;

export const repeatedName: ToolRule = {
  name: "repeated-name",
  category: "target",
  severity: "error",
  summary: "Two tools in one list have the same name.",
  explanation:
    "A call names its tool and nothing else, so one of the two can never be called. That is a warning, unless a target refuses the whole request for it.",
  examples: [{ form: "json", bad: tools("search"), good: tools("fetch") }],
  check: () => [],
  checkList(list, { settings }) {
    const firsts = new Map<string, Tool>();
    return list.flatMap((tool) => {
      const name = nameOf(tool);
      const first = name === undefined ? undefined : firsts.get(name);
      if (name !== undefined && !first) firsts.set(name, tool);
      if (!first) return [];
      const shared = targetsOf(tool, settings).filter((target) =>
        targetsOf(first, settings).includes(target),
      );
      if (shared.length === 0) return [];
      const refusers = shared
        .filter((target) => target.refusesRepeatedNames)
        .map(({ title }) => title);
      return {
        tool,
        at: tool.name,
        atMost: refusers.length > 0 ? undefined : "warning",
        message: `An earlier tool in this list is also named ${code(name ?? "")}, so ${refusers.length > 0 ? `${listOf(refusers)} refuses the request` : "a call cannot tell them apart"}.`,
        targets: shared.map((target) => target.name),
        related: [{ at: first.name, message: "The first one is here." }],
      };
    });
  },
};
