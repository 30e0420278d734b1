import { isAbsolute, join } from "node:path";
import {
  TextDocuments,
  type Connection,
  type Location as ProtocolLocation,
  type TextDocumentPositionParams,
  type TextEdit,
  type WorkspaceEdit,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import type { Cursor } from "../features/project";
import type { Edit } from "../model/edit";
import { describeFailure } from "../model/finding";
import type { Location } from "../model/span";
import { pathOnDisk } from "../workspace/disk";
import { Positions } from "../workspace/positions";
import { Workspace } from "../workspace/workspace";
import { abilitiesOf, type Abilities } from "./abilities";

/** One client's state, and the translation between its addresses and the workspace's. */
export class Session {
  readonly workspace: Workspace;
  readonly documents = new TextDocuments(TextDocument);
  /** By path. An unsaved document with a proposed path stands for that file. */
  readonly open = new Map<string, TextDocument>();
  private readonly files = new Map<string, string>();
  can: Abilities = abilitiesOf({});
  /** Our own extension, which has the commands that lenses and actions refer to. */
  isOwnClient = false;
  isIndexing = false;

  /** Until then, a finding could be one that the user has turned off. */
  hasSettings = false;

  constructor(readonly connection: Connection) {
    this.workspace = new Workspace(this.logFailure.bind(this));
  }

  logFailure(step: string, error: unknown): void {
    this.connection.console.error(describeFailure(step, error));
  }

  /** For work that no request is waiting on, where a failure would end the server. */
  guarded(step: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.logFailure(step, error);
    }
  }

  /** Another scheme, such as `git:`, shows some other version of a file, which is none of ours. */
  isFile(uri: string): boolean {
    return /^(file|untitled):/i.test(uri);
  }

  /** An unsaved document with no path belongs at the top of the workspace. */
  fileOf(uri: string): string {
    const home = this.workspace.roots[0] ?? process.cwd();
    if (!this.isFile(uri)) return join(home, encodeURIComponent(uri));
    const path = URI.parse(uri).fsPath;
    // An open document keeps the name that it was opened under, whatever happens on disk.
    const file = this.files.get(uri) ?? pathOnDisk(isAbsolute(path) ? path : join(home, path));
    if (this.documents.get(uri)) this.files.set(uri, file);
    else this.files.delete(uri);
    return file;
  }

  uriOf(file: string): string {
    return this.open.get(file)?.uri ?? URI.file(file).toString();
  }

  cursorOf({ textDocument: { uri }, position }: TextDocumentPositionParams): Cursor {
    const file = this.fileOf(uri);
    const document =
      this.documents.get(uri) ?? TextDocument.create(uri, "", 0, this.workspace.textOf(file));
    return { file, offset: document.offsetAt(position) };
  }

  positions(): Positions {
    return new Positions(
      (file) => this.workspace.textOf(file),
      (file) => this.open.get(file),
    );
  }

  location(at: Location, positions = this.positions()): ProtocolLocation {
    return { uri: this.uriOf(at.file), range: positions.range(at) };
  }

  textEdits(edits: readonly Edit[]): TextEdit[] {
    const positions = this.positions();
    return edits
      .toSorted((a, b) => a.start - b.start || a.end - b.end)
      .map((edit) => ({ range: positions.range(edit), newText: edit.text }));
  }

  /** With `create`, the edits' file is made first. */
  workspaceEdit(edits: readonly Edit[], create = false): WorkspaceEdit {
    const byUri = [...Map.groupBy(edits, ({ file }) => this.uriOf(file))].map(
      ([uri, own]) => [uri, this.textEdits(own)] as const,
    );
    if (!create) return { changes: Object.fromEntries(byUri) };
    return {
      documentChanges: byUri.flatMap(([uri, own]) => [
        { kind: "create" as const, uri, options: { ignoreIfExists: true } },
        { textDocument: { uri, version: null }, edits: own },
      ]),
    };
  }
}
