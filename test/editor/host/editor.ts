import { setTimeout as sleep } from "node:timers/promises";
import { commands, languages, Range, Uri, window, workspace, WorkspaceEdit } from "vscode";

export const run = (command, ...args) => commands.executeCommand(command, ...args);

export const uriOf = (name) => Uri.joinPath(workspace.workspaceFolders[0].uri, name);

export const show = async (name) =>
  (await window.showTextDocument(uriOf(name), { preview: false })).document;

/** Retries until the check passes, since the editor gives no signal for most things. */
export async function eventually(check) {
  const deadline = Date.now() + 15_000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

export const diagnostics = (document) =>
  languages.getDiagnostics(document.uri).filter(({ source }) => source === "slotlint");

export const brief = (document) =>
  diagnostics(document).map(({ code, range }) => `${code.value} ${document.getText(range)}`);

export function rangeOf(document, text) {
  const start = document.getText().indexOf(text);
  if (start < 0) throw new Error(`${text} is not in ${document.uri.path}`);
  return new Range(document.positionAt(start), document.positionAt(start + text.length));
}

export async function retype(document, from, to) {
  const edit = new WorkspaceEdit();
  edit.replace(document.uri, rangeOf(document, from), to);
  await workspace.applyEdit(edit);
}

export async function hoverOn(document, text) {
  const hovers = await run(
    "vscode.executeHoverProvider",
    document.uri,
    rangeOf(document, text).start.translate(0, 1),
  );
  return hovers
    .flatMap(({ contents }) => contents.map(({ value }) => value))
    .join("\n")
    .replaceAll("\\", "");
}

export const lenses = async (document) =>
  (await run("vscode.executeCodeLensProvider", document.uri)).map(({ command }) => command);

export const fixesFor = (document, range) =>
  run("vscode.executeCodeActionProvider", document.uri, range, "quickfix");

export async function apply({ edit, command }) {
  if (edit) await workspace.applyEdit(edit);
  if (command) await run(command.command, ...command.arguments);
}

export async function closeAll() {
  while (window.tabGroups.all.some(({ tabs }) => tabs.length > 0)) {
    await run("workbench.action.revertAndCloseActiveEditor");
  }
}
