import { basename } from "node:path";
import {
  commands,
  StatusBarAlignment,
  ThemeColor,
  type QuickPickItem,
  Uri,
  window,
  workspace,
  type Disposable,
} from "vscode";
import { COMMANDS, type EditRequest } from "../../server/src/lsp/protocol";
import type { Server } from "./server";

const VALIDATORS = [
  { label: "auto", detail: "Each tool has the validator that its own code shows." },
  {
    label: "slots",
    detail: "Checks the root's required and closed fields, and its properties' type and enum.",
  },
  { label: "full", detail: "A conformant JSON Schema validator, which enforces every keyword." },
  { label: "none", detail: "The arguments reach the handler unchecked." },
];

const NO_TARGET = "No provider";

/** Shows the validator that findings assume, and changes it and the targets in `slotlint.json`. */
export class Configuration implements Disposable {
  private readonly item = window.createStatusBarItem(
    "slotlint.validator",
    StatusBarAlignment.Right,
  );

  constructor(private readonly server: Server) {
    this.item.name = "Slotlint validator";
  }

  async refresh(): Promise<void> {
    const uri = window.activeTextEditor?.document.uri.toString();
    const status =
      uri === undefined ? undefined : await this.server.ask("slotlint/status", { uri });
    if (!status?.relevant) {
      this.item.hide();
      return;
    }
    const { problem } = status;
    this.item.backgroundColor = problem && new ThemeColor("statusBarItem.errorBackground");
    if (problem) {
      const selection = this.server.protocol2CodeConverter.asRange(problem.location.range);
      this.item.text = `$(error) ${basename(problem.location.uri)} is not applied`;
      this.item.tooltip = problem.message;
      this.item.command = {
        title: "Open",
        command: "vscode.open",
        arguments: [Uri.parse(problem.location.uri), { selection }],
      };
      this.item.show();
      return;
    }
    this.item.command = COMMANDS.selectValidator;
    const chosen = status.targets?.length ? ` · Targets: ${status.targets.join(", ")}` : "";
    this.item.text = `$(shield) Validator: ${status.validators.join(", ") || status.validator}${chosen}`;
    const targets = status.targets
      ? status.targets.join(", ") || "none"
      : "as each tool's JSON form suggests";
    this.item.tooltip = `What runs before the handlers of this file's tools. The setting is ${status.validator}. Targets: ${targets}.`;
    this.item.show();
  }

  async selectValidator(): Promise<void> {
    const { validator } = await this.server.ask("slotlint/status", { uri: subject() });
    const items = VALIDATORS.map((item) => ({
      ...item,
      description: item.label === validator ? "current" : "",
    }));
    items.sort((a, b) => b.description.length - a.description.length);
    const choice = await window.showQuickPick(items, {
      placeHolder: "What does your program run before a handler?",
    });
    if (choice) await this.change({ validator: choice.label });
  }

  async selectTargets(): Promise<void> {
    const { targets, knownTargets } = await this.server.ask("slotlint/status", { uri: subject() });
    const items = [
      ...knownTargets.map(({ name, title }) => ({
        label: name,
        description: title,
        picked: targets?.includes(name) ?? false,
      })),
      { label: NO_TARGET, description: "turns these checks off", picked: targets?.length === 0 },
    ];
    const choices = await pickTargets(items);
    if (!choices) return;
    const names = choices.map(({ label }) => label).filter((label) => label !== NO_TARGET);
    await this.change({ targets: choices.length === 0 ? null : names });
  }

  dispose(): void {
    this.item.dispose();
  }

  private async change(change: object): Promise<void> {
    const request: EditRequest = { uri: subject(), change };
    await commands.executeCommand(COMMANDS.editElsewhere, request);
  }
}

/** Ticking "No provider" clears the providers, and ticking one of them clears that. */
function pickTargets(
  items: readonly QuickPickItem[],
): Promise<readonly QuickPickItem[] | undefined> {
  const picker = window.createQuickPick();
  picker.canSelectMany = true;
  picker.placeholder =
    "Which providers receive these tools? With none ticked, each tool's JSON form decides";
  picker.items = items;
  picker.selectedItems = items.filter(({ picked }) => picked);
  const isNone = ({ label }: QuickPickItem): boolean => label === NO_TARGET;
  let hadNone = picker.selectedItems.some(isNone);
  picker.onDidChangeSelection((ticked) => {
    const isMixed = ticked.length > 1 && ticked.some(isNone);
    const kept = isMixed ? ticked.filter((item) => isNone(item) !== hadNone) : ticked;
    hadNone = kept.some(isNone);
    if (isMixed) picker.selectedItems = kept;
  });
  return new Promise((resolve) => {
    picker.onDidAccept(() => {
      resolve(picker.selectedItems);
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
  });
}

/** The file whose configuration is meant: the active one, or else any at the top of the workspace. */
function subject(): string {
  const active = window.activeTextEditor?.document.uri;
  const folder = workspace.workspaceFolders?.[0]?.uri;
  const uri = active?.scheme === "file" || !folder ? active : Uri.joinPath(folder, "slotlint.json");
  if (!uri) throw new Error("Open a file or a folder first.");
  return uri.toString();
}
