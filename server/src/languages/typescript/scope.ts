import type { SyntaxNode } from "@lezer/common";
import type { Unit } from "../../model/span";
import type { Syntax, Value, Written } from "../../model/value";
import type { Budget } from "../budget";
import type { Lookups } from "../lookups";
import type { Definition } from "./names";
import type { ParsedFile } from "./syntax";

/** Where an expression is evaluated. */
export interface Scope {
  readonly file: ParsedFile;
  readonly unit: Unit;
  readonly args: ReadonlyMap<string, () => Value>;
  readonly lookups: Lookups<Definition>;
  readonly budget: Budget;
}

export function nodeAt(
  { unit }: Scope,
  { from, to }: { from: number; to: number },
  syntax?: Syntax,
): Written {
  return { unit, start: from - unit.start, end: to - unit.start, syntax };
}

/** A node's text, cut from the unit so that it does not keep the whole file alive. */
export function keptText({ unit }: Scope, node: SyntaxNode): string {
  return unit.text.slice(node.from - unit.start, node.to - unit.start);
}

export function lookUp(
  scope: Scope,
  name: SyntaxNode,
): { definition: Definition; scope: Scope } | undefined {
  const answer = scope.lookups.ask(nodeAt(scope, name), keptText(scope, name));
  return answer && { definition: answer.found, scope: { ...scope, unit: answer.unit } };
}
