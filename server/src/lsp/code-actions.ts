import { CodeActionKind, type CodeAction, type CodeActionParams } from "vscode-languageserver";
import { actionsFor, type Action } from "../features/actions";
import { locate } from "../model/span";
import { isConfigFile } from "../workspace/configs";
import { fixAll } from "../workspace/fix-all";
import { shownIn, toDiagnostic } from "./diagnostics";
import { effectOfRequest } from "./edit-requests";
import { toItems } from "./references";
import type { Session } from "./session";

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.slotlint`;

/** A large selection can hold thousands of findings, and a menu cannot. */
const MOST_FINDINGS = 25;

export function codeActions(
  session: Session,
  { textDocument, range, context }: CodeActionParams,
): CodeAction[] {
  const { workspace } = session;
  if (!session.can.codeActions) return [];
  const { file, offset: start } = session.cursorOf({ textDocument, position: range.start });
  const { offset: end } = session.cursorOf({ textDocument, position: range.end });
  const wants = (kind: string): boolean =>
    context.only?.some((each) => `${kind}.`.startsWith(`${each}.`)) ?? kind !== FIX_ALL;
  const positions = session.positions();

  const touched = wants(CodeActionKind.QuickFix)
    ? shownIn(session, file).filter(({ at }) => locate(at).start <= end && start <= locate(at).end)
    : [];
  const innermost = touched.sort((a, b) => a.at.end - a.at.start - (b.at.end - b.at.start));
  const quickFixes = innermost.slice(0, MOST_FINDINGS).flatMap((shown) => {
    const { finding } = shown;
    const over = finding.tool?.declaration.unit.file ?? file;
    const diagnostics = [toDiagnostic(shown, session, positions)];
    return actionsFor(finding, workspace.configs.of(over).context, workspace).flatMap((action) => {
      const effect = effectOf(action, finding.category === "sample" ? file : over, session);
      const fix = { title: action.title, kind: CodeActionKind.QuickFix, diagnostics, ...effect };
      return effect ? [{ fix, isLast: action.kind === "edit" && action.drops === true }] : [];
    });
  });
  const distinct = new Map(
    quickFixes
      .sort((a, b) => Number(a.isLast) - Number(b.isLast))
      .map(({ fix }) => [JSON.stringify([fix.title, fix.edit, fix.command]), fix]),
  );
  return [...distinct.values(), ...(wants(FIX_ALL) ? fixEverything(session, file) : [])];
}

function effectOf(action: Action, over: string, session: Session): Partial<CodeAction> | undefined {
  if (action.kind === "edit") {
    const files = action.edits.map(({ file }) => file);
    // A closed file may have changed on disk since the finding was made.
    if (session.workspace.reread(files)) return undefined;
    const isPreferred = session.can.preferredActions ? action.preferred : undefined;
    return { edit: session.workspaceEdit(action.edits), isPreferred };
  }
  if (action.kind === "configure")
    return effectOfRequest({ uri: session.uriOf(over), change: action.change }, session);
  const [item] = toItems([action.tool], session);
  if (!item) return undefined;
  const { uri, name, line, anchor } = item;
  return effectOfRequest({ tool: { uri, name, line, anchor }, args: action.args }, session);
}

function fixEverything(session: Session, file: string): CodeAction[] {
  const { workspace } = session;
  const original = session.open.get(file)?.getText();
  if (original === undefined) return [];
  // This runs on each save, and most files have nothing to fix.
  if (
    isConfigFile(file) ||
    !workspace.findingsIn(file).some(({ fixes }) => fixes?.().some(({ safe }) => safe))
  )
    return [];
  const draft = workspace.draftOf(file);
  if (fixAll(draft, file).count === 0) return [];
  const fixed = draft.textOf(file);
  // The workspace has a space where the client may have sent a byte-order mark.
  const start = original.startsWith("\uFEFF") ? 1 : 0;
  const edit = { file, start, end: original.length, text: fixed.slice(start) };
  return [
    { title: "Apply every safe Slotlint fix", kind: FIX_ALL, edit: session.workspaceEdit([edit]) },
  ];
}
