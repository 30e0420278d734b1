import { Uri, window, workspace } from "vscode";
import type { ToolItem, ToolReference } from "../../server/src/lsp/protocol";
import type { Server } from "./server";

/** Lenses and the Tools view pass a tool to a command. Menus pass a file, and the palette nothing. */
export function givenTool(argument: unknown): ToolReference | undefined {
  if (typeof argument !== "object" || argument === null || !("line" in argument)) return undefined;
  const { uri, name, line, anchor } = argument as ToolReference;
  return { uri, name, line, anchor };
}

/** The tool at the cursor, or else one that the user picks. */
export async function chooseTool(server: Server): Promise<ToolReference | undefined> {
  const editor = window.activeTextEditor;
  const uri = editor?.document.uri.toString();
  if (editor && uri !== undefined) {
    const position = server.code2ProtocolConverter.asPosition(editor.selection.active);
    const here = await server.ask("slotlint/tools", { uri, position });
    if (here.length > 0) return pickTool(here);
    if (/^jsonc?$/.test(editor.document.languageId)) {
      const [schema] = await server.ask("slotlint/checkAsSchema", { uri });
      if (schema) return schema;
    }
  }
  const all = await server.ask("slotlint/tools", {});
  if (all.length === 0)
    void window.showInformationMessage("Slotlint found no tools in this workspace.");
  return pickTool(
    all.toSorted((a, b) => Number(b.uri === uri) - Number(a.uri === uri)),
    true,
  );
}

export async function pickTool(
  tools: readonly ToolItem[],
  always = false,
): Promise<ToolReference | undefined> {
  if (tools.length < (always ? 1 : 2)) return tools[0];
  const items = tools.map((tool) => ({
    tool,
    label: tool.name.replaceAll("$(", "\\$("),
    description: placeOf(tool),
    detail: tool.coverage,
  }));
  return (
    await window.showQuickPick(items, { placeHolder: "Choose a tool", matchOnDescription: true })
  )?.tool;
}

/** Where a tool stands, in enough detail to tell it from its namesakes. */
export function placeOf({ uri, line, anchor }: ToolReference): string {
  const owner = anchor?.replace(/~\d+$/, "");
  return `${owner ? `${owner} · ` : ""}${workspace.asRelativePath(Uri.parse(uri))}:${line + 1}`;
}
