import {
  Selection,
  TextEditorRevealType,
  Uri,
  ViewColumn,
  window,
  workspace,
  type TextEditor,
} from "vscode";
import type { Finish } from "../../server/src/lsp/protocol";

/** Beside the source, or where it is showing already. */
export async function showBeside(uri: Uri, preserveFocus = false): Promise<TextEditor> {
  const document = await workspace.openTextDocument(uri);
  const visible = window.visibleTextEditors.find((editor) => editor.document === document);
  return window.showTextDocument(document, {
    viewColumn: visible?.viewColumn ?? ViewColumn.Beside,
    preserveFocus,
    preview: false,
  });
}

/** Saves a file that one of our edits has changed, so that the command line sees it too. */
export async function finishEdit({ uri: address, save, line }: Finish): Promise<void> {
  const uri = Uri.parse(address);
  const document = await workspace.openTextDocument(uri);
  const name = workspace.asRelativePath(uri);
  if (save && !document.isUntitled && !(await document.save()) && document.isDirty) {
    await showBeside(uri);
    return void window.showErrorMessage(
      `Slotlint changed ${name} in the editor, but it could not be saved.`,
    );
  }
  const unsaved = save ? "" : ", and left it unsaved with your own changes";
  if (line === undefined) window.setStatusBarMessage(`Slotlint updated ${name}${unsaved}`, 5000);
  else goTo(await showBeside(uri), line);
}

export function goTo(editor: TextEditor, line: number): void {
  editor.selection = new Selection(line, 0, line, 0);
  editor.revealRange(editor.selection, TextEditorRevealType.AtTop);
}
