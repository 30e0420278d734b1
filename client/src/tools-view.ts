import {
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  Uri,
  type TreeDataProvider,
} from "vscode";
import type { ParameterItem, ToolItem } from "../../server/src/lsp/protocol";
import { placeOf } from "./choose-tool";
import type { Server } from "./server";

type Row = ToolItem | ParameterItem;

export class ToolsView implements TreeDataProvider<Row> {
  private readonly changes = new EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  private repeatedNames = new Set<string>();

  constructor(private readonly server: Server) {}

  refresh(): void {
    this.changes.fire(undefined);
  }

  async getChildren(row?: Row): Promise<Row[]> {
    if (row) return "uri" in row ? this.server.ask("slotlint/parameters", row).catch(() => []) : [];
    const tools = await this.server.ask("slotlint/tools", {});
    tools.sort((a, b) => a.name.localeCompare(b.name));
    const names = tools.map(({ name }) => name);
    this.repeatedNames = new Set(names.filter((name, index) => name === names[index + 1]));
    return tools;
  }

  getTreeItem(row: Row): TreeItem {
    const isTool = "uri" in row;
    const uri = Uri.parse(row.location.uri);
    const selection = this.server.protocol2CodeConverter.asRange(row.location.range);
    const item = new TreeItem(
      row.name,
      isTool ? TreeItemCollapsibleState.Collapsed : TreeItemCollapsibleState.None,
    );
    const count = row.coverage.replace(/ constraints?(?= enforced)/, "");
    const place = isTool && this.repeatedNames.has(row.name) ? `${placeOf(row)} · ` : "";
    item.description = isTool
      ? `${place}${row.validators.join(", ")} · ${count}`
      : `${count} · ${row.detail}`;
    item.tooltip = isTool ? [placeOf(row), row.unread ?? []].flat().join("\n") : row.detail;
    item.contextValue = isTool ? "tool" : "parameter";
    item.command = { title: "Open", command: "vscode.open", arguments: [uri, { selection }] };
    item.iconPath = iconOf(row);
    return item;
  }
}

function iconOf(row: Row): ThemeIcon {
  if (!("uri" in row))
    return row.hasGaps
      ? new ThemeIcon("warning", new ThemeColor("list.warningForeground"))
      : new ThemeIcon("symbol-field");
  if (row.hasErrors) return new ThemeIcon("error", new ThemeColor("list.errorForeground"));
  return new ThemeIcon(row.unread === undefined ? "tools" : "question");
}
