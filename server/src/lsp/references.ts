import { ErrorCodes, ResponseError } from "vscode-languageserver";
import { summarise } from "../features/summaries";
import { lowest } from "../model/collections";
import { locate } from "../model/span";
import { labelOf, type Tool } from "../model/tool";
import type { Positions } from "../workspace/positions";
import type { ToolItem, ToolReference } from "./protocol";
import type { Session } from "./session";

export function toItem(tool: Tool, session: Session, positions: Positions): ToolItem {
  const { name, declaration, anchor, coverage } = summarise(tool, session.workspace.hostOf(tool));
  const location = session.location(anchor, positions);
  return {
    uri: location.uri,
    name,
    line: positions.range(declaration).start.line,
    location,
    coverage,
  };
}

export function toolOf({ uri, name, line }: ToolReference, session: Session): Tool {
  const positions = session.positions();
  const namesakes = session.workspace
    .toolsIn(session.fileOf(uri))
    .filter((tool) => labelOf(tool) === name);
  const [tool] = lowest(namesakes, ({ declaration }) =>
    Math.abs(positions.range(locate(declaration)).start.line - line),
  );
  if (!tool)
    throw new ResponseError(
      ErrorCodes.InvalidParams,
      `The tool ${name} is no longer declared in that file.`,
    );
  return tool;
}
