import type { SyntaxNode } from "@lezer/common";
import type { BoundCheck } from "../../model/tool";
import { sideOf } from "../handlers";
import { evaluate } from "./evaluate";
import { keptText, nodeAt, type Scope } from "./scope";
import { argsOf, calleeName, descendants, partsOf } from "./syntax";

/** Which parameter each variable holds, and which one the read at each offset gets. */
export interface Origins {
  readonly variables: Map<string, string>;
  readonly reads: Map<number, string>;
}

/** The limits that a handler holds its parameters to. */
export function findChecks(
  body: SyntaxNode,
  { variables, reads }: Origins,
  scope: Scope,
): BoundCheck[] {
  const checks: BoundCheck[] = [];

  function paramIn(expression: SyntaxNode): string | undefined {
    return descendants(expression, (name) => name === "VariableName")
      .map((name) => reads.get(name.from) ?? variables.get(keptText(scope, name)))
      .find((param) => param !== undefined);
  }

  function compare(
    node: SyntaxNode,
    sides: readonly (SyntaxNode | undefined)[],
    sideFor: (isLeft: boolean) => BoundCheck["side"],
  ): void {
    sides.forEach((subject, index) => {
      const [param, limit] = [subject && paramIn(subject), sides[1 - index]];
      if (param === undefined || !limit) return;
      checks.push({
        param,
        side: sideFor(index === 0),
        limit: evaluate(limit, scope),
        at: nodeAt(scope, node),
      });
    });
  }

  for (const node of descendants(body, (name) =>
    /^(VariableDeclaration|(Binary|Call)Expression)$/.test(name),
  )) {
    const parts = partsOf(node);
    if (node.name === "VariableDeclaration") {
      const [variable, value] = [node.getChild("VariableDefinition"), parts.at(-1)];
      const param = value && paramIn(value);
      if (variable && param !== undefined) variables.set(keptText(scope, variable), param);
    } else if (node.name === "BinaryExpression") {
      const operator = parts[1] ? keptText(scope, parts[1]) : "";
      if (/^[<>]=?$/.test(operator))
        compare(node, [parts[0], parts[2]], (isLeft) => sideOf(operator, isLeft));
    } else {
      const name = calleeName(scope.file, node);
      if (name === "min" || name === "max")
        compare(node, argsOf(node), () => (name === "min" ? "above" : "below"));
    }
  }
  return checks;
}
