import { diagnosticsOf } from "./diagnostics";
import { CHANGED } from "./protocol";
import type { Session } from "./session";

/** Views and lenses can wait for a pause in typing. Diagnostics never do. */
const VIEW_DELAY = 150;

/** A message that has arrived takes up to this many turns of the event loop to reach its handler. */
const QUIET_TURNS = 4;

/** Brings the client up to date after a change. */
export class Refresh {
  private readonly pending = new Set<string>();
  private othersChanged = false;
  private flush: NodeJS.Immediate | undefined;
  /** The closed configuration files whose mistakes the client has been sent. */
  private reported = new Set<string>();
  private views: NodeJS.Timeout | undefined;
  private lensesChanged = false;

  constructor(
    private readonly session: Session,
    private readonly afterCheck: () => void,
  ) {}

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
    const { connection, can } = this.session;
    if (!can.pullsDiagnostics) void connection.sendDiagnostics({ uri, diagnostics: [] });
  }

  /** Each edit starts the count again, so a burst of them costs one check. */
  private checkAfter(turns: number): void {
    clearImmediate(this.flush);
    this.flush = setImmediate(() => {
      if (turns > 1) this.checkAfter(turns - 1);
      else if (this.session.hasSettings)
        this.session.guarded("diagnostics", () => {
          this.sendDiagnostics();
        });
    });
  }

  private schedule(othersChanged: boolean): void {
    this.othersChanged ||= othersChanged;
    this.lensesChanged ||= othersChanged;
    this.checkAfter(QUIET_TURNS);
    clearTimeout(this.views);
    this.views = setTimeout(() => {
      this.refreshViews();
    }, VIEW_DELAY).unref();
  }

  private sendDiagnostics(): void {
    const { connection, can, open, workspace } = this.session;
    // An edit may have made a tool borrow from a file that it did not borrow from before.
    const lenders = [...this.pending]
      .flatMap((file) => [...(workspace.index.entry(file)?.dependencies.files ?? [])])
      .filter((file) => open.has(file));
    this.othersChanged ||= lenders.length > 0;
    const files = can.pullsDiagnostics ? [] : new Set([...this.pending, ...lenders]);
    if (can.pullsDiagnostics && this.othersChanged)
      connection.languages.diagnostics.refresh().catch(ignore);
    // A configuration is read when it is first asked for.
    for (const file of this.pending) workspace.configs.of(file);
    this.reportClosedConfigurations();
    this.afterCheck();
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

  /** A configuration with a mistake is not applied, which the user has to learn without opening it. */
  private reportClosedConfigurations(): void {
    const { session } = this;
    const broken = new Set(
      session.workspace.configs.broken().filter((file) => !session.open.has(file)),
    );
    for (const file of new Set([...this.reported, ...broken])) {
      const diagnostics = broken.has(file) ? diagnosticsOf(session, file) : [];
      void session.connection.sendDiagnostics({ uri: session.uriOf(file), diagnostics });
    }
    this.reported = broken;
  }

  private refreshViews(): void {
    const { connection, can, isOwnClient } = this.session;
    if (this.lensesChanged && can.refreshesLenses) {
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
