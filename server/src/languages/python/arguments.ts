import { once } from "../../model/collections";
import type { Span } from "../../model/span";
import {
  computedAt,
  makeEntry,
  objectValue,
  stringValue,
  type Entry,
  type ObjectValue,
  type StringValue,
  type Value,
} from "../../model/value";
import type { Node } from "./parser";
import { spanAt, type Scope } from "./scope";
import { argumentsOfCall, childOf, sourceOf } from "./syntax";

interface Keyword {
  readonly key: StringValue;
  readonly value: () => Value;
  readonly end: number;
}

/** The arguments of a call. Each is evaluated when it is first asked for. */
export class Arguments {
  readonly positional: (() => Value)[] = [];
  readonly keywords = new Map<string, Keyword>();
  /** There may be more. */
  isOpen = false;

  constructor(readonly at: Span) {}

  static of(value: Value): Arguments {
    const args = new Arguments(value);
    args.positional.push(() => value);
    return args;
  }

  static ofCall(
    call: Node,
    outer: Scope,
    evaluate: (node: Node, scope: Scope) => Value,
  ): Arguments {
    const scope = { ...outer, registrations: undefined };
    const args = new Arguments(spanAt(scope, call));
    for (const node of argumentsOfCall(call)) {
      const [name, value = node] = [childOf(node, "name"), childOf(node, "value")];
      if (node.type === "keyword_argument" && name) {
        const key = stringValue(computedAt(spanAt(scope, name)), sourceOf(name, scope.unit));
        args.keywords.set(key.value, {
          key,
          value: once(() => evaluate(value, scope)),
          end: node.end,
        });
      } else if (node.type.endsWith("_splat"))
        args.spread(evaluate(node.children[0] ?? node, scope));
      else args.positional.push(once(() => evaluate(node, scope)));
    }
    return args;
  }

  private spread(value: Value): void {
    if (value.kind === "array") this.positional.push(...value.items.map((item) => () => item));
    if (value.kind === "object")
      for (const { key, value: inner, end } of value.entries)
        this.keywords.set(key.value, { key, value: () => inner, end });
    this.isOpen ||= !("open" in value) || value.open;
  }

  /** The argument of a name, or else the one at an index. */
  get(name: string, index = -1): Value | undefined {
    return (this.keywords.get(name)?.value ?? this.positional[index])?.();
  }

  entries(): Entry[] {
    return [...this.keywords.values()].map(({ key, value, end }) => makeEntry(key, value(), end));
  }

  asObject(): ObjectValue {
    return objectValue(computedAt(this.at), this.entries(), this.isOpen);
  }
}
