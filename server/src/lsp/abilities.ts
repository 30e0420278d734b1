import {
  MarkupKind,
  type ClientCapabilities,
  type MarkupContent,
} from "vscode-languageserver/node";
import { withoutMarkup } from "../features/markdown";

/** What a client has said that it understands. Nothing else is sent to it. */
export type Abilities = Readonly<Record<keyof ReturnType<typeof abilitiesOf>, boolean | undefined>>;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- `Abilities` is made from it
export function abilitiesOf({
  textDocument = {},
  workspace = {},
  window = {},
}: ClientCapabilities) {
  const { publishDiagnostics, diagnostic, hover, completion, codeAction, documentSymbol } =
    textDocument;
  const { workspaceEdit, didChangeWatchedFiles } = workspace;
  const details = { ...publishDiagnostics, ...diagnostic };
  return {
    // A client that cannot be told to ask again would keep stale diagnostics.
    pullsDiagnostics: diagnostic !== undefined && workspace.diagnostics?.refreshSupport,
    diagnosticTags: details.tagSupport !== undefined,
    relatedInformation: details.relatedInformation,
    ruleLinks: details.codeDescriptionSupport,
    markdownHovers: hover?.contentFormat?.includes(MarkupKind.Markdown),
    markdownCompletions: completion?.completionItem?.documentationFormat?.includes(
      MarkupKind.Markdown,
    ),
    labelDetails: completion?.completionItem?.labelDetailsSupport,
    codeActions: codeAction?.codeActionLiteralSupport !== undefined,
    preferredActions: codeAction?.isPreferredSupport,
    nestedSymbols: documentSymbol?.hierarchicalDocumentSymbolSupport,
    appliesEdits: workspace.applyEdit,
    createsFiles: workspaceEdit?.resourceOperations?.includes("create"),
    refreshesLenses: workspace.codeLens?.refreshSupport,
    watchesFiles: didChangeWatchedFiles?.dynamicRegistration,
    watchesElsewhere: didChangeWatchedFiles?.relativePatternSupport,
    announcesSettings: workspace.didChangeConfiguration?.dynamicRegistration,
    givesSettings: workspace.configuration,
    announcesFolders: workspace.workspaceFolders,
    showsProgress: window.workDoneProgress,
  };
}

export function markup(markdown: string, isUnderstood: boolean | undefined): MarkupContent {
  return isUnderstood
    ? { kind: MarkupKind.Markdown, value: markdown }
    : { kind: MarkupKind.PlainText, value: withoutMarkup(markdown) };
}
