import { commands, window, workspace, type ExtensionContext } from "vscode";
import { CHANGED, COMMANDS, FINISH_EDIT } from "../../server/src/lsp/protocol";
import { checkServer } from "./check-server";
import { chooseTool, givenTool } from "./choose-tool";
import { Configuration } from "./configuration";
import { finishEdit } from "./editors";
import { PublishedSchemas, SCHEME } from "./published-schema";
import { validateClipboard, validateSampleArgs } from "./samples";
import { Server } from "./server";
import { ToolsView } from "./tools-view";

let running: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const server = (running = new Server(context));
  const schemas = new PublishedSchemas(server);
  const view = new ToolsView(server);
  const configuration = new Configuration(server);

  const handlers: Record<string, (...args: never[]) => Promise<unknown>> = {
    [COMMANDS.validate]: (argument: unknown) => validateSampleArgs(server, givenTool(argument)),
    [COMMANDS.validateClipboard]: () => validateClipboard(server),
    [COMMANDS.selectValidator]: () => configuration.selectValidator(),
    [COMMANDS.selectTargets]: () => configuration.selectTargets(),
    [COMMANDS.checkServer]: checkServer,
    async [COMMANDS.showSchema](argument: unknown) {
      const tool = givenTool(argument) ?? (await chooseTool(server));
      if (tool) await schemas.show(tool);
    },
    async [COMMANDS.checkAsSchema](uri: string) {
      const tools = await server.ask("slotlint/checkAsSchema", { uri });
      if (tools.length === 0)
        void window.showInformationMessage("This file does not hold an object schema.");
    },
  };

  context.subscriptions.push(
    configuration,
    ...Object.entries(handlers).map(([name, handler]) => commands.registerCommand(name, handler)),
    workspace.registerTextDocumentContentProvider(SCHEME, schemas),
    window.registerTreeDataProvider("slotlint.tools", view),
    window.onDidChangeActiveTextEditor(() => configuration.refresh()),
    server.onRequest(FINISH_EDIT, finishEdit),
    server.onNotification(CHANGED, async () => {
      schemas.refresh();
      view.refresh();
      await configuration.refresh();
    }),
  );
  await server.start();
  await commands.executeCommand("setContext", "slotlint.active", true);
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
