import { existsSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { checkServer } from "../../client/src/check-server";
import { folderWith } from "../support/engine";

// VS Code refuses modal dialogs while it runs tests, so here the editor is a mock. The server is a real process.
const { window, workspace } = vi.hoisted(() => ({ window: {}, workspace: {} }));
vi.mock("vscode", () => ({
  window,
  workspace,
  ProgressLocation: {},
  Uri: { joinPath: ({ fsPath }, name) => ({ fsPath: join(fsPath, name) }) },
}));

const SECRET = "s3cret-value";
let folder, cancel;

function configure(kind) {
  const desk = {
    command: process.execPath,
    args: [resolve("test/support/servers/raw.mjs"), kind, "${workspaceFolder}/log"],
    env: { DESK_TOKEN: "${input:token}" },
  };
  folder = folderWith({ ".vscode/mcp.json": JSON.stringify({ servers: { desk } }) });
  workspace.workspaceFolders = [{ uri: { fsPath: folder } }];
}

const log = () => readFileSync(join(folder, "log"), "utf8");

beforeEach(() => {
  Object.assign(workspace, {
    isTrusted: true,
    asRelativePath: ({ fsPath }) => relative(folder, fsPath),
    async openTextDocument({ fsPath, content }) {
      const text = content ?? readFileSync(fsPath, "utf8");
      return { getText: () => text };
    },
  });
  Object.assign(window, {
    showQuickPick: async ([first]) => first,
    showInputBox: vi.fn(async () => SECRET),
    showInformationMessage: vi.fn(async () => "Run"),
    showWarningMessage: vi.fn(),
    showErrorMessage: vi.fn(),
    showTextDocument: vi.fn(),
    withProgress: (_, work) => work({}, { onCancellationRequested: (each) => (cancel = each) }),
  });
});

test("a configured server is shown without its values, run, and its list opened", async () => {
  configure("pages");
  await checkServer();
  expect(window.showInformationMessage.mock.calls[0][1].detail).toMatch(
    /^DESK_TOKEN=… .*raw\.mjs"? pages \$\{workspaceFolder\}\/log$/,
  );
  const { tools } = JSON.parse(window.showTextDocument.mock.calls[0][0].getText());
  expect(tools.map(({ name }) => name).sort()).toEqual(["a", "b"]);
});

test.each([
  ["the workspace is not trusted", () => (workspace.isTrusted = false)],
  ["the user declines", () => window.showInformationMessage.mockResolvedValue(undefined)],
  ["the user gives no value", () => window.showInputBox.mockResolvedValue(undefined)],
])("nothing is run if %s", async (_, arrange) => {
  configure("pages");
  arrange();
  await checkServer();
  expect(existsSync(join(folder, "log"))).toBe(false);
  expect(window.showTextDocument).not.toHaveBeenCalled();
});

test("a failure shows what the server wrote, without the secret that it was given", async () => {
  configure("dies");
  await checkServer();
  const { detail } = window.showErrorMessage.mock.calls[0][1];
  expect(detail).toContain("starting with");
  expect(detail).not.toMatch(new RegExp(`${SECRET}|undefined`));
});

test("cancelling ends a server that hangs, and shows no error", async () => {
  configure("hangs");
  const checking = checkServer();
  await vi.waitFor(() => expect(log()).toContain("initialize"), 20_000);
  cancel();
  await checking;
  expect(() => process.kill(Number(/\d+/.exec(log())[0]), 0)).toThrow("ESRCH");
  expect(window.showErrorMessage).not.toHaveBeenCalled();
});
