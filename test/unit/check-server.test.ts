import { existsSync, readFileSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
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

function configure(kind, entry = {}, inputs = []) {
  const desk = {
    command: process.execPath,
    args: [resolve("test/support/servers/raw.mjs"), kind, "${workspaceFolder}/log", "SHOWN"],
    env: { DESK_TOKEN: "${input:token}" },
    ...entry,
  };
  folder = folderWith({
    ".vscode/mcp.json": JSON.stringify({ servers: { desk }, inputs }),
    ".env": "# ours\nexport SHOWN='from a file'\n",
  });
  workspace.workspaceFolders = [{ name: "app", uri: { fsPath: folder } }];
}

const log = () => readFileSync(join(folder, "log"), "utf8");

beforeEach(() => {
  Object.assign(workspace, {
    isTrusted: true,
    getConfiguration: () => new Map([["desk.port", 80]]),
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
    /^DESK_TOKEN=… .*raw\.mjs"? pages \$\{workspaceFolder\}\/log SHOWN$/,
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

const INPUTS = [
  { id: "size", type: "pickString", options: ["S", { label: "Medium", value: "M" }], default: "M" },
];

test.each([
  [{ envFile: "${workspaceFolder}/.env" }, "from a file"],
  [{ envFile: ".env", env: { SHOWN: 7 } }, "7"],
  [{ envFile: ".env", env: { SHOWN: null }, cwd: null }, "unset"],
  [{ env: { SHOWN: "${input:size}${/}${config:desk.port}${env:NO_SUCH}" } }, `M${sep}80`],
  [{ env: { SHOWN: "${NO_SUCH:-a:b} ${workspaceFolderBasename:app}" } }, "a:b slotlint test"],
])("with %j the server sees %j", async (entry, shown) => {
  configure("environment", entry, INPUTS);
  await checkServer();
  expect(window.showTextDocument.mock.calls[0][0].getText()).toContain(
    `"description": ${JSON.stringify(shown).slice(0, -1)}`,
  );
});

test.each([
  [{ env: { SHOWN: "${NO_SUCH}" } }, "${NO_SUCH} has no value"],
  [{ envFile: "missing.env" }, "missing.env"],
  [{ url: "unix:///tmp/desk.sock" }, "only at an http or https address"],
])("with %j nothing is run, and the cause is named", async (entry, cause) => {
  configure("pages", entry);
  await checkServer();
  expect(window.showErrorMessage.mock.calls[0][1].detail).toContain(cause);
  expect(existsSync(join(folder, "log"))).toBe(false);
});

test("a server that is to run in a sandbox is not run without asking for that", async () => {
  configure("pages", { sandboxEnabled: true });
  await checkServer();
  expect(window.showWarningMessage.mock.calls[0][2]).toBe("Run without a sandbox");
  expect(existsSync(join(folder, "log"))).toBe(false);
});
