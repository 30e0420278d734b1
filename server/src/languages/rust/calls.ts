import {
  arrayValue,
  itemsOf,
  makeEntry,
  objectValue,
  stringValue,
  unknownValue,
  type Value,
} from "../../model/value";
import { parseEmbedded } from "../json/embedded";
import { problemIn } from "../json/parse";
import { fromPairs } from "../pairs";
import { evaluateHelper } from "./definitions";
import { evaluate, type Path } from "./evaluate";
import { Kind } from "./kind";
import { derivedByGenerator, derivedByRmcp } from "./schemars/calls";
import { compactText, runAt, tokenAt, type Scope } from "./scope";
import type { Run } from "./tokens";

const DERIVES = /^(cached_)?schema_for|^(into_)?(root_|sub)?schema_for|^json_schema$/;
const WRAPPERS =
  /^(Some|Ok|Borrowed|Owned|to_value|from_value|from|try_from|from_iter|from_static)$|^(Arc|Rc|Box)::(new|clone)$|^Value::[A-Z]/;
const LAZY = /^(Lazy|LazyLock|LazyCell)::new$/;
const MAPS = /(^|[a-z])Map$|^JsonObject$/;
export const TOOL_CONSTRUCTOR =
  /^\w*(Tool|Function(Declaration|Definition))\w*::(new(_with_raw)?|function)$/;

/** Methods that hand on their receiver's JSON as it is. */
const TRANSPARENT = new Set(
  `as_object as_ref as_slice as_str clone cloned collect copied expect into into_iter into_owned iter
  map_err ok to_owned to_string to_value to_vec try_into unwrap unwrap_or unwrap_or_default
  unwrap_or_else`.split(/\s+/),
);

const CONVERSION =
  /^(?:\|\w+\|[*&]*\w+\.(?:to_string|to_owned|into|clone)\(\)|\w+::(?:from|new|into|to_string|to_owned))$/;

export function evaluateCall(path: Path, opener: number, scope: Scope): Value {
  const { tokens } = scope;
  const at = runAt(scope, { from: path.token, to: tokens.after(opener) });
  const { last, segments } = path;
  const owner = segments.at(-2) ?? "";
  const qualified = `${owner}::${last}`;
  const args = tokens.args(opener);
  const [first] = args;

  if (DERIVES.test(last)) {
    const own = evaluateHelper(path, args, scope);
    return (
      (own?.kind === "object" ? own : derivedByRmcp(path, scope)) ?? unknownValue(at, "derived")
    );
  }
  if (!first || last === "with_capacity") {
    if (MAPS.test(owner) && /^(new|default|with_capacity)$/.test(last)) return objectValue(at, []);
    if (owner === "Vec") return arrayValue(at, []);
    if (qualified === "String::new") return stringValue(at, "");
  } else if (args.length === 1) {
    if (last === "from_str") return fromJsonText(evaluate(first, scope), scope);
    if (LAZY.test(qualified)) return evaluateThunk(first, scope);
    if (WRAPPERS.test(last) || WRAPPERS.test(qualified)) {
      // The project's own `from` may do anything.
      const own =
        owner === "" || WRAPPERS.test(qualified) ? undefined : evaluateHelper(path, args, scope);
      if (own) return own;
      const value = evaluate(first, scope);
      return MAPS.test(owner) ? fromPairs(value) : value;
    }
  } else if (TOOL_CONSTRUCTOR.test(qualified) && args.length === 3) {
    const entries = ["name", "description", "parameters"].map((name, index) =>
      makeEntry(stringValue(at, name), evaluate(args[index] ?? first, scope)),
    );
    return objectValue(at, entries);
  }

  const isNewtype =
    /^[A-Z]\w*Schema$|^Json\w*$/.test(last) || /^Tool(Def\w*|Spec)?::[A-Z]/.test(qualified);
  const returned = isNewtype ? undefined : evaluateHelper(path, args, scope);
  if (returned) return returned;
  // rmcp's `object(json!(..))`.
  const wraps = isNewtype || (last === "object" && /^(model|rmcp|)$/.test(owner));
  return wraps && first && args.length === 1 ? evaluate(first, scope) : unknownValue(at);
}

export function evaluateMethod(receiver: Value, name: number, opener: number, scope: Scope): Value {
  const { tokens } = scope;
  const method = tokens.text(name);
  const [first] = tokens.args(opener);
  if (first && /^get_or_(try_)?init$/.test(method)) return evaluateThunk(first, scope);
  if (DERIVES.test(method))
    return derivedByGenerator(name, scope) ?? unknownValue(tokenAt(scope, name), "derived");
  if (receiver.kind === "unknown") return receiver;
  if (method === "collect" && isPairs(receiver)) return fromPairs(receiver);
  if (TRANSPARENT.has(method)) return receiver;
  if (method === "trim" && receiver.kind === "string")
    return stringValue(receiver, receiver.value.trim());
  if (method === "parse" && receiver.kind === "string") return fromJsonText(receiver, scope);
  const converts = first && method === "map" && CONVERSION.test(compactText(first, scope));
  return converts ? receiver : unknownValue(tokenAt(scope, name));
}

/** `|| value`, or the name of a function that takes nothing. */
function evaluateThunk(run: Run, scope: Scope): Value {
  const { tokens } = scope;
  if (tokens.is(run.from, "||")) return evaluate({ from: run.from + 1, to: run.to }, scope);
  const segments = compactText(run, scope).split("::");
  const path = { token: run.from, segments, last: segments.at(-1) ?? "" };
  const value = tokens.kind(run.from) === Kind.Word ? evaluateHelper(path, [], scope) : undefined;
  return value ?? unknownValue(runAt(scope, run));
}

export function fromJsonText(text: Value, { budget }: Scope): Value {
  if (text.kind !== "string") return text;
  if (!/^\s*[{[]/.test(text.value)) return unknownValue(text);
  const parsed = parseEmbedded(text);
  const problem = problemIn(parsed, "");
  if (problem) budget.fail(problem.kind, problem.at, problem.message);
  return parsed.value;
}

function isPairs(value: Value): boolean {
  return itemsOf(value).length > 0 && itemsOf(value).every((pair) => itemsOf(pair).length === 2);
}
