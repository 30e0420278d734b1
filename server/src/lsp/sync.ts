import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import {
  DidChangeConfigurationNotification,
  FileChangeType,
  type FileEvent,
} from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { languageOf, languageWithId } from "../languages/registry";
import { isWithin, relativePath } from "../model/paths";
import { isSampleFile } from "../samples/items";
import { configFilesAbove, isConfigFile } from "../workspace/configs";
import { isNeverScanned } from "../workspace/walk";
import { Indexer } from "./indexer";
import { Refresh } from "./refresh";
import type { Session } from "./session";
import { editorSettings } from "./settings";
import { Watchers } from "./watchers";

/** What a change on disk calls for. */
type Need = "nothing" | "refresh" | "rescan";

const MANIFEST_MILLISECONDS = 3000;

/** Keeps the workspace the same as the client's: its documents, its files and its settings. */
export class Sync {
  readonly refresh: Refresh;
  private readonly indexer: Indexer;
  private readonly watchers: Watchers;
  /** Settles when the client's settings are known. */
  configured: Promise<void> = Promise.resolve();

  constructor(private readonly session: Session) {
    const { connection, documents } = session;
    this.watchers = new Watchers(session);
    this.refresh = new Refresh(session, () => {
      this.watchers.extend();
    });
    this.indexer = new Indexer(session, this.refresh);
    const handling =
      (step: string, handle: (document: TextDocument) => void) =>
      ({ document }: { document: TextDocument }): void => {
        if (session.isFile(document.uri))
          session.guarded(step, () => {
            handle(document);
          });
      };
    documents.onDidOpen(handling("opening a document", this.catchUp.bind(this)));
    documents.onDidSave(handling("saving a document", this.catchUp.bind(this)));
    documents.onDidChangeContent(handling("an edit", this.edited.bind(this)));
    documents.onDidClose(handling("closing a document", this.closed.bind(this)));
    documents.listen(connection);
    connection.onDidChangeWatchedFiles(({ changes }) => {
      this.changedOnDisk(changes);
    });
    connection.onDidChangeConfiguration(({ settings }) => {
      void this.loadSettings((settings as { slotlint?: unknown } | null)?.slotlint);
    });
  }

  start(): void {
    const { connection, can, workspace } = this.session;
    this.watchers.start();
    if (can.announcesSettings) {
      connection.client
        .register(DidChangeConfigurationNotification.type, { section: "slotlint" })
        .catch((error: unknown) => {
          this.session.logFailure("watching the settings", error);
        });
    }
    if (can.announcesFolders) {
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
    setInterval(this.followInstalls.bind(this), MANIFEST_MILLISECONDS).unref();
    this.session.isIndexing = true;
    this.configured = this.loadSettings();
  }

  /** Settles when the workspace's tools are all known. */
  async indexed(): Promise<void> {
    await this.configured;
    await this.indexer.done;
  }

  /** Looks for changes on disk that nobody has announced: all of them, where the client watches nothing. */
  private catchUp({ uri }: TextDocument): void {
    const { workspace, open, hasSettings } = this.session;
    const folders = [this.session.fileOf(uri), ...open.keys()].map((file) => dirname(file));
    const configs = [...new Set(folders)].flatMap(configFilesAbove);
    const isBlind = !this.watchers.isWatching;
    const changed =
      hasSettings &&
      workspace.reread([...new Set(configs), ...(isBlind ? workspace.texts.keptFiles() : [])]);
    if (changed) this.refresh.everything();
    if (changed || (isBlind && hasSettings)) this.indexer.start();
  }

  private edited(document: TextDocument): void {
    const { session } = this;
    const { workspace } = session;
    const file = session.fileOf(document.uri);

    const isNew = !session.open.has(file);
    session.open.set(file, document);
    const borrowedBefore = workspace.index.lastBorrowedBy(file);
    const dependants = workspace.open(
      file,
      document.getText(),
      languageWithId(document.languageId),
    );
    if (workspace.index.languageOf(file).load) workspace.index.entry(file);
    if (isConfigFile(file) && !isNew) this.indexer.start();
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
      .find(
        ({ uri }) => uri !== document.uri && session.isFile(uri) && session.fileOf(uri) === file,
      );
    if (twin) {
      this.edited(twin);
      return;
    }
    session.open.delete(file);
    session.workspace.close(file);
    this.refresh.everything();
  }

  private changedOnDisk(events: readonly FileEvent[]): void {
    const { session } = this;
    const needs = new Set<Need>();
    for (const event of events) {
      session.guarded(`following ${event.uri}`, () => {
        if (session.isFile(event.uri)) needs.add(this.follow(event));
      });
    }
    if (needs.has("rescan")) this.indexer.start();
    if (needs.has("rescan") || needs.has("refresh")) this.refresh.everything();
  }

  private follow({ uri, type }: FileEvent): Need {
    const { workspace } = this.session;
    const path = this.session.fileOf(uri);
    const root = workspace.roots.find((each) => isWithin(each, path));
    if (root !== undefined && isNeverScanned(relativePath(root, path))) return "nothing";
    const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
    // What is gone may have been a folder.
    const isMoved = type !== FileChangeType.Changed && isFolder !== false;
    const dependants = [
      ...workspace.changedOnDisk(path),
      ...(isMoved ? workspace.folderChanged(path) : []),
    ];
    if ((isMoved && isFolder) || isConfigFile(path) || basename(path) === ".gitignore")
      return "rescan";
    const mattered = dependants.length > 0 || workspace.index.interestIn(path);
    return mattered || languageOf(path) ? "refresh" : "nothing";
  }

  /** Editors do not watch `node_modules` or a lock file above the workspace, so these are polled. */
  private followInstalls(): void {
    this.session.guarded("reading the manifests again", () => {
      if (this.session.workspace.rereadManifests().length > 0) this.refresh.everything();
    });
  }

  private async loadSettings(pushed?: unknown): Promise<void> {
    const { workspace } = this.session;
    workspace.configs.setEditorSettings(await editorSettings(this.session, pushed));
    workspace.configurationChanged();
    this.session.hasSettings = true;
    this.refresh.everything();
    this.indexer.start();
  }
}
