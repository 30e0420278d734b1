import type * as TS from "typescript";
import type { FileIndex } from "../files";
import { ts } from "./compiler";
import { declarationOf } from "./declared";
import { SOURCES } from "./handlers/searches";
import { Exports, type Origin } from "./exports";
import type { Imports } from "./modules";
import { offsetsByKey } from "./mutations";
import type { ParsedFile } from "./parse";
import { holderOf } from "./sites";
import { isCall, nodeAt, plainNameOf } from "./syntax";

const TOOL_SET = /tools|toolset/i;
const HELD_NAME = /(?<=[:={,]\s{0,80}(?:await )?)\b[\w$]+(?=\s*[(,;}\r\n])/g;

function heldIn(text: string): Map<string, number[]> {
  return offsetsByKey(TOOL_SET.test(text) ? text.matchAll(HELD_NAME) : [], ([name]) => name);
}

const HELD: FileIndex = { ...SOURCES, keysIn: (text) => heldIn(text).keys() };

/** The keys that list a variable of a file, or its function's result, in a set of tools. It may pass through one more variable. */
export function findToolKeys(name: string, from: ParsedFile, imports: Imports, hops = 1): Origin[] {
  return [...new Set([from, ...imports.withKey(HELD, from.file, name)])].flatMap((file) =>
    usesOf(name, from, file, imports).flatMap((use): Origin[] => {
      const value = isCall(use.parent) && use.parent.expression === use ? use.parent : use;
      const holder = ts.isShorthandPropertyAssignment(use.parent) ? use.parent : holderOf(value);
      const own = plainNameOf(holder);
      if (!holder?.name || own === undefined) return [];
      if (ts.isVariableDeclaration(holder))
        return hops > 0 ? findToolKeys(own, file, imports, hops - 1) : [];
      return TOOL_SET.test(setAround(holder) ?? "")
        ? [{ kind: "node", file, node: holder.name }]
        : [];
    }),
  );
}

function usesOf(name: string, from: ParsedFile, file: ParsedFile, imports: Imports): TS.Node[] {
  file.held ??= heldIn(file.text);
  return (file.held.get(name) ?? [])
    .map((offset) => nodeAt(file.tree, offset))
    .filter((use) => {
      const declaration = ts.isIdentifier(use) ? declarationOf(name, use, file) : undefined;
      // What `import()`, `require` or a factory gives is taken by its name.
      if (declaration && ts.isBindingElement(declaration)) return true;
      const origin = declaration && new Exports(imports).originOf(declaration, file);
      return origin?.kind === "node" && origin.file === from;
    });
}

/** The name of the object that a member is written in, or assigned to. One in an array is a record about one tool. */
function setAround(member: TS.Node): string | undefined {
  if (ts.isPropertyAccessExpression(member)) return member.expression.getText();
  if (!ts.isObjectLiteralExpression(member.parent)) return undefined;
  return plainNameOf(
    ts.findAncestor(
      member.parent,
      (node) => ts.isArrayLiteralExpression(node) || plainNameOf(node) !== undefined,
    ),
  );
}
