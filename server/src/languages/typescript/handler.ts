import type { SyntaxNode } from "@lezer/common";
import type { Handler, Read } from "../../model/tool";
import { stringValue, type Value } from "../../model/value";
import { hasBounds, USUAL_NAME } from "../handlers";
import { findChecks, type Origins } from "./checks";
import { errorsUnder } from "./damage";
import { memberName } from "./evaluate";
import { keptText, lookUp, nodeAt, type Scope } from "./scope";
import { descendants, isFunction, paramsOf, partsOf } from "./syntax";

/** A function, or the name of one in the same file. */
export function readHandler(node: SyntaxNode, schema: Value, scope: Scope): Handler | undefined {
  if (isFunction(node)) return new HandlerReader(scope).read(node, schema);
  const resolved = /^(VariableName|PropertyDefinition)$/.test(node.name)
    ? lookUp(scope, node)
    : undefined;
  if (resolved?.definition.kind !== "function") return undefined;
  return new HandlerReader(resolved.scope).read(resolved.definition.node, schema);
}

class HandlerReader {
  private readonly reads: Read[] = [];
  private readonly origins: Origins = { variables: new Map(), reads: new Map() };
  private opaque = false;
  private writes = false;

  constructor(private readonly scope: Scope) {}

  read(fn: SyntaxNode, schema: Value): Handler {
    const params = paramsOf(fn);
    const param = params.find((each) => USUAL_NAME.test(keptText(this.scope, each))) ?? params[0];
    const body = fn.lastChild ?? fn;
    if (param?.name === "ObjectPattern") this.pattern(param, body);
    else if (param) this.uses(keptText(this.scope, param), body);
    const isBroken = errorsUnder(fn).length > 0;
    const isStub = /\barguments\b|not (yet )?implemented/i.test(keptText(this.scope, body));
    return {
      reads: isBroken || this.writes ? [] : this.reads,
      checks: hasBounds(schema) ? findChecks(body, this.origins, this.scope) : [],
      opaque: this.opaque || isBroken || isStub || this.reads.length === 0,
    };
  }

  private uses(name: string, body: SyntaxNode): void {
    const names = descendants(body, (type) =>
      /^(Variable(Name|Definition)|PropertyDefinition)$/.test(type),
    );
    for (const node of names.filter((each) => keptText(this.scope, each) === name)) {
      if (node.name === "VariableDefinition") {
        // Past a second binding of the name, it may no longer mean the arguments.
        this.opaque = true;
        return;
      }
      if (node.name === "VariableName") this.use(node, body);
      else this.opaque ||= node.parent?.to === node.to;
    }
  }

  private use(node: SyntaxNode, body: SyntaxNode): void {
    const { parent } = node;
    const pattern =
      node.prevSibling?.name === "Equals" ? parent?.getChild("ObjectPattern") : undefined;
    if (pattern) {
      this.pattern(pattern, body);
      return;
    }
    const isRead =
      parent?.name === "MemberExpression" && parent.from === node.from && !isCalledOrSet(parent);
    const name = isRead ? memberName(parent, this.scope) : undefined;
    if (!parent || !name) {
      this.opaque = true;
      this.writes ||= parent?.parent?.name === "AssignmentExpression";
      return;
    }
    this.origins.reads.set(parent.from, name.value);
    this.reads.push({ name, tentative: isAlternative(parent, this.scope) });
  }

  private pattern(pattern: SyntaxNode, body: SyntaxNode): void {
    for (const property of pattern.getChildren("PatternProperty")) {
      const [key] = partsOf(property);
      const variable = property.getChild("VariableDefinition");
      if (!key || !/^(VariableDefinition|PropertyName|String)$/.test(key.name)) {
        this.opaque = true;
        continue;
      }
      const text = keptText(this.scope, key);
      const name = stringValue(
        nodeAt(this.scope, key),
        key.name === "String" ? text.slice(1, -1) : text,
      );
      const local = variable ? keptText(this.scope, variable) : "";
      this.origins.variables.set(local, name.value);
      const uses = descendants(body, (type) => type === "VariableName").filter(
        (each) => keptText(this.scope, each) === local,
      );
      this.reads.push({ name, tentative: uses.some((each) => isAlternative(each, this.scope)) });
    }
  }
}

function isCalledOrSet({ parent, from }: SyntaxNode): boolean {
  return parent?.from === from && /^(Call|Assignment)Expression$/.test(parent.name);
}

const CHOICE = /^(\?\?|\|\||\?)$/;

/** Whether an expression is one side of `??`, `||` or `?:` whose other side is not a plain default. */
function isAlternative(node: SyntaxNode, scope: Scope): boolean {
  const [, operator, right] = partsOf(node.parent);
  if (!operator || !CHOICE.test(keptText(scope, operator))) return false;
  return right?.from === node.from || /^(VariableName|MemberExpression)$/.test(right?.name ?? "");
}
