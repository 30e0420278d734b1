import { homedir } from "node:os";
import { basename, dirname, extname, parse, relative, sep } from "node:path";
import { commands, extensions, window, workspace, type WorkspaceFolder } from "vscode";

/** An entry of `inputs` in `mcp.json`. */
export interface Input {
  readonly id?: string;
  readonly type?: string;
  readonly description?: string;
  readonly default?: string;
  readonly password?: boolean;
  readonly options?: readonly (string | { readonly label: string; readonly value: string })[];
  readonly command?: string;
  readonly args?: unknown;
}

/** The user has backed out of a question. */
export class Declined extends Error {}

const VARIABLE = /\$\{([^{}]+)\}/g;

/** Fills in the variables of one configuration file. Each is asked for once. */
export class Variables {
  private readonly known = new Map<string, string>();

  constructor(
    private readonly folder: WorkspaceFolder,
    private readonly inputs: readonly Input[],
  ) {}

  async fill(text: string): Promise<string> {
    for (const [whole, variable = ""] of text.matchAll(VARIABLE)) {
      const value = this.known.get(variable) ?? (await this.valueOf(variable));
      if (value === undefined) throw new Error(`${whole} has no value.`);
      this.known.set(variable, value);
    }
    return text.replace(VARIABLE, (_, variable: string) => this.known.get(variable) ?? "");
  }

  private async valueOf(variable: string): Promise<string | undefined> {
    const [, name = "", argument] = /^([^:]*)(?::(.*))?$/s.exec(variable) ?? [];
    // The portable format has `${NAME}` and `${NAME:-default}`.
    if (argument === undefined) return predefined(this.folder)[name] ?? process.env[name];
    switch (name) {
      case "env":
        return process.env[argument] ?? "";
      case "input":
        return ask(
          this.inputs.find(({ id }) => id === argument) ?? { id: argument, password: true },
        );
      case "config":
        return textOf(workspace.getConfiguration(undefined, this.folder.uri).get(argument));
      case "command":
        return textOf(await commands.executeCommand(argument));
      case "extensionInstallFolder":
        return extensions.getExtension(argument)?.extensionPath;
    }
    const other = workspace.workspaceFolders?.find((each) => each.name === argument);
    if (other) return predefined(other)[name];
    const value = process.env[name];
    return argument.startsWith("-") && !value ? argument.slice(1) : value;
  }
}

function textOf(value: unknown): string | undefined {
  const isScalar = typeof value === "number" || typeof value === "boolean";
  return typeof value === "string" || isScalar ? String(value) : undefined;
}

async function ask(input: Input): Promise<string | undefined> {
  const {
    id = "",
    type,
    description: title = `The value of ${id}`,
    password,
    options = [],
  } = input;
  if (type === "command")
    return textOf(await commands.executeCommand(input.command ?? "", input.args));
  const choices = options
    .map((option) => (typeof option === "string" ? { label: option, value: option } : option))
    .sort((a, b) => Number(b.value === input.default) - Number(a.value === input.default));
  const answer =
    type === "pickString"
      ? (await window.showQuickPick(choices, { title, ignoreFocusOut: true }))?.value
      : await window.showInputBox({ title, password, value: input.default, ignoreFocusOut: true });
  if (answer === undefined) throw new Declined();
  return answer;
}

function predefined({ uri: { fsPath: folder } }: WorkspaceFolder): Partial<Record<string, string>> {
  const general = {
    workspaceFolder: folder,
    workspaceRoot: folder,
    cwd: folder,
    workspaceFolderBasename: basename(folder),
    userHome: homedir(),
    execPath: process.execPath,
    pathSeparator: sep,
    "/": sep,
  };
  if (!window.activeTextEditor) return general;
  const { document, selection } = window.activeTextEditor;
  const file = document.uri.fsPath;
  return {
    ...general,
    file,
    fileWorkspaceFolder: workspace.getWorkspaceFolder(document.uri)?.uri.fsPath,
    relativeFile: relative(folder, file),
    relativeFileDirname: relative(folder, dirname(file)) || ".",
    fileBasename: basename(file),
    fileBasenameNoExtension: parse(file).name,
    fileExtname: extname(file),
    fileDirname: dirname(file),
    fileDirnameBasename: basename(dirname(file)),
    lineNumber: String(selection.start.line + 1),
    columnNumber: String(selection.start.character + 1),
    selectedText: document.getText(selection),
  };
}
