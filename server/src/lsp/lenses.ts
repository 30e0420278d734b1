import type { CodeLens } from "vscode-languageserver";
import { verdictOf } from "../features/verdict";
import { LIMITS } from "../model/limits";
import { locate } from "../model/span";
import { COMMANDS, type ToolReference } from "./protocol";
import { toItems } from "./references";
import type { Session } from "./session";

export function lensesOf(session: Session, uri: string): CodeLens[] {
  const { workspace } = session;
  const file = session.fileOf(uri);
  const positions = session.positions();
  const lens = (line: number, title: string, command = "", ...args: unknown[]): CodeLens => ({
    range: { start: { line, character: 0 }, end: { line, character: 0 } },
    command: { title, command, arguments: args },
  });

  const tools = workspace.toolsIn(file);
  if (
    tools.length === 0 &&
    /\.schema\.jsonc?$/.test(file) &&
    workspace.index.dependantsOf(file).length === 0
  ) {
    return [lens(0, "Check as a tool schema", COMMANDS.checkAsSchema, uri)];
  }
  const aboveTools = toItems(tools, session).flatMap(
    ({ name, line, anchor, coverage, validators }, index) => {
      const reference: ToolReference = { uri, name, line, anchor };
      const count = lens(
        line,
        `${coverage} · validator: ${validators.join(", ")}`,
        COMMANDS.showSchema,
        reference,
      );
      return tools[index]?.schema.kind === "unknown"
        ? [count]
        : [lens(line, "Validate sample args", COMMANDS.validate, reference), count];
    },
  );
  const aboveSamples = workspace
    .samplesIn(file)
    .slice(0, LIMITS.findingsShown)
    .flatMap((sample) => {
      const verdict = verdictOf(sample);
      return verdict === undefined
        ? []
        : [lens(positions.range(locate(sample.item)).start.line, verdict)];
    });
  return [...aboveTools, ...aboveSamples];
}
