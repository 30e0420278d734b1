import nodeModule from "node:module";
import {
  CodeActionKind,
  createConnection,
  DocumentDiagnosticReportKind,
  ProposedFeatures,
  TextDocumentSyncKind,
  type ConnectionOptions,
  type ExecuteCommandParams,
  type ServerCapabilities,
} from "vscode-languageserver/node";
import { version } from "../../../package.json";
import { definitionAt } from "../features/definition";
import { hoverAt } from "../features/hover";
import { oneAtATime } from "../model/queue";
import { isSampleFile } from "../samples/items";
import { abilitiesOf, markup } from "./abilities";
import { codeActions, FIX_ALL } from "./code-actions";
import { completionItems } from "./completion";
import { diagnosticsOf } from "./diagnostics";
import { carryOut } from "./edit-requests";
import { lensesOf } from "./lenses";
import { COMMANDS, type EditRequest } from "./protocol";
import { requestHandlers } from "./requests";
import { Session } from "./session";
import { documentSymbols, workspaceSymbols } from "./symbols";
import { Sync } from "./sync";

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  hoverProvider: true,
  definitionProvider: true,
  completionProvider: { triggerCharacters: ['"'] },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL] },
  codeLensProvider: {},
  executeCommandProvider: { commands: [COMMANDS.editElsewhere] },
  documentSymbolProvider: { label: "Tools" },
  workspaceSymbolProvider: true,
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

const CACHE_AFTER_MILLISECONDS = 5000;

const PULLED = { identifier: "slotlint", interFileDependencies: true, workspaceDiagnostics: false };

/** While a parser loads, messages wait in their order, so that no answer lacks a file's tools. */
const options: ConnectionOptions = {
  messageStrategy: {
    handleMessage(message, next) {
      const { loading } = workspace.index;
      return loading ? loading.then(() => next(message)) : next(message);
    },
  },
};

const connection = process.argv.includes("--node-ipc")
  ? createConnection(ProposedFeatures.all, options)
  : createConnection(ProposedFeatures.all, process.stdin, process.stdout, options);
const session = new Session(connection);
const sync = new Sync(session);
const { workspace } = session;

connection.onInitialize((params) => {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- some clients send nothing newer
  const folders = params.workspaceFolders?.map(({ uri }) => uri) ?? [params.rootUri ?? []].flat();
  workspace.roots = folders.map((uri) => session.fileOf(uri));
  session.can = abilitiesOf(params.capabilities);
  session.isOwnClient =
    (params.initializationOptions as { extension?: boolean } | undefined)?.extension === true;
  const capabilities = {
    ...CAPABILITIES,
    diagnosticProvider: session.can.pullsDiagnostics ? PULLED : undefined,
    codeActionProvider: session.can.codeActions ? CAPABILITIES.codeActionProvider : undefined,
  };
  return { capabilities, serverInfo: { name: "slotlint", version } };
});

connection.onInitialized(() => {
  sync.start();
  // Node writes its compile cache on a clean exit, which an editor does not always allow.
  setTimeout(
    () => (nodeModule as { flushCompileCache?: () => void }).flushCompileCache?.(),
    CACHE_AFTER_MILLISECONDS,
  ).unref();
});

connection.languages.diagnostics.on(async ({ textDocument }) => {
  const file = session.fileOf(textDocument.uri);
  // A sample's tool may be anywhere, so its answer waits for the scan.
  if (isSampleFile(file)) await sync.indexed();
  else if (!session.hasSettings) await sync.configured;
  return { kind: DocumentDiagnosticReportKind.Full, items: diagnosticsOf(session, file) };
});

connection.onHover((params) => {
  const hover = hoverAt(workspace, session.cursorOf(params));
  return (
    hover && {
      contents: markup(hover.markdown, session.can.markdownHovers),
      range: session.positions().range(hover),
    }
  );
});

connection.onDefinition((params) => {
  const target = definitionAt(workspace, session.cursorOf(params));
  return target && session.location(target);
});

connection.onCompletion((params) => completionItems(session, params));
connection.onCodeAction((params) => codeActions(session, params));
connection.onExecuteCommand(
  oneAtATime(({ arguments: given }: ExecuteCommandParams) =>
    carryOut(given?.[0] as EditRequest, session),
  ),
);
connection.onCodeLens(({ textDocument }) => lensesOf(session, textDocument.uri));
connection.onDocumentSymbol(({ textDocument }) => documentSymbols(session, textDocument.uri));
connection.onWorkspaceSymbol(({ query }) => workspaceSymbols(session, query));

for (const [method, handler] of Object.entries(requestHandlers(session, sync))) {
  connection.onRequest(method, handler as (params: unknown) => unknown);
}

process.on("unhandledRejection", (error) => {
  session.logFailure("the background", error);
});

connection.listen();
