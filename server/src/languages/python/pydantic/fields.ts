import { settingOf, type PythonField, type PythonType } from "../../../model/python-type";
import { stringOf, stringValue, type Value } from "../../../model/value";
import { evaluate } from "../evaluate";
import type { Node } from "../parser";
import { meaningOf, pathOf, spanAt, type Scope } from "../scope";
import { sourceOf } from "../syntax";
import { isField, typeOf, withMetadata } from "./annotations";

/** A parameter, or an annotated name in a class. */
export interface FieldSyntax {
  readonly node: Node;
  readonly name: Node;
  readonly type: Node | undefined;
  readonly value: Node | undefined;
}

export function fieldOf(
  { node, name: nameNode, type: typeNode, value: valueNode }: FieldSyntax,
  scope: Scope,
): PythonField {
  const name = stringValue(
    { ...spanAt(scope, nameNode), syntax: undefined },
    sourceOf(nameNode, scope.unit),
  );
  const annotated: PythonType = typeNode
    ? typeOf(evaluate(typeNode, scope), scope)
    : { kind: "any", at: name };
  const value = valueNode && evaluate(valueNode, scope);
  const isPlain = value && !isField(value, scope) && pathOf(value, scope) !== "builtins.Ellipsis";
  const type = value && isField(value, scope) ? withMetadata(annotated, value, scope) : annotated;
  const fallback = isPlain ? value : settingOf(type, "default")?.value;
  const keys = aliasesOf(
    settingOf(type, "validation_alias")?.value ?? settingOf(type, "alias")?.value,
    scope,
  );
  const known = keys.filter((key) => key !== undefined);
  return {
    name,
    type: known.length < keys.length ? { ...type, isOpen: true } : type,
    default: fallback,
    isRequired: !fallback && !settingOf(type, "default_factory"),
    at: spanAt(scope, node),
    annotation: typeNode && spanAt(scope, typeNode),
    assigned: valueNode && spanAt(scope, valueNode),
    key: known[0] ?? name.value,
    keys: known.length > 0 ? known : [name.value],
  };
}

function aliasesOf(alias: Value | undefined, scope: Scope): (string | undefined)[] {
  const known = meaningOf(alias, scope);
  if (known?.kind === "external" && known.path.endsWith(".AliasChoices()"))
    return known.args?.positional.map((get) => stringOf(get())) ?? [];
  return alias && alias.kind !== "null" ? [stringOf(alias)] : [];
}
