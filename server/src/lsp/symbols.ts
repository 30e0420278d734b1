import {
  SymbolKind,
  type DocumentSymbol,
  type SymbolInformation,
  type WorkspaceSymbol,
} from "vscode-languageserver";
import { summarise, summariseParameters } from "../features/summaries";
import { contains } from "../model/span";
import { labelOf } from "../model/tool";
import { toItems } from "./references";
import type { Session } from "./session";

/** Editors refuse a symbol with no name. */
function symbolName(name: string): string {
  return name.trim() === "" ? '""' : name;
}

export function documentSymbols(
  session: Session,
  uri: string,
): DocumentSymbol[] | SymbolInformation[] {
  const symbols = nestedSymbols(session, uri);
  return session.can.nestedSymbols
    ? symbols
    : symbols.map(({ name, kind, range }) => ({ name, kind, location: { uri, range } }));
}

function nestedSymbols(session: Session, uri: string): DocumentSymbol[] {
  const { workspace } = session;
  const positions = session.positions();
  return workspace.toolsIn(session.fileOf(uri)).map((tool) => {
    const context = workspace.contextOf(tool);
    const { name, declaration, anchor, coverage } = summarise(tool, context);
    const children = summariseParameters(tool, context).map((parameter) => {
      const range = positions.range(contains(declaration, parameter.at) ? parameter.at : anchor);
      return {
        name: symbolName(parameter.name),
        detail: parameter.detail,
        kind: SymbolKind.Field,
        range,
        selectionRange: range,
      };
    });
    return {
      name: symbolName(name),
      detail: coverage,
      kind: SymbolKind.Function,
      range: positions.range(declaration),
      selectionRange: positions.range(anchor),
      children,
    };
  });
}

export function workspaceSymbols(session: Session, query: string): WorkspaceSymbol[] {
  const letters = query.toLowerCase().replace(/\s/g, "");
  const matches = (name: string): boolean => {
    let found = 0;
    for (const char of name.toLowerCase())
      if (letters.startsWith(char, found)) found += char.length;
    return found === letters.length;
  };
  const tools = session.workspace.tools().filter((tool) => matches(labelOf(tool)));
  return toItems(tools, session).map(({ name, location }) => ({
    name: symbolName(name),
    kind: SymbolKind.Function,
    containerName: "tool",
    location,
  }));
}
