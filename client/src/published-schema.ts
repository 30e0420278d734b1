import { EventEmitter, Uri, workspace, type TextDocumentContentProvider } from "vscode";
import type { ToolReference } from "../../server/src/lsp/protocol";
import { showBeside } from "./editors";
import type { Server } from "./server";

export const SCHEME = "slotlint-schema";

/** Read-only documents of what the model receives, which follow the source as it is typed. */
export class PublishedSchemas implements TextDocumentContentProvider {
  private readonly changes = new EventEmitter<Uri>();
  readonly onDidChange = this.changes.event;

  constructor(private readonly server: Server) {}

  async show({ uri, name, line, anchor }: ToolReference): Promise<void> {
    const label = anchor === undefined ? name : `${name} in ${anchor}`;
    const path = `/${label.replace(/[\\/]/g, "_")} (published).jsonc`;
    await showBeside(
      Uri.from({ scheme: SCHEME, path, query: JSON.stringify({ uri, name, line, anchor }) }),
      true,
    );
  }

  refresh(): void {
    for (const { uri } of workspace.textDocuments)
      if (uri.scheme === SCHEME) this.changes.fire(uri);
  }

  provideTextDocumentContent(uri: Uri): Promise<string> {
    return this.server
      .ask("slotlint/publishedSchema", JSON.parse(uri.query) as ToolReference)
      .catch((error: unknown) => `// ${(error as Error).message}\n`);
  }
}
