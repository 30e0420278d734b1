import { homedir } from "node:os";
import { resolve } from "node:path";
import { parse, type ParseError } from "jsonc-parser";
import { Uri, window, workspace, type WorkspaceFolder } from "vscode";
import type { McpServer } from "../../server/src/mcp/server";

/** A server as a configuration file gives it, with its variables still in place. */
interface Entry {
  readonly command?: string;
  readonly args?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly cwd?: string;
  readonly url?: string;
  readonly headers?: Readonly<Record<string, string>>;
}

export interface Choice {
  readonly label: string;
  readonly description?: string;
  /** What will be run or asked. It holds the value of no variable. */
  readonly detail: string;
  /** Undefined if the user backs out of a question. */
  readonly server: () => Promise<McpServer | undefined>;
}

const FILES = [".vscode/mcp.json", ".mcp.json"];

export async function configuredServers(): Promise<Choice[]> {
  const places = (workspace.workspaceFolders ?? []).flatMap((folder) =>
    FILES.map((name) => serversIn(folder, name)),
  );
  return (await Promise.all(places)).flat();
}

async function serversIn(folder: WorkspaceFolder, name: string): Promise<Choice[]> {
  const uri = Uri.joinPath(folder.uri, name);
  const document = await workspace.openTextDocument(uri).then(undefined, () => undefined);
  if (!document) return [];
  const description = workspace.asRelativePath(uri);
  const mistakes: ParseError[] = [];
  const root = parse(document.getText(), mistakes, {
    allowTrailingComma: true,
    allowEmptyContent: true,
  }) as Partial<Record<"servers" | "mcpServers", Record<string, Entry | null>>> | undefined;
  if (mistakes.length > 0) {
    void window.showWarningMessage(
      `${description} is not valid JSON, so its servers are not offered.`,
    );
    return [];
  }
  return Object.entries({ ...root?.servers, ...root?.mcpServers }).flatMap(([label, entry]) =>
    entry && typeof (entry.url ?? entry.command) === "string"
      ? {
          label,
          description,
          detail: describe(entry),
          server: () => expanded(entry, folder.uri.fsPath),
        }
      : [],
  );
}

function describe({ url, command = "", args = [], env = {}, cwd }: Entry): string {
  if (url !== undefined) return url.replace(/\/\/[^/]*@/, "//").replace(/\?.*/, "?…");
  const line = [command, args]
    .flat()
    .map((word) => (/^[\w@%+=:,./${}-]+$/.test(word) ? word : JSON.stringify(word)));
  return [
    ...Object.keys(env).map((name) => `${name}=…`),
    ...line,
    ...(cwd === undefined ? [] : [`(in ${cwd})`]),
  ].join(" ");
}

const VARIABLE = /\$\{(?:(env|input):)?([^}:]+)(?::-([^}]*))?\}/g;

async function expanded(entry: Entry, folder: string): Promise<McpServer | undefined> {
  const answers = new Map<string, string>();
  for (const [, kind, name = ""] of JSON.stringify(entry).matchAll(VARIABLE)) {
    if (kind !== "input" || answers.has(name)) continue;
    const answer = await window.showInputBox({
      title: `The value of ${name}`,
      password: true,
      ignoreFocusOut: true,
    });
    if (answer === undefined) return undefined;
    answers.set(name, answer);
  }
  const values: Partial<Record<string, string>> = {
    ...process.env,
    workspaceFolder: folder,
    userHome: homedir(),
  };
  const fill = (text: unknown): string =>
    String(text).replace(
      VARIABLE,
      (_, kind?: string, name: string = "", fallback: string = "") =>
        (kind === "input" ? answers.get(name) : values[name]) ?? fallback,
    );
  const each = (record: Entry["env"] = {}): Record<string, string> =>
    Object.fromEntries(Object.entries(record).map(([name, value]) => [name, fill(value)]));
  const { url, headers, command, args = [], env, cwd = "" } = entry;
  if (url !== undefined) return { url: fill(url), headers: each(headers) };
  return {
    command: fill(command),
    args: [args].flat().map(fill),
    env: each(env),
    cwd: resolve(folder, fill(cwd)),
  };
}

export async function typedServer(): Promise<Choice | undefined> {
  const typed = (
    await window.showInputBox({
      title: "The server's command, or its URL",
      placeHolder: "python server.py",
      ignoreFocusOut: true,
    })
  )?.trim();
  if (!typed) return undefined;
  const isUrl = /^https?:\/\//.test(typed);
  const cwd = workspace.workspaceFolders?.[0]?.uri.fsPath;
  const server = isUrl
    ? { url: typed, headers: {} }
    : { command: typed, args: [], shell: true, cwd };
  return {
    label: "this server",
    detail: isUrl ? describe({ url: typed }) : typed,
    server: () => Promise.resolve(server),
  };
}
