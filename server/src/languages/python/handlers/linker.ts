import type { Parser } from "../../../model/handler";
import { isAliased } from "../../../model/python-type";
import type { Span } from "../../../model/span";
import { isComplete, type Value } from "../../../model/value";
import { literal, SELF, type Expression } from "../../flow/code";
import type { Denotation, Linked, Linker, Site } from "../../flow/links";
import { givenParameters } from "../calls";
import { classAround, evaluateName, instanceOf, memberOf } from "../definitions";
import { evaluate } from "../evaluate";
import type { Node } from "../parser";
import { modelOfClass, schemaOfModel } from "../pydantic/models";
import { meaning, meaningOf, type FunctionMeaning, type Scope } from "../scope";
import { childOf, parametersOf, sourceOf, treeOf, undecorated } from "../syntax";
import { lowerFunction } from "./lower";

interface Home {
  readonly scope: Scope;
  /** For the type of an object that the constant evaluator knows: that object. */
  readonly value?: Value;
}

export class PythonLinker implements Linker {
  private readonly homes: Home[] = [];
  private readonly evaluation: Scope["evaluation"];

  constructor({ evaluation }: Scope) {
    this.evaluation = evaluation.apart();
  }

  shared<T>(key: object, work: () => T): T {
    return this.evaluation.lookups.shared(key, work);
  }

  linked(fn: FunctionMeaning): Linked {
    const { node, scope } = fn;
    const isBound = givenParameters(fn).length < parametersOf(undecorated(node)).length;
    return {
      kind: "function",
      code: lowerFunction(node, scope.unit, isBound),
      home: this.homeOf(scope),
    };
  }

  name(name: string, { at, home }: Site): Denotation | undefined {
    const { scope } = this.homes[home] ?? {};
    if (!scope || name !== SELF) return scope && this.denote(evaluateName(name, at, scope), scope);
    const owner = classAround(scope);
    return owner && this.denote(meaning({ ...owner, kind: "instance" }, at, scope), scope);
  }

  member(name: string, site: Site): Denotation | undefined {
    const [owner, scope] = this.objectAt(site) ?? [];
    if (!owner || !scope) return undefined;
    const type = meaningOf(owner, scope);
    // The run takes the result of calling a class for a value of that class.
    const instance =
      type?.kind === "class" ? meaning({ ...type, kind: "instance" }, site.at, scope) : owner;
    const member = memberOf(instance, name, site.at, scope);
    const known = meaningOf(member, scope);
    if (known?.kind === "function" && isForSubclasses(known)) return undefined;
    // Any code may set an attribute that is not spelt as a constant.
    const mayChange = type?.kind !== "module" && member.kind !== "unknown" && /[a-z]/.test(name);
    return mayChange ? undefined : this.denote(member, scope);
  }

  parser(site: Site): Parser | undefined {
    const [owner, scope] = this.objectAt(site) ?? [];
    const known = scope && meaningOf(owner, scope);
    const model = known?.kind === "class" ? modelOfClass(known, site.at) : undefined;
    // The code names a field otherwise than a call does.
    if (model?.fields.some(isAliased)) return undefined;
    return model && scope && { kind: "pydantic", schema: schemaOfModel(model, scope) };
  }

  private objectAt({ at, home }: Site): [Value | undefined, Scope] | undefined {
    const { scope, value } = this.homes[home] ?? {};
    if (!scope || value) return scope && [value, scope];
    const annotation = nodeAt(at, treeOf(scope.unit, "").root);
    return annotation && [instanceOf(evaluate(annotation, scope), at, scope), scope];
  }

  private homeOf(scope: Scope, value?: Value): number {
    return (
      this.homes.push({
        scope: { unit: scope.unit, frame: scope.frame, evaluation: this.evaluation },
        value,
      }) - 1
    );
  }

  private denote(given: Value, scope: Scope): Denotation | undefined {
    const own = meaningOf(given, scope);
    const value = own?.kind === "parameter" ? own.typed() : given;
    const known = meaningOf(value, scope);
    if (!value) return undefined;
    if (known?.kind === "function") return this.linked(known);
    if (known?.kind === "external") {
      const [from = "", ...path] = known.path.split(".");
      return { kind: "external", origin: { package: from, path } };
    }
    if (known && /^(class|instance|module)$/.test(known.kind))
      return { kind: "object", type: { at: value, home: this.homeOf(scope, value) } };
    return isComplete(value) ? { kind: "constant", init: constantOf(value), home: 0 } : undefined;
  }
}

/** A method that does nothing, or only raises, stands for what subclasses do. */
function isForSubclasses({ node, scope }: FunctionMeaning): boolean {
  const statements = childOf(undecorated(node), "body")?.children ?? [];
  return statements.every((each) =>
    /^(pass$|\.\.\.$|raise\b|return( None)?$|[ru]?["'])/i.test(sourceOf(each, scope.unit)),
  );
}

function constantOf(value: Value): Expression {
  if (value.kind === "array")
    return { kind: "list", parts: value.items.map(constantOf), at: value };
  if (value.kind !== "object") return literal("value" in value ? value.value : null, value);
  return {
    kind: "record",
    parts: value.entries.map(({ key, value: inner }) => [constantOf(key), constantOf(inner)]),
    at: value,
  };
}

/** The outermost node that a span covers exactly. */
export function nodeAt(at: Span, outer: Node): Node | undefined {
  if (outer.start === at.start && outer.end === at.end) return outer;
  const inner = outer.children.find(({ start, end }) => start <= at.start && at.end <= end);
  return inner && nodeAt(at, inner);
}
