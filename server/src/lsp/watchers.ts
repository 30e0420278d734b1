import { dirname, join, sep } from "node:path";
import {
  DidChangeWatchedFilesNotification,
  type FileSystemWatcher,
} from "vscode-languageserver/node";
import { URI } from "vscode-uri";
import { ancestorsOf, isWithin } from "../model/paths";
import { CONFIG_FILES } from "../workspace/configs";
import type { Session } from "./session";

/** Asks the client to watch the workspace, and each place outside it where a configuration could stand. */
export class Watchers {
  /** False where the client cannot watch, or has refused to. */
  isWatching = false;
  private readonly outside = new Set<string>();

  constructor(private readonly session: Session) {}

  start(): void {
    this.isWatching = this.session.can.watchesFiles === true;
    // A folder that is moved or deleted is reported as itself, so every path has to be watched.
    this.register([{ globPattern: "**/*" }]);
  }

  /** Adds the folders above the roots, and above the documents that lie in none. */
  extend(): void {
    const {
      workspace: { roots },
      open,
      can,
    } = this.session;
    const isOutside = (folder: string): boolean => !roots.some((root) => isWithin(root, folder));
    const starts = [...roots, ...[...open.keys()].map((file) => dirname(file)).filter(isOutside)];
    const folders = [...new Set(starts.flatMap(ancestorsOf))].filter(
      (folder) => !this.outside.has(folder) && isOutside(folder),
    );
    for (const folder of folders) this.outside.add(folder);
    this.register(
      folders.flatMap((folder) =>
        CONFIG_FILES.map((pattern) => ({
          globPattern: can.watchesElsewhere
            ? { baseUri: URI.file(folder).toString(), pattern }
            : join(folder, pattern).replaceAll(sep, "/"),
        })),
      ),
    );
  }

  private register(watchers: FileSystemWatcher[]): void {
    if (!this.isWatching || watchers.length === 0) return;
    this.session.connection.client
      .register(DidChangeWatchedFilesNotification.type, { watchers })
      .catch(() => {
        this.isWatching = false;
      });
  }
}
