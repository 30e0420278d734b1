import { locate } from "../model/span";
import { fileOf, ignoranceOf, type Tool } from "../model/tool";
import type { ToolIndex } from "./tool-index";

function namePlaceOf({ name }: Tool): string {
  const { file, start } = locate(name);
  return `${start} ${file}`;
}

/**
 * A file's tools, less those that another file has too. A definition and the call that registers it
 * are one tool, known by sharing the text of its name. The reading that knows more is kept.
 */
export function withoutTwins(
  file: string,
  tools: readonly Tool[],
  index: ToolIndex,
): readonly Tool[] {
  const borrowsName = (tool: Tool): boolean => tool.name.unit.file !== fileOf(tool);
  const registrations = index
    .dependantsOf(file)
    .flatMap(({ reading }) => reading.tools.filter(borrowsName));
  const definitions = [
    ...new Set(tools.filter(borrowsName).map(({ name }) => name.unit.file)),
  ].flatMap(
    (lender) => index.entry(lender)?.reading.tools.filter((tool) => !borrowsName(tool)) ?? [],
  );
  if (registrations.length + definitions.length === 0) return tools;
  const [later, earlier] = [registrations, definitions].map((each) =>
    Map.groupBy(each, namePlaceOf),
  );
  return tools.filter((tool) =>
    borrowsName(tool)
      ? !earlier?.get(namePlaceOf(tool))?.some((twin) => ignoranceOf(twin) <= ignoranceOf(tool))
      : !later?.get(namePlaceOf(tool))?.some((twin) => ignoranceOf(twin) < ignoranceOf(tool)),
  );
}
