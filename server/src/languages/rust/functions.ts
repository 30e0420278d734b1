import { isKind, once, remember } from "../../model/collections";
import { LIMITS } from "../../model/limits";
import { words } from "../../model/phrasing";
import type { RustType } from "../../model/rust-type";
import { innermost } from "../../model/serde-names";
import { locate } from "../../model/span";
import { stringValue, unknownValue } from "../../model/value";
import type { Caller, CallForm, Expression, Form, FunctionCode, Parameter } from "../flow/code";
import { answersInTurn } from "../questions";
import { readLead } from "./attributes";
import { patternOf } from "./bindings";
import { Kind } from "./kind";
import { Lowering } from "./lower";
import { JSON_MACRO } from "./macros";
import { isTypeName } from "./modules";
import { lowerPattern } from "./patterns";
import { compactText, keptText, lookUp, runAt, tokenAt, type Resolved, type Scope } from "./scope";
import type { Run } from "./tokens";
import { readType } from "./types";

export function lower(run: Run, scope: Scope): Expression {
  return new Lowering(run, scope).all();
}

export function lowerFunction(fn: number, scope: Scope): FunctionCode | undefined {
  const { params, body } = scope.file.items.signature(fn);
  if (body === undefined) return undefined;

  return {
    name: keptText(scope, fn + 1),
    at: tokenAt(scope, fn + 1),
    parameters: params.map((param) => lowerParameter(param, scope)),
    body: once(() => lower({ from: body, to: scope.tokens.after(body) }, scope)),
    callers: once(() => callersOf(fn, scope)),
  };
}

function callersOf(fn: number, scope: Scope): Caller[] | undefined {
  const isMember = scope.file.items.implOf(scope.tokens.parent(fn)) !== undefined;
  return answersInTurn("caller", keptText(scope, fn + 1), LIMITS.namesakes, (search) =>
    lookUp(scope, fn, search),
  )?.flatMap((caller) => {
    const {
      scope: inner,
      definition: { branch = 0 },
    } = caller;
    const code = resolvedFunction(caller);
    return code && (isMember || !inner.tokens.isMethod(branch))
      ? { code, call: locate(tokenAt(inner, branch)) }
      : [];
  });
}

export function resolvedFunction(resolved: Resolved | undefined): FunctionCode | undefined {
  if (resolved?.definition.kind !== "fn") return undefined;
  const { definition, scope } = resolved;
  return remember(scope.helpers, scope.unit, () => lowerFunction(definition.keyword, scope));
}

const JSON_TYPE = /^(Value|JsonValue|JsonObject)$/;

export function lowerParameter(whole: Run, scope: Scope): Parameter {
  const { tokens } = scope;
  const run = { from: readLead(whole.from, scope).next, to: whole.to };
  const written = patternOf(run, tokens);
  const parameter = { pattern: lowerPattern(written, scope), at: runAt(scope, run) };
  const type = { from: written.to + 1, to: run.to };
  if (written.to === run.to) return parameter;
  if (tokens.someWord(type, JSON_TYPE) && !tokens.someWord(type, /^Parameters$/))
    return { ...parameter, takes: "json" };
  const isTyped = /^(Self::(Args|Input|Params)|(\w+::)*Parameters<.*)$/.test(
    compactText(type, scope),
  );
  return { ...parameter, takes: isTyped ? "typed" : "other", type: () => readType(type, scope) };
}

/** The methods of strings, collections and builders, which are not looked for in the project. */
const STANDARD_METHODS = new Set(
  words(`new insert push push_str json query body header join arg args contains contains_key extend
  take skip truncate from into next replace starts_with ends_with split bind timeout current_dir env map`),
);

/** Names that both clients and a project's own types have. */
const USUAL_METHODS = new Set(
  words(
    "get post put delete send remove write read open parse set add append find call execute run",
  ),
);

export function callForm(
  path: Run,
  receiver: Expression | undefined,
  args: readonly Expression[],
  target: Run | undefined,
  scope: Scope,
): CallForm {
  const { tokens } = scope;
  const last = path.to - 1;
  const name = keptText(scope, last);
  const spelt = (): string => compactText(path, scope).replace(/::<.*>/, "");
  function named(written: string): FunctionCode[] | undefined {
    const resolved = lookUp(scope, path.from, written);
    const isVariable = resolved && isKind(resolved.definition, "value", "let-mut", "param");
    return isVariable ? undefined : [resolvedFunction(resolved) ?? []].flat();
  }

  const isOnSelf = receiver?.kind === "name" && receiver.name === "self";
  const hasUsualName = receiver !== undefined && !isOnSelf && USUAL_METHODS.has(name);
  // What a call gives is a builder or an iterator far more often than a type of the project's.
  const isStandard = STANDARD_METHODS.has(name) || (hasUsualName && receiver.kind === "call");

  function methods(type: RustType | undefined): FunctionCode[] | undefined {
    const own = (isOnSelf ? named(`Self::${name}`) : undefined) ?? [];
    const inner = type && innermost(type);
    const owner = inner?.kind === "named" ? inner.definition.name : undefined;
    if (own.length > 0 || (owner === undefined && isStandard)) return own;
    const all = answersInTurn(
      "method",
      name,
      owner === undefined ? LIMITS.namesakes : LIMITS.types,
      (asked) => lookUp(scope, last, asked),
    );
    const isOfOwner = ({ definition, scope: { file } }: Resolved): boolean =>
      owner === undefined || file.items.enclosingImpl(definition.keyword)?.type === owner;
    return all
      ?.filter(isOfOwner)
      .flatMap((each) => resolvedFunction(each) ?? [])
      .filter(({ parameters }) => parameters.length === args.length);
  }

  function parser(): ReturnType<CallForm["parser"]> {
    const isOnType =
      name === "deserialize" && last > path.from && isTypeName(tokens.text(last - 2));
    const isSerde =
      /^(from_value|from_str|from_slice|deserialize)$/.test(name) &&
      !receiver &&
      (isOnType || !isTypeName(tokens.text(last - 2)) || last === path.from);
    if (
      !isSerde &&
      !parsesIntoItsCallersType(lookUp(scope, path.from, receiver ? `Self::${name}` : spelt()))
    )
      return "none";
    const run = isOnType ? { from: path.from, to: last - 1 } : target;
    const wrapped =
      run && tokens.is(run.from, "Result")
        ? tokens.split({ from: run.from + 2, to: run.to - 1 }, true)[0]
        : run;
    const type = wrapped && readType(wrapped, scope);
    return type && type.kind !== "unknown" ? { kind: "serde", type } : "unknown";
  }

  return {
    kind: "call",
    name: stringValue(tokenAt(scope, last), name),
    owner: last > path.from ? tokens.text(last - 2) : undefined,
    receiver,
    args,
    callees: (type) => (receiver ? methods(type) : named(spelt())),
    hasUsualName,
    parser,
  };
}

/** `fn parse<T: DeserializeOwned>(args: Value) -> Result<T>` */
function parsesIntoItsCallersType(resolved: Resolved | undefined): boolean {
  if (resolved?.definition.kind !== "fn") return false;
  const { tokens, file } = resolved.scope;
  const { keyword } = resolved.definition;
  return tokens.someWord(
    { from: keyword, to: file.items.signature(keyword).body ?? keyword },
    /^Deserialize(Owned)?$/,
  );
}

/** `Value::as_u64` as `|it| it.as_u64()`, and `helper` as `|it| helper(it)`. */
export function pathAsFunction(path: Run, scope: Scope): FunctionCode {
  const at = runAt(scope, path);
  const node = (form: Form): Expression => ({ ...form, at, value: () => unknownValue(at) });
  // A call is only traced if its text has the name of an argument.
  const name = keptText(scope, path.from);
  const it = node({ kind: "name", name });
  const isMethod =
    path.to > path.from + 1 &&
    /^(as|to|into|is|trim|len|clone)(_|$)/.test(scope.tokens.text(path.to - 1));
  const call = isMethod
    ? callForm({ from: path.to - 1, to: path.to }, it, [], undefined, scope)
    : callForm(path, undefined, [it], undefined, scope);
  return {
    name: "",
    at,
    parameters: [{ pattern: { kind: "bind", name }, at }],
    body: () => node(call),
    callers: () => [],
  };
}

export function lowerMacro(
  path: Run,
  opener: number,
  scope: Scope,
  part: (run: Run) => Expression,
): Form {
  const { tokens } = scope;
  const name = tokens.text(path.to - 1);
  const members = (group: number, depth: number): Form => ({
    kind: "group",
    parts: tokens.args(group).flatMap(({ from, to }) => {
      const colon = tokens.seek(from, Kind.Colon, Kind.Colon, to);
      const value = { from: colon < to ? colon + 1 : from, to };
      const isNested = tokens.kind(value.from) === Kind.OpenBrace && depth < LIMITS.imports;
      const at = runAt(scope, value);
      const inner = isNested
        ? { ...members(value.from, depth + 1), at, value: () => unknownValue(at) }
        : part(value);
      const isComputed = colon < to && colon > from + Number(tokens.kind(from) === Kind.String);
      return [
        ...(isComputed ? [[undefined, part({ from, to: colon })] as const] : []),
        [colon < to ? tokens.text(from).replaceAll('"', "") : undefined, inner] as const,
      ];
    }),
  });
  if (JSON_MACRO.test(name) || name === "vec") return members(opener, 0);
  const runs = tokens.args(opener);
  const captured = runs.flatMap(({ from }) =>
    tokens.kind(from) === Kind.String ? [...tokens.text(from).matchAll(/\{([a-z_]\w*)[:}]/g)] : [],
  );
  const at = tokenAt(scope, opener);
  const names = captured.map(([, variable = ""]): Expression => ({
    kind: "name",
    name: variable,
    at,
    value: () => unknownValue(at),
  }));
  // A macro's body is not read, and one of the project's may do anything.
  const isKnown =
    /^(format|write|writeln|print|println|eprintln|panic|bail|anyhow|log|trace|debug|info|warn|error|ensure|assert\w*|matches)$/.test(
      name,
    );
  return {
    kind: "call",
    name: stringValue(tokenAt(scope, path.to - 1), name),
    receiver: undefined,
    args: [...runs.map(part), ...names],
    callees: () => (isKnown ? [] : undefined),
    parser: () => "none",
  };
}
