import { encloses, type Span } from "../../model/span";
import type { Arm, Expression, Pattern } from "./code";

/** The expressions directly inside one, in the order of the source. */
export function partsOf(node: Expression): readonly (Expression | undefined)[] {
  switch (node.kind) {
    case "literal":
    case "name":
      return [];
    case "member":
      return [node.object, node.key];
    case "call":
      return [node.callee, ...node.args];
    case "binary":
      return [node.left, node.right];
    case "unary":
    case "spread":
      return [node.operand];
    case "function":
      return [node.code.body];
    case "record":
      return node.parts.flat();
    case "list":
    case "text":
    case "variant":
    case "opaque":
      return node.parts ?? [];
    case "block":
      return node.statements;
    case "let":
      return [node.init];
    case "assign":
      return [node.target, node.source];
    case "if":
      return [...node.cases.flat(), node.otherwise];
    case "match":
      return [node.subject, ...node.arms.flatMap(partsOfArm)];
    case "loop":
      return [node.each?.[1], node.test, node.step, node.body];
    case "exit":
      return [node.result];
    case "try":
      return [node.body, node.rescue?.body, node.cleanup];
  }
}

function partsOfArm({ guard, body }: Arm): (Expression | undefined)[] {
  return [guard, body];
}

/** The expressions that hold a place, from the outermost in. */
export function wayTo(place: Span, root: Expression): Expression[] {
  const way = [root];
  for (const node of way) {
    const next = partsNear(place, node).find((part) => part && encloses(part.at, place));
    if (next) way.push(next);
  }
  return way;
}

/** A dispatcher has an arm for each tool, so they are not gone through for each of them. */
function partsNear(place: Span, node: Expression): readonly (Expression | undefined)[] {
  if (node.kind !== "match") return partsOf(node);
  let [low, high] = [0, node.arms.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((node.arms[middle]?.body.at.end ?? 0) < place.end) low = middle + 1;
    else high = middle;
  }
  return [node.subject, ...node.arms.slice(low, low + 1).flatMap(partsOfArm)];
}

/** The names that an expression uses, in the order of the source. */
export function namesIn(node: Expression | undefined, found = new Set<string>()): Set<string> {
  if (node?.kind === "name") found.add(node.name);
  else if (node) for (const part of partsOf(node)) namesIn(part, found);
  return found;
}

/** The name that a chain of members and calls starts from. */
export function rootOf(node: Expression): string | undefined {
  if (node.kind === "member") return rootOf(node.object);
  if (node.kind === "call") return rootOf(node.callee);
  if (node.kind === "unary") return rootOf(node.operand);
  return node.kind === "name" ? node.name : undefined;
}

export function namesBoundBy(pattern: Pattern | undefined): string[] {
  switch (pattern?.kind) {
    case "bind":
      return [pattern.name];
    case "default":
      return namesBoundBy(pattern.inner);
    case "variant":
      return pattern.parts.flatMap(namesBoundBy);
    case "fields":
      return [...pattern.fields.map(([, inner]) => inner), pattern.rest].flatMap(namesBoundBy);
    case "any":
    case "all":
      return pattern.options.flatMap(namesBoundBy);
    default:
      return [];
  }
}
