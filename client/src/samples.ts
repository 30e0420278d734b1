import { env, Uri, window, workspace, WorkspaceEdit } from "vscode";
import type { ToolReference } from "../../server/src/lsp/protocol";
import { oneAtATime } from "../../server/src/model/queue";
import { chooseTool, pickTool } from "./choose-tool";
import { goTo, showBeside } from "./editors";
import type { Server } from "./server";

/** Opens a tool's samples. From the palette or the menu, a selected call is added to them. */
export async function validateSampleArgs(
  server: Server,
  given: ToolReference | undefined,
): Promise<void> {
  const editor = window.activeTextEditor;
  const selected = given ? "" : (editor?.document.getText(editor.selection) ?? "");
  // A word that happens to be selected is not meant as a call.
  if (/[{}[\]:]/.test(selected)) return validateText(server, selected, "selection");
  const tool = given ?? (await chooseTool(server));
  if (tool) await openSamples(server, tool);
}

export async function validateClipboard(server: Server): Promise<void> {
  await validateText(server, await env.clipboard.readText(), "clipboard");
}

async function validateText(server: Server, text: string, origin: string): Promise<void> {
  const uri = window.activeTextEditor?.document.uri.toString() ?? "";
  const { tools, hasCalls, trouble } = await server.ask("slotlint/toolsCalled", { uri, text });
  const lead = hasCalls
    ? `A part of the ${origin} is left out.`
    : `The ${origin} cannot be validated.`;
  if (trouble !== undefined) void window.showWarningMessage(`${lead} ${trouble}`);
  if (!hasCalls) return;
  const tool = tools.length > 0 ? await pickTool(tools) : await chooseTool(server);
  if (tool) await openSamples(server, tool, text);
}

/** A double click asks twice. The second time, the starter is there already. */
const openSamples = oneAtATime(async (server: Server, tool: ToolReference, calls?: string) => {
  const plan = await server.ask("slotlint/sampleFile", { tool, calls });
  const uri = plan.exists ? Uri.parse(plan.uri) : Uri.parse(plan.uri).with({ scheme: "untitled" });
  const editor = await showBeside(uri);
  const edits = await server.protocol2CodeConverter.asTextEdits(plan.edits);
  const edit = new WorkspaceEdit();
  edit.set(editor.document.uri, edits);
  await workspace.applyEdit(edit);
  goTo(editor, plan.line);
});
