import { findNodeAtLocation, getNodePath, parseTree, type Node } from "jsonc-parser";
import { compareTexts, firstOf } from "../model/collections";
import { LIMITS } from "../model/limits";
import { code } from "../model/phrasing";

/** A tool as the server wrote it. `JSON.parse` would round its large numbers and merge its repeated keys. */
export interface RawTool {
  readonly node: Node;
  /** The message that it stands in. */
  readonly message: string;
}

/** Follows a server's pages to the end. `ask` gives the text of each answer. */
export async function allPages(ask: (cursor?: string) => Promise<string>): Promise<RawTool[]> {
  const pages: RawTool[][] = [];
  const cursors = new Set<string | undefined>([undefined]);
  for (const cursor of cursors) {
    const message = await ask(cursor).catch((error: unknown) => {
      const isRefused = typeof (error as { code?: unknown }).code === "number";
      if (cursor !== "" || !isRefused) throw error;
    });
    if (message === undefined) break;
    const root = parseTree(message);
    const [list, next] = ["tools", "nextCursor"].map(
      (key) => root && findNodeAtLocation(root, ["result", key]),
    );
    if (list?.type !== "array") throw new Error("its result has no list of `tools`");
    const tools = (list.children ?? []).map((node) => ({ node, message }));
    // An empty cursor is a valid one. But some servers mean the end by it, and then refuse it or start again.
    if (cursor === "" && namesOf(tools) === namesOf(pages[0] ?? [])) break;
    pages.push(tools);
    const following: unknown = next?.value;
    if (typeof following !== "string" || (following === "" && cursor === "")) break;
    if (cursors.has(following))
      throw new Error("it gave the same cursor twice, so its pages never end");
    if (cursors.add(following).size > LIMITS.pages)
      throw new Error(`it has over ${LIMITS.pages} pages`);
  }
  return pages.flat();
}

function nameOf({ node }: RawTool): string {
  const name: unknown = findNodeAtLocation(node, ["name"])?.value;
  return typeof name === "string" ? name : "";
}

function namesOf(tools: readonly RawTool[]): string {
  return tools.map(nameOf).join("\0");
}

const STEP = "  ";

export function printList(serverInfo: object, tools: readonly RawTool[]): string {
  const sorted = tools.toSorted((a, b) => compareTexts(nameOf(a), nameOf(b)));
  const about = JSON.stringify(serverInfo, undefined, STEP).replaceAll("\n", `\n${STEP}`);
  const items = sorted.map(({ node, message }) => print(node, message, STEP + STEP));
  return `${enclosed("{}", [`"serverInfo": ${about}`, `"tools": ${enclosed("[]", items, STEP)}`], "")}\n`;
}

function print(node: Node, message: string, indent: string): string {
  const { type, offset, length, children = [] } = node;
  const parts = (inner: string): string[] => children.map((child) => print(child, message, inner));
  if (type === "property") return parts(indent).join(": ");
  if (type === "object" || type === "array")
    return enclosed(type === "object" ? "{}" : "[]", parts(indent + STEP), indent);
  return type === "number" ? message.slice(offset, offset + length) : JSON.stringify(node.value);
}

function enclosed(brackets: "{}" | "[]", members: readonly string[], indent: string): string {
  const lines = members.map((member) => `\n${indent}${STEP}${member}`).join(",");
  return lines === "" ? brackets : `${brackets.charAt(0)}${lines}\n${indent}${brackets.charAt(1)}`;
}

/** The first text of a list that `find` has something to say of, and its place. */
export function findInList(
  tools: readonly RawTool[],
  find: (text: string) => string | undefined,
): { found: string; place: string } | undefined {
  return firstOf(tools, (tool) => {
    const nodes = [tool.node];
    for (const node of nodes) {
      nodes.push(...(node.children ?? []));
      const found = node.type === "string" ? find(node.value as string) : undefined;
      const path = found && getNodePath(node).slice(["result", "tools", 0].length);
      if (path)
        return { found, place: `${code(path.join("."))} of the tool ${code(nameOf(tool))}` };
    }
    return undefined;
  });
}
