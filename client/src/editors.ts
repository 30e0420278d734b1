import { Uri, ViewColumn, window, workspace, type TextEditor } from "vscode";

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
export async function finishEdit(address: string, show = false): Promise<void> {
  const uri = Uri.parse(address);
  const document = await workspace.openTextDocument(uri);
  if (!document.isUntitled) await document.save();
  if (!show) return;
  const editor = await showBeside(uri);
  editor.revealRange(document.lineAt(document.lineCount - 1).range);
}
