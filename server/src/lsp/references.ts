import { ErrorCodes, ResponseError } from "vscode-languageserver/node";
import { anchorsOf, toolAnchoredAt } from "../features/namesakes";
import { summarise, whyNotFollowed, whyUnread } from "../features/summaries";
import { lowest } from "../model/collections";
import { locate } from "../model/span";
import { fileOf, labelOf, type Tool } from "../model/tool";
import type { ToolItem, ToolReference } from "./protocol";
import type { Session } from "./session";

export function toItems(tools: readonly Tool[], session: Session): ToolItem[] {
  const { workspace } = session;
  const positions = session.positions();
  const anchors = new Map<Tool, string | undefined>();
  for (const file of new Set(tools.map(fileOf))) {
    for (const namesakes of Map.groupBy(workspace.toolsIn(file), labelOf).values()) {
      if (namesakes.length < 2) continue;
      anchorsOf(namesakes, workspace).forEach(
        (anchor, index) => namesakes[index] && anchors.set(namesakes[index], anchor),
      );
    }
  }
  return tools.map((tool) => {
    const { name, declaration, anchor, coverage, validators } = summarise(
      tool,
      workspace.contextOf(tool),
    );
    const location = session.location(anchor, positions);
    const { line } = positions.range(declaration).start;
    const unfollowed = whyNotFollowed(tool);
    return {
      uri: location.uri,
      name,
      line,
      anchor: anchors.get(tool),
      location,
      coverage,
      validators,
      hasErrors: session.workspace.findingsOf(tool).some(({ severity }) => severity === "error"),
      unread: whyUnread(tool) ?? (unfollowed && `Its handler was not followed: ${unfollowed}.`),
    };
  });
}

export function toolOf({ uri, name, line, anchor }: ToolReference, session: Session): Tool {
  const { workspace } = session;
  const positions = session.positions();
  const namesakes = workspace.toolsIn(session.fileOf(uri)).filter((tool) => labelOf(tool) === name);
  const distanceOf = ({ declaration }: Tool): number =>
    Math.abs(positions.range(locate(declaration)).start.line - line);
  const tool =
    anchor === undefined
      ? lowest(namesakes, distanceOf)[0]
      : toolAnchoredAt(anchor, namesakes, workspace);
  if (!tool)
    throw new ResponseError(
      ErrorCodes.InvalidParams,
      `The tool ${name} is no longer declared there.`,
    );
  return tool;
}
