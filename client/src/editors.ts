import {
  Selection,
  TextEditorRevealType,
  Uri,
  ViewColumn,
  window,
  workspace,
  type TextEditor,
} from "vscode";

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

/** Saves a file that one of our edits has changed, so that the command line sees it too. With a line, shows it. */
export async function finishEdit(address: string, line?: number): Promise<void> {
  const uri = Uri.parse(address);
  const document = await workspace.openTextDocument(uri);
  if (!document.isUntitled) await document.save();
  if (line === undefined)
    window.setStatusBarMessage(`Slotlint updated ${workspace.asRelativePath(uri)}`, 5000);
  else goTo(await showBeside(uri), line);
}

export function goTo(editor: TextEditor, line: number): void {
  editor.selection = new Selection(line, 0, line, 0);
  editor.revealRange(editor.selection, TextEditorRevealType.AtTop);
}
