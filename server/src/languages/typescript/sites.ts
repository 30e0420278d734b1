import type { SyntaxNode } from "@lezer/common";
import type { Damage } from "../damage";
import { findMarkers, TYPESCRIPT_MARKER } from "../markers";
import type { Site } from "../units";
import { reparsedAt } from "./damage";
import { argsOf, calleeName, methodCallOn, textIn, type ParsedFile } from "./syntax";

export type Form =
  | { readonly kind: "chain"; readonly calls: readonly SyntaxNode[] }
  /** `server.tool(name, description, shape, handler)` */
  | { readonly kind: "registration" }
  | {
      readonly kind: "envelope";
      readonly holder: string;
      /** Where the name stands outside the object: a key, a variable or an argument. */
      readonly name?: SyntaxNode | undefined;
      readonly handler?: SyntaxNode | undefined;
    };

export interface TypeScriptSite extends Site {
  readonly node: SyntaxNode;
  readonly form: Form;
  readonly error?: SyntaxNode;
  readonly packages?: readonly string[];
}

export function findSites(file: ParsedFile, damage: Damage | undefined): TypeScriptSite[] {
  const sites = new Map<number, TypeScriptSite>();
  let cursor = file.tree.topNode;
  let suspects = SUSPECTS;
  for (const index of findMarkers(file.text, TYPESCRIPT_MARKER)) {
    const siteAt = (node: SyntaxNode | undefined): TypeScriptSite | undefined =>
      node && (file.text.startsWith("tool", index) ? callSite : envelopeSite)(node, file);
    // Searching on from the last marker is much quicker than from the root.
    cursor = cursor.resolveInner(index, 1);
    let site = siteAt(cursor);
    if (damage && (!site || (index > damage.offset && suspects-- > 0))) {
      site = siteAt(reparsedAt(file, index)) ?? site;
    }
    if (site) sites.set(site.start, site);
  }
  return [...sites.values()].sort((a, b) => a.start - b.start);
}

/** The parser's recovery finds its feet again within this many declarations. */
const SUSPECTS = 3;

function site(
  node: SyntaxNode,
  form: Form,
  start: number,
  end: number,
  key: string,
): TypeScriptSite {
  let outer = node.parent;
  for (let level = 0; outer && outer.name !== "ArrayExpression" && level < 4; level++)
    outer = outer.parent;
  return {
    node,
    form,
    start,
    end,
    key,
    list: outer?.name === "ArrayExpression" ? outer.from : undefined,
  };
}

function callSite(name: SyntaxNode, file: ParsedFile): TypeScriptSite | undefined {
  const isMethod = name.name === "PropertyName";
  if (!isMethod && name.name !== "VariableName") return undefined;
  const call = isMethod ? name.parent?.parent : name.parent;
  if (call?.name !== "CallExpression") return undefined;
  const arity = argsOf(call).length;
  if (arity === 3 || arity === 4)
    return site(call, { kind: "registration" }, call.from, call.to, "registration");
  const calls = arity === 2 ? followChain(call, file) : [];
  const last = calls.at(-1);
  if (!last || (isMethod && !/^slotlint\b/.test(textIn(file, call)))) return undefined;
  const key = calls.map(({ to }) => to - call.from).join();
  return site(call, { kind: "chain", calls }, call.from, last.to, key);
}

/** The builder calls that follow `tool(..)`, also through a variable. None for some other builder. */
function followChain(start: SyntaxNode, file: ParsedFile): SyntaxNode[] {
  const calls: SyntaxNode[] = [];
  for (let receiver: SyntaxNode | undefined = start; receiver;) {
    const call = methodCallOn(receiver);
    if (!call) {
      receiver = nextUse(receiver, file);
      continue;
    }
    const name = calleeName(file, call);
    if (!/^(param|schema|build)$/.test(name)) return [];
    calls.push(call);
    receiver = name === "build" ? undefined : call;
  }
  return calls;
}

function nextUse(value: SyntaxNode, file: ParsedFile): SyntaxNode | undefined {
  const declaration = value.parent;
  if (declaration?.name !== "VariableDeclaration" || declaration.firstChild?.name !== "const")
    return undefined;
  const name = textIn(file, declaration.getChild("VariableDefinition")).replaceAll("$", "\\$");
  const use = new RegExp(`(?<![\\w$.])${name}\\s*\\.(?:param|schema|build)\\b`, "g");
  use.lastIndex = declaration.to;
  const index = name === "" ? undefined : use.exec(file.text)?.index;
  const node = index === undefined ? undefined : file.tree.resolveInner(index, 1);
  return node?.name === "VariableName" ? node : undefined;
}

function keyOf(property: SyntaxNode | null | undefined): SyntaxNode | undefined {
  return property?.name === "Property" ? (property.firstChild ?? undefined) : undefined;
}

function envelopeSite(key: SyntaxNode, file: ParsedFile): TypeScriptSite | undefined {
  const object = key.parent?.parent;
  if (object?.name !== "ObjectExpression" || keyOf(key.parent)?.from !== key.from) return undefined;
  const outer = object.parent?.name === "ArrayExpression" ? object.parent.parent : object.parent;
  const holder = textIn(file, keyOf(outer)).replace(/["']/g, "");

  const call = outer?.name === "ArgList" ? outer.parent : undefined;
  const callee = call ? calleeName(file, call) : "";
  let [name, handler]: (SyntaxNode | undefined)[] = [];
  if (call && /tool$/i.test(callee) && argsOf(call)[1]?.from === object.from)
    [name, , handler] = argsOf(call);
  else if (call && /^(tool|dynamicTool)$/.test(callee)) {
    const owner = call.parent?.name === "ArrowFunction" ? call.parent.parent : call.parent;
    name = keyOf(owner) ?? owner?.getChild("VariableDefinition") ?? undefined;
  } else if (/^\w+["']?\s*:\s*jsonSchema\b/.test(textIn(file, key.parent).replace(/^["']/, "")))
    name = keyOf(object.parent);

  const start = Math.min(name?.from ?? Infinity, object.from);
  const end = Math.max(handler?.to ?? 0, object.to);
  return site(
    object,
    { kind: "envelope", holder, name, handler },
    start,
    end,
    `${holder} ${callee}`,
  );
}
