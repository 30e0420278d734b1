import { ProgressLocation, window, workspace } from "vscode";
import { SNAPSHOT_SECONDS } from "../../server/src/mcp/server";
import { configuredServers, typedServer, type Choice } from "./mcp-servers";
import { Declined } from "./variables";

const ANOTHER = { label: "Enter a command or a URL…", alwaysShow: true };

/** Lists a running server's tools into a new document, which is then checked like any other. */
export async function checkServer(): Promise<void> {
  if (!workspace.isTrusted)
    return void window.showWarningMessage("Slotlint starts a server only in a trusted workspace.");
  const choice = await chooseServer();
  if (!choice || !(await confirm(choice))) return;
  const server = await choice.server().catch((error: unknown) => {
    if (!(error instanceof Declined))
      showFailure("The server was not asked.", (error as Error).message);
  });
  if (!server) return;

  const cancel = new AbortController();
  const title = "Slotlint is asking the server for its tools";
  const result = await window.withProgress(
    { location: ProgressLocation.Notification, title, cancellable: true },
    async (_, token) => {
      token.onCancellationRequested(() => {
        cancel.abort();
      });
      const { takeSnapshot } = await import("../../server/src/mcp/snapshot");
      return takeSnapshot(server, SNAPSHOT_SECONDS, cancel.signal);
    },
  );
  if (cancel.signal.aborted) return;
  if (result.failure !== undefined) {
    showFailure("There is no list of tools to check.", result.failure);
    return;
  }
  await window.showTextDocument(
    await workspace.openTextDocument({ language: "json", content: result.text }),
  );
  if (result.warning !== undefined)
    void window.showWarningMessage(result.warning.replace(/: .*/s, "."));
}

async function confirm({ detail, wantsSandbox }: Choice): Promise<boolean> {
  const answer = wantsSandbox
    ? window.showWarningMessage(
        "This server is set to run in a sandbox, which Slotlint cannot give it. It would have all your files and your network.",
        { modal: true, detail },
        "Run without a sandbox",
      )
    : window.showInformationMessage(
        "Ask this server for its tools? No tool is called.",
        { modal: true, detail },
        "Run",
      );
  return (await answer) !== undefined;
}

/** A notification would make links of what the server wrote. A dialog shows it as text. */
function showFailure(message: string, detail: string): void {
  void window.showErrorMessage(message, { modal: true, detail });
}

async function chooseServer(): Promise<Choice | undefined> {
  const choices = await configuredServers();
  const picked =
    choices.length > 0
      ? await window.showQuickPick<Choice | typeof ANOTHER>([...choices, ANOTHER], {
          title: "Check a running MCP server",
        })
      : ANOTHER;
  return picked && ("server" in picked ? picked : typedServer());
}
