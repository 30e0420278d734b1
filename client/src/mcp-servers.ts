import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { parse as parseEnv } from "dotenv";
import { parse, type ParseError } from "jsonc-parser";
import { Uri, window, workspace, type WorkspaceFolder } from "vscode";
import type { McpServer } from "../../server/src/mcp/server";
import { Variables, type Input } from "./variables";

/** A server as a configuration file gives it, with its variables still in place. */
interface Entry {
  readonly command?: string;
  readonly args?: readonly string[] | null;
  readonly env?: Readonly<Record<string, string | number | null>> | null;
  readonly envFile?: string | null;
  readonly sandboxEnabled?: boolean;
  readonly cwd?: string | null;
  readonly url?: string | null;
  readonly headers?: Readonly<Record<string, string | null>> | null;
}

interface ServersFile extends Partial<
  Record<"servers" | "mcpServers", Record<string, Entry | null>>
> {
  readonly inputs?: readonly Input[] | null;
}

export interface Choice {
  readonly label: string;
  readonly description?: string;
  /** What will be run or asked. It holds the value of no variable. */
  readonly detail: string;
  /** It is meant to run in the editor's sandbox. */
  readonly wantsSandbox?: boolean | undefined;
  /** Throws where a value cannot be had. */
  readonly server: () => Promise<McpServer>;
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
  }) as ServersFile | undefined;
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
          wantsSandbox: entry.sandboxEnabled,
          server: () =>
            expanded(entry, folder.uri.fsPath, new Variables(folder, root?.inputs ?? [])),
        }
      : [],
  );
}

function describe({ url, command = "", args, env, envFile, cwd }: Entry): string {
  if (url) return url.replace(/\/\/[^/]*@/, "//").replace(/\?.*/, "?…");
  const line = [command, args ?? []]
    .flat()
    .map((word) => (/^[\w@%+=:,./${}-]+$/.test(word) ? word : JSON.stringify(word)));
  return [
    ...Object.keys(env ?? {}).map((name) => `${name}=…`),
    ...line,
    ...(cwd ? [`(in ${cwd})`] : []),
    ...(envFile ? [`(with the variables of ${envFile})`] : []),
  ].join(" ");
}

async function expanded(entry: Entry, folder: string, variables: Variables): Promise<McpServer> {
  const fill = (text: unknown): Promise<string> => variables.fill(String(text));
  const filled = async (record: Entry["env"]): Promise<Record<string, string>> => {
    const pairs: [string, string][] = [];
    for (const [name, value] of Object.entries(record ?? {}))
      if (value !== null) pairs.push([name, await fill(value)]);
    return Object.fromEntries(pairs);
  };
  const { url, headers, command, env, envFile, cwd } = entry;
  if (url) {
    const address = await fill(url);
    if (!/^https?:/i.test(address) || !URL.canParse(address))
      throw new Error("Slotlint reaches a server only at an http or https address.");
    return { url: address, headers: await filled(headers) };
  }
  const args: string[] = [];
  for (const arg of [entry.args ?? []].flat()) args.push(await fill(arg));
  const fromFile = envFile ? parseEnv(await readFile(resolve(folder, await fill(envFile)))) : {};
  const unset = Object.fromEntries(Object.keys(env ?? {}).map((name) => [name, undefined]));
  return {
    command: await fill(command),
    args,
    env: { ...fromFile, ...unset, ...(await filled(env)) },
    cwd: resolve(folder, await fill(cwd ?? "")),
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
