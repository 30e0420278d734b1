import type { Span } from "../../model/span";
import { arrayValue, computedAt, stringOf, stringValue, type Value } from "../../model/value";
import type { Arguments } from "./arguments";
import { memberOf } from "./definitions";
import { cleanDoc, dedent } from "./literals";
import { schemaOfClass } from "./pydantic/models";
import { meaningOf, type Scope } from "./scope";

/** The functions and methods that declarations are written with. */

export function builtInFunction(path: string, args: Arguments, scope: Scope): Value | undefined {
  const at = computedAt(args.at);
  const argument = (index: number): Value | undefined => args.positional[index]?.();
  const changed = (change: (text: string) => string): Value | undefined => {
    const text = stringOf(argument(0));
    return text === undefined ? undefined : stringValue(at, change(text));
  };
  switch (path) {
    case "builtins.dict":
      return args.positional.length === 0 ? args.asObject() : undefined;
    case "builtins.list":
    case "builtins.tuple":
    case "copy.copy":
    case "copy.deepcopy": {
      const first = argument(0);
      return first?.kind === "array" || (first?.kind === "object" && path.startsWith("copy"))
        ? first
        : undefined;
    }
    case "typing.cast":
    case "typing.NewType":
      return argument(1);
    case "builtins.getattr": {
      const [owner, name] = [argument(0), stringOf(argument(1))];
      return owner && name !== undefined ? memberOf(owner, name, at, scope) : undefined;
    }
    case "textwrap.dedent":
      return changed(dedent);
    case "inspect.cleandoc":
      return changed(cleanDoc);
    default:
      return undefined;
  }
}

export function builtInMethod(
  receiver: Value,
  name: string,
  args: Arguments,
  place: Span,
  scope: Scope,
): Value | undefined {
  const at = computedAt(place);
  if (args.positional.length + args.keywords.size > 0) return undefined;
  if (receiver.kind === "string" && name === "strip") return stringValue(at, receiver.value.trim());
  if (receiver.kind === "object") {
    const items = receiver.entries.map(
      ({ key, value }) => ({ keys: key, values: value, items: arrayValue(at, [key, value]) })[name],
    );
    if (/^(keys|values|items)$/.test(name))
      return arrayValue(
        at,
        items.filter((item) => !!item),
        receiver.open,
      );
    return name === "copy" ? receiver : undefined;
  }
  const known = meaningOf(receiver, scope);
  return known?.kind === "class" && /^(model_json_)?schema$/.test(name)
    ? schemaOfClass(known, at)
    : undefined;
}
