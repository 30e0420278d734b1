import { statSync } from "node:fs";
import { basename, sep } from "node:path";
import {
  DidChangeConfigurationNotification,
  DidChangeWatchedFilesNotification,
  FileChangeType,
  type FileEvent,
} from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { languageOf, type Language } from "../languages/languages";
import { isSampleFile } from "../samples/calls";
import { isConfigFile } from "../workspace/configs";
import { isWithin, relativePath } from "../workspace/paths";
import { tuneFor } from "../workspace/tuning";
import { isNeverScanned } from "../workspace/walk";
import { Indexer } from "./indexer";
import { Refresh } from "./refresh";
import type { Session } from "./session";
import { editorSettings } from "./settings";

const LARGE_TEXT = 500_000;

function languageOfDocument({ languageId }: TextDocument): Language {
  if (languageId === "rust") return "rust";
  return /^(type|java)script/.test(languageId) ? "typescript" : "json";
}

/** Keeps the workspace the same as the client's: its documents, its files and its settings. */
export class Sync {
  readonly refresh: Refresh;
  private readonly indexer: Indexer;
  private ready: Promise<void> = Promise.resolve();

  constructor(private readonly session: Session) {
    const { connection, documents } = session;
    this.refresh = new Refresh(session);
    this.indexer = new Indexer(session, this.refresh);
    documents.onDidChangeContent(({ document }) => {
      this.edited(document);
    });
    documents.onDidClose(({ document }) => {
      this.closed(document);
    });
    documents.listen(connection);
    connection.onDidChangeWatchedFiles(({ changes }) => {
      this.changedOnDisk(changes);
    });
    connection.onDidChangeConfiguration(({ settings }) => {
      void this.loadSettings((settings as { slotlint?: unknown } | null)?.slotlint);
    });
  }

  start(): void {
    const { connection, capabilities, workspace } = this.session;
    if (capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      // A folder that is moved or deleted is reported as itself, so every path has to be watched.
      void connection.client.register(DidChangeWatchedFilesNotification.type, {
        watchers: [{ globPattern: "**/*" }],
      });
    }
    if (capabilities.workspace?.didChangeConfiguration?.dynamicRegistration) {
      void connection.client.register(DidChangeConfigurationNotification.type, {
        section: "slotlint",
      });
    }
    if (capabilities.workspace?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        const gone = removed.map(({ uri }) => this.session.fileOf(uri));
        for (const root of gone) workspace.forgetFolder(root);
        workspace.roots = [
          ...workspace.roots.filter((root) => !gone.includes(root)),
          ...added.map(({ uri }) => this.session.fileOf(uri)),
        ];
        void this.loadSettings();
      });
    }
    this.session.isIndexing = true;
    this.ready = this.loadSettings();
  }

  /** Settles when the workspace's tools are all known. */
  async indexed(): Promise<void> {
    await this.ready;
    await this.indexer.done;
  }

  private edited(document: TextDocument): void {
    const { session } = this;
    const { workspace } = session;
    const file = session.fileOf(document.uri);
    if (session.open.has(file)) tuneFor("typing");
    if (document.getText().length > LARGE_TEXT) tuneFor("large file");
    session.open.set(file, document);
    const borrowedBefore = workspace.index.lastBorrowedBy(file);
    const dependants = workspace.open(file, document.getText(), languageOfDocument(document));
    if (isConfigFile(file)) this.refresh.everything();
    const samples = [...session.open.keys()].filter(isSampleFile);
    // A sample changes only hovers elsewhere, and those are asked for afresh.
    this.refresh.edited(
      file,
      isSampleFile(file) ? [] : [...dependants, ...borrowedBefore, ...samples],
    );
  }

  private closed(document: TextDocument): void {
    const { session } = this;
    const file = session.fileOf(document.uri);
    this.refresh.closed(document.uri);
    // Saving an unsaved document opens its file before it closes the original.
    const twin = session.documents
      .all()
      .find(({ uri }) => uri !== document.uri && session.fileOf(uri) === file);
    if (twin) {
      this.edited(twin);
      return;
    }
    session.open.delete(file);
    session.workspace.close(file);
    this.refresh.everything();
  }

  private changedOnDisk(events: readonly FileEvent[]): void {
    const { workspace } = this.session;
    let [changed, rescan] = [false, false];
    for (const { uri, type } of events) {
      const path = this.session.fileOf(uri);
      const root = workspace.roots.find((each) => isWithin(each, path));
      if (root !== undefined && isNeverScanned(relativePath(root, path))) continue;
      const below =
        type === FileChangeType.Deleted
          ? workspace.texts.keptFiles().filter((file) => file.startsWith(path + sep))
          : [];
      const isNewFolder =
        type === FileChangeType.Created && statSync(path, { throwIfNoEntry: false })?.isDirectory();
      rescan ||= isNewFolder === true || isConfigFile(path) || basename(path) === ".gitignore";
      for (const file of new Set([path, ...below])) {
        const dependants = workspace.changedOnDisk(file);
        changed ||= dependants.length > 0 || languageOf(file) !== undefined;
      }
    }
    if (rescan) this.indexer.start();
    if (changed) this.refresh.everything();
  }

  private async loadSettings(pushed?: unknown): Promise<void> {
    const { workspace } = this.session;
    workspace.configs.setEditorSettings(await editorSettings(this.session, pushed));
    workspace.configurationChanged();
    this.refresh.everything();
    this.indexer.start();
  }
}
