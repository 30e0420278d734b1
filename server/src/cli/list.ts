import { summarise, validatorNamesOf, whyNotFollowed } from "../features/summaries";
import { printJson } from "../model/json";
import { countOf } from "../model/phrasing";
import { nameOf, type Tool } from "../model/tool";
import { stringOf } from "../model/value";
import { isFullyRead } from "../schema/known-part";
import type { CheckContext } from "../validators/context";
import { Positions } from "../workspace/positions";
import { openPaths } from "./inputs";
import { noteProblems } from "./problems";
import { placeOf, type Place } from "./records";
import { EXIT, print, printable } from "./terminal";

export async function list(
  paths: string[],
  { format }: { format: "text" | "json" },
): Promise<number> {
  const workspace = await openPaths(paths);
  const positions = new Positions((file) => workspace.textOf(file));
  const files = workspace.index.files().sort();
  const rows = files
    .flatMap((file) => workspace.toolsIn(file))
    .map((tool) => ({ tool, place: placeOf(tool.declaration, positions) }));
  if (format === "json") {
    print([
      '{"tools": [',
      ...rows.map(
        (row, index) =>
          toJsonLine(row.tool, row.place, workspace.contextOf(row.tool)) +
          (index < rows.length - 1 ? "," : ""),
      ),
      "]}",
    ]);
  } else {
    const lines = rows.map(({ tool, place }) => {
      const { name, coverage, validators } = summarise(tool, workspace.contextOf(tool));
      const why = whyNotFollowed(tool);
      return printable(
        `${place.file}:${place.line}: ${name} (${coverage}; validator: ${validators.join(", ")}${why ? `; handler not followed: ${why}` : ""})`,
      );
    });
    print([...lines, countOf(rows.length, "tool")]);
  }
  return noteProblems(workspace) ? EXIT.findings : EXIT.clean;
}

/** The schema is printed apart, because `JSON.stringify` would turn `1.0` into `1`. */
function toJsonLine(tool: Tool, { file, line }: Place, context: CheckContext): string {
  const head = JSON.stringify({
    name: nameOf(tool) ?? null,
    description: stringOf(tool.description) ?? null,
    file,
    line,
    complete: isFullyRead(tool),
    validators: validatorNamesOf(tool, context),
    framework: tool.framework?.name ?? null,
    handlerNotFollowed: whyNotFollowed(tool),
  });
  return `  ${head.slice(0, -1)},"schema":${printJson(tool.schema)}}`;
}
