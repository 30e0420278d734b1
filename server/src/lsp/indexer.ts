import { setImmediate as pause } from "node:timers/promises";
import { countOf } from "../model/phrasing";
import type { Refresh } from "./refresh";
import type { Session } from "./session";

import type { WorkDoneProgressServerReporter } from "vscode-languageserver/node";

/** How long the scan may keep requests waiting. */
const SLICE_MILLISECONDS = 5;

/** Scans the workspace folders in the background. */
export class Indexer {
  private runs = 0;
  /** Settles when the scan in progress, if any, has ended. */
  done: Promise<void> = Promise.resolve();

  constructor(
    private readonly session: Session,
    private readonly refresh: Refresh,
  ) {}

  /** Starts a scan, which takes over from any that is still running. */
  start(): void {
    const run = ++this.runs;
    this.done = this.scan(() => run === this.runs)
      .catch((error: unknown) => {
        this.session.logFailure("the workspace scan", error);
      })
      .then(() => {
        if (run !== this.runs) return this.done;
        this.session.isIndexing = false;
        this.refresh.everything();
        return undefined;
      });
  }

  private async scan(isCurrent: () => boolean): Promise<void> {
    const { workspace, connection } = this.session;
    if (workspace.roots.length === 0) return;
    let progress: WorkDoneProgressServerReporter | undefined;
    // The scan waits for no answer, because a client may refuse or never give one.
    const shown =
      this.session.isIndexing && this.session.can.showsProgress
        ? connection.window.createWorkDoneProgress().then(
            (reporter) => {
              (progress = reporter).begin("Slotlint: finding tools", undefined, undefined, true);
            },
            () => undefined,
          )
        : undefined;
    const onError = (folder: string, error: Error): void => {
      connection.console.warn(`Cannot read ${folder}: ${error.message}`);
    };
    let [count, deadline] = [0, 0];
    try {
      for (const root of workspace.roots) {
        for (const loading of workspace.scan(root, onError)) {
          count++;
          if (loading) await loading;
          if (performance.now() < deadline) continue;
          progress?.report(countOf(count, "file"));
          // One turn lets a request arrive, and the protocol's queue needs another to start it.
          await pause();
          await pause();
          if (!isCurrent() || progress?.token.isCancellationRequested) return;
          deadline = performance.now() + SLICE_MILLISECONDS;
        }
      }
    } finally {
      void shown?.then(() => progress?.done());
    }
  }
}
