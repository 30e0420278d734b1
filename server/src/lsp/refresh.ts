import { diagnosticsOf } from "./diagnostics";
import { CHANGED } from "./protocol";
import type { Session } from "./session";

/** Views and lenses can wait for a pause in typing. Diagnostics never do. */
const VIEW_DELAY = 150;

/** Brings the client up to date after a change. */
export class Refresh {
  private readonly pending = new Set<string>();
  private othersChanged = false;
  private flush: NodeJS.Immediate | undefined;
  private views: NodeJS.Timeout | undefined;
  private lensesChanged = false;

  constructor(private readonly session: Session) {}

  /** A document was edited, which may also bear on other files. */
  edited(file: string, others: readonly string[]): void {
    const open = others.filter((other) => other !== file && this.session.open.has(other));
    for (const each of [file, ...open]) this.pending.add(each);
    this.schedule(open.length > 0);
  }

  everything(): void {
    for (const file of this.session.open.keys()) this.pending.add(file);
    this.schedule(true);
  }

  closed(uri: string): void {
    if (!this.pulls()) void this.session.connection.sendDiagnostics({ uri, diagnostics: [] });
  }

  private pulls(): boolean {
    return this.session.capabilities.textDocument?.diagnostic !== undefined;
  }

  private schedule(othersChanged: boolean): void {
    this.othersChanged ||= othersChanged;
    this.lensesChanged ||= othersChanged;
    // Edits that have already arrived are applied first, so a burst costs one check.
    this.flush ??= setImmediate(() => {
      this.sendDiagnostics();
    });
    clearTimeout(this.views);
    this.views = setTimeout(() => {
      this.refreshViews();
    }, VIEW_DELAY).unref();
  }

  private sendDiagnostics(): void {
    const { connection, capabilities, open, workspace } = this.session;
    // An edit may have made a tool borrow from a file that it did not borrow from before.
    const lenders = [...this.pending]
      .flatMap((file) => [...(workspace.index.entry(file)?.dependencies.files ?? [])])
      .filter((file) => open.has(file));
    this.othersChanged ||= lenders.length > 0;
    const files = this.pulls() ? [] : new Set([...this.pending, ...lenders]);
    if (this.pulls() && this.othersChanged && capabilities.workspace?.diagnostics?.refreshSupport) {
      connection.languages.diagnostics.refresh().catch(ignore);
    }
    this.flush = undefined;
    this.othersChanged = false;
    this.pending.clear();
    for (const file of files) {
      const document = open.get(file);
      if (!document) continue;
      this.session.guarded("diagnostics", () => {
        const diagnostics = diagnosticsOf(this.session, file);
        void connection.sendDiagnostics({
          uri: document.uri,
          version: document.version,
          diagnostics,
        });
      });
    }
  }

  private refreshViews(): void {
    const { connection, capabilities, isOwnClient } = this.session;
    if (this.lensesChanged && capabilities.workspace?.codeLens?.refreshSupport) {
      connection.sendRequest("workspace/codeLens/refresh").catch(ignore);
    }
    this.lensesChanged = false;
    if (isOwnClient) void connection.sendNotification(CHANGED);
  }
}

/** A client that turns down a refresh will ask again by itself. */
function ignore(): void {
  return undefined;
}
