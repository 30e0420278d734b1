import type * as TS from "typescript";
import type { Parser } from "../../../model/handler";
import { locate, type Span } from "../../../model/span";
import type { Value } from "../../../model/value";
import { Budget } from "../../budget";
import { literal, SELF } from "../../flow/code";
import type { Denotation, Linked, Linker, Site } from "../../flow/links";
import { evaluateThis } from "../classes";
import { ts } from "../compiler";
import { evaluateName, instanceOf } from "../definitions";
import { evaluate, memberOf } from "../evaluate";
import { lookUp, meaningOf, typedMeaningOf, type FunctionMeaning, type Scope } from "../scope";
import { hasModifier, isCall, isFunction, nodeAt, plainNameOf, unwrapped } from "../syntax";
import { zodNodeOf } from "../zod/arguments";
import { zodSchemaOf } from "../zod/schema";
import { lowerExpression, lowerFunction } from "./lower";

/** A longer constant, such as a list of all tools, is not run again for each of them. */
const LONGEST_CONSTANT = 3000;

interface Home {
  readonly scope: Scope;
  /** For the type of an object that the constant evaluator knows: that object. */
  readonly value?: Value;
}

export class TypeScriptLinker implements Linker {
  private readonly homes: Home[] = [];
  /** A problem in what a handler uses is not the tool's. */
  private readonly budget = new Budget();

  constructor(private readonly lookups: Scope["lookups"]) {}

  shared<T>(key: object, work: () => T): T {
    return this.lookups.shared(key, work);
  }

  linked({ node, scope }: FunctionMeaning): Linked {
    return { kind: "function", code: lowerFunction(node, scope), home: this.homeOf(scope) };
  }

  name(name: string, site: Site): Denotation | undefined {
    const { scope } = this.homes[site.home] ?? {};
    if (!scope || name === "import")
      return scope && this.denote(evaluate(callAt(site.at, scope), scope), scope);
    if (name === SELF) return this.denote(evaluateThis(nodeOf(site.at, scope), scope), scope);
    const resolved = lookUp(scope, site.at, name);
    const { origin, mutations = [], hasProblem } = resolved?.definition ?? {};
    const node = origin?.kind === "node" ? origin.node : undefined;
    if (!resolved || !node || !ts.isVariableDeclaration(node) || !node.initializer || hasProblem)
      return this.denote(evaluateName(name, site.at, scope), scope);
    const init = unwrapped(node.initializer);
    const isConstant = (node.parent.flags & ts.NodeFlags.Const) !== 0;
    const isMade = isCall(init) || isFunction(init);
    if (!isMade && (mutations.length > 0 || !isConstant)) return undefined;
    const isShort = init.end - init.pos < LONGEST_CONSTANT;
    if (!isMade && !isShort && !ts.isObjectLiteralExpression(init)) return undefined;
    // What a call makes, the constant evaluator may know: an instance, a wrapped function, a client.
    const value = isMade || !isShort ? evaluateName(name, site.at, scope) : undefined;
    const made =
      meaningOf(value, scope)?.kind === "package" ? undefined : this.denote(value, scope);
    if (made ?? !(isConstant && isShort)) return made;
    if (
      mutations.some(({ effect }) => effect !== "opened") ||
      (mutations.length > 0 && value?.kind !== "unknown")
    )
      return undefined;
    return {
      kind: "constant",
      init: lowerExpression(init, resolved.scope),
      home: this.homeOf(resolved.scope),
    };
  }

  member(name: string, { at, home }: Site): Denotation | undefined {
    const { scope, value } = this.homes[home] ?? {};
    if (!scope) return undefined;
    const owner = value ?? this.typeNamedAt(at, scope);
    const known = meaningOf(owner, scope);
    if (!owner || (!value && known?.kind !== "instance" && known?.kind !== "package"))
      return undefined;
    const member = memberOf(owner, name, at, scope);
    const isField = known?.kind === "instance" || known?.kind === "class";
    const isFixed =
      isField &&
      known.node.members.some(
        (each) => plainNameOf(each) === name && hasModifier(each, ts.SyntaxKind.ReadonlyKeyword),
      );
    return isField && member.kind !== "unknown" && !isFixed
      ? undefined
      : this.denote(member, scope);
  }

  parser({ at, home }: Site): Parser | undefined {
    const { scope, value } = this.homes[home] ?? {};
    const node = scope && zodNodeOf(value ?? evaluate(callAt(at, scope), scope), scope);
    return node && { kind: "zod", schema: zodSchemaOf(node) };
  }

  private typeNamedAt(at: Span, scope: Scope): Value | undefined {
    const name = nodeOf(at, scope);
    const known = ts.isIdentifier(name)
      ? meaningOf(evaluateName(name.text, at, scope), scope)
      : undefined;
    return known?.kind === "package" && known.specifier === "globalThis"
      ? undefined
      : instanceOf(known, at, scope);
  }

  private homeOf(scope: Scope, value?: Value): number {
    return this.homes.push({ scope: { ...scope, budget: this.budget }, value }) - 1;
  }

  private denote(given: Value | undefined, scope: Scope): Denotation | undefined {
    if (!given) return undefined;
    const own = meaningOf(given, scope);
    const value = own?.kind === "parameter" ? own.typed() : given;
    const known = typedMeaningOf(given, scope);
    if (!value) return undefined;
    if (known?.kind === "function") return this.linked(known);
    if (known?.kind === "package")
      return { kind: "external", origin: { package: known.specifier, path: known.path } };
    const constant = (init: Extract<Denotation, { kind: "constant" }>["init"]): Denotation => ({
      kind: "constant",
      init,
      home: 0,
    });
    if ("value" in value) return constant(literal(value.value, value));
    if (value.kind === "array") {
      const parts = value.items.flatMap((item) =>
        "value" in item ? literal(item.value, item) : [],
      );
      return value.open || parts.length < value.items.length
        ? undefined
        : constant({ kind: "list", parts, at: value });
    }
    const isObject =
      value.kind === "object" || (known && /^(class|instance|module|zod)$/.test(known.kind));
    return isObject
      ? { kind: "object", type: { at: value, home: this.homeOf(scope, value) } }
      : undefined;
  }
}

function nodeOf(at: Span, { file }: Scope): TS.Node {
  return nodeAt(file.tree, locate(at).start);
}

/** The expression that a span covers. */
function callAt(at: Span, scope: Scope): TS.Node {
  const { end } = locate(at);
  const first = nodeOf(at, scope);
  return ts.findAncestor(first, (node) => node.end >= end) ?? first;
}
