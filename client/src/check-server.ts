import { ProgressLocation, window, workspace } from "vscode";
import { SNAPSHOT_SECONDS } from "../../server/src/mcp/server";
import { configuredServers, typedServer, type Choice } from "./mcp-servers";

const ANOTHER = { label: "Enter a command or a URL…", alwaysShow: true };

/** Lists a running server's tools into a new document, which is then checked like any other. */
export async function checkServer(): Promise<void> {
  if (!workspace.isTrusted)
    return void window.showWarningMessage("Slotlint starts a server only in a trusted workspace.");
  const choice = await chooseServer();
  if (!choice) return;
  const question = "Ask this server for its tools? No tool is called.";
  if (
    !(await window.showInformationMessage(question, { modal: true, detail: choice.detail }, "Run"))
  )
    return;
  const server = await choice.server();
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
  // A notification would make links of what the server wrote. A dialog shows it as text.
  if (result.failure !== undefined)
    return void window.showErrorMessage("The server gave no list of tools.", {
      modal: true,
      detail: result.failure,
    });
  await window.showTextDocument(
    await workspace.openTextDocument({ language: "json", content: result.text }),
  );
  if (result.warning !== undefined)
    void window.showWarningMessage(result.warning.replace(/: .*/s, "."));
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
