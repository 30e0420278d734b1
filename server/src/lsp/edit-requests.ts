import { basename } from "node:path";
import { ErrorCodes, ResponseError, type CodeAction } from "vscode-languageserver";
import { planConfigChange, type FilePlan } from "../workspace/configure";
import { planSamples } from "../workspace/sample-files";
import { COMMANDS, FINISH_EDIT, type EditRequest, type Finish } from "./protocol";
import { toolOf } from "./references";
import type { Session } from "./session";

function planOf(request: EditRequest, session: Session): FilePlan {
  const { workspace } = session;
  return "tool" in request
    ? planSamples(workspace, toolOf(request.tool, session), [{ args: request.args }])
    : planConfigChange(workspace, session.fileOf(request.uri), request.change);
}

/** What a code action does to make a request. A client that takes no edit from the server gets it beforehand. */
export function effectOfRequest(
  request: EditRequest,
  session: Session,
): Partial<CodeAction> | undefined {
  const { exists, edits } = planOf(request, session);
  if (!edits || (!exists && !session.can.createsFiles)) return undefined;
  return session.can.appliesEdits
    ? { command: { title: "", command: COMMANDS.editElsewhere, arguments: [request] } }
    : { edit: session.workspaceEdit(edits, !exists) };
}

export async function carryOut(request: EditRequest, session: Session): Promise<void> {
  const { connection, workspace, isOwnClient } = session;
  const { file, exists, edits, line } = planOf(request, session);
  const failure = (reason: string): ResponseError =>
    new ResponseError(ErrorCodes.InvalidRequest, `${basename(file)} is not changed: ${reason}.`);
  if (!edits) throw failure("it has a mistake, which has to be corrected first");
  // Saving must not save the user's own changes too.
  const finish: Finish = { uri: session.uriOf(file), save: !workspace.texts.isUnsaved(file), line };
  const { applied, failureReason } =
    edits.length > 0
      ? await connection.workspace.applyEdit(session.workspaceEdit(edits, !exists))
      : { applied: true };
  if (!applied) throw failure(failureReason ?? "the editor refused the edit");
  if (isOwnClient) await connection.sendRequest(FINISH_EDIT, finish);
}
