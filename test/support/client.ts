import { spawn } from "node:child_process";
import { pathToFileURL } from "node:url";
import {
  createMessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";

/** What VS Code declares, as far as the server asks. */
export const PULL = {
  textDocument: {
    diagnostic: {},
    publishDiagnostics: {
      relatedInformation: true,
      tagSupport: { valueSet: [1] },
      codeDescriptionSupport: true,
    },
    hover: { contentFormat: ["markdown"] },
    completion: {
      completionItem: { documentationFormat: ["markdown"], labelDetailsSupport: true },
    },
    codeAction: {
      codeActionLiteralSupport: { codeActionKind: { valueSet: [] } },
      isPreferredSupport: true,
    },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
  },
  workspace: {
    diagnostics: { refreshSupport: true },
    workspaceEdit: { documentChanges: true, resourceOperations: ["create"] },
    didChangeWatchedFiles: { dynamicRegistration: true, relativePatternSupport: true },
  },
};

export const uriOf = (path) => pathToFileURL(path).href;

/** A language client over real standard streams, for our server or a peer. */
export async function connect({
  args = ["dist/server.js", "--stdio"],
  node = process.execPath,
  folders = [],
  capabilities = PULL,
  env = process.env,
  cancelsProgress = false,
  answers = {},
} = {}) {
  const child = spawn(node, args, { env, stdio: ["pipe", "pipe", "inherit"] });
  const reader = new StreamMessageReader(child.stdout);
  // Its timer for half a message would outlive a server that is stopped while it writes.
  reader.partialMessageTimeout = 0;
  const connection = createMessageConnection(reader, new StreamMessageWriter(child.stdin));
  const documents = new Map();
  const received = [];
  connection.onNotification((method, params) => void received.push({ method, params }));
  connection.onRequest((method, params) => {
    received.push({ method, params });
    if (cancelsProgress && method === "window/workDoneProgress/create") {
      setImmediate(() => connection.sendNotification("window/workDoneProgress/cancel", params));
    }
    return method === "workspace/applyEdit" ? { applied: true } : answers[method]?.(params);
  });
  connection.listen();
  const workspaceFolders = folders.map((folder) => ({ uri: uriOf(folder), name: folder }));
  await connection.sendRequest("initialize", {
    processId: null,
    rootUri: null,
    capabilities,
    workspaceFolders,
  });
  await connection.sendNotification("initialized", {});

  return {
    pid: child.pid,
    received,
    ask: (method, params): Promise<any> => connection.sendRequest(method, params), // eslint-disable-line @typescript-eslint/no-explicit-any
    tell: (method, params) => connection.sendNotification(method, params),
    open(path, text, languageId = "json") {
      documents.set(path, TextDocument.create(uriOf(path), languageId, 1, text));
      return this.tell("textDocument/didOpen", {
        textDocument: { uri: uriOf(path), languageId, version: 1, text },
      });
    },
    /** The first occurrence of some text, or the first after some other text. */
    rangeOf(path, text, after = "") {
      const document = documents.get(path);
      const start = document.getText().indexOf(text, document.getText().indexOf(after));
      return { start: document.positionAt(start), end: document.positionAt(start + text.length) };
    },
    replace(path, range, text) {
      const document = documents.get(path);
      const contentChanges = [{ range, text }];
      TextDocument.update(document, contentChanges, document.version + 1);
      return this.tell("textDocument/didChange", {
        textDocument: { uri: uriOf(path), version: document.version },
        contentChanges,
      });
    },
    about(method, path, params = {}) {
      return this.ask(`textDocument/${method}`, { textDocument: { uri: uriOf(path) }, ...params });
    },
    async diagnostics(path) {
      return (await this.about("diagnostic", path)).items;
    },
    actions(path, range, only?) {
      return this.about("codeAction", path, { range, context: { diagnostics: [], only } });
    },
    stop() {
      connection.dispose();
      child.kill();
    },
  };
}
