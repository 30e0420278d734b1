import {
  CompletionItemKind,
  type CompletionItem,
  type CompletionParams,
} from "vscode-languageserver";
import { completionsAt } from "../features/completion";
import { markup } from "./abilities";
import type { Session } from "./session";

const KINDS = {
  key: CompletionItemKind.Property,
  name: CompletionItemKind.Field,
  value: CompletionItemKind.EnumMember,
};

export function completionItems(session: Session, params: CompletionParams): CompletionItem[] {
  const positions = session.positions();
  return completionsAt(session.workspace, session.cursorOf(params)).map((completion, index) => ({
    label: completion.label,
    labelDetails: session.can.labelDetails ? { description: completion.detail } : undefined,
    detail: completion.detail,
    kind: KINDS[completion.kind],
    documentation:
      completion.documentation && markup(completion.documentation, session.can.markdownCompletions),
    sortText: String(index).padStart(5, "0"),
    filterText: completion.filter,
    textEdit: { range: positions.range(completion.replaces), newText: completion.text },
  }));
}
