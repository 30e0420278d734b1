import { LIMITS } from "../../model/limits";
import {
  integerRange,
  type Field,
  type Fields,
  type RustType,
  type TypeDefinition,
  type Variant,
} from "../../model/rust-type";
import { locate, textOf, type Span } from "../../model/span";
import { numberOf } from "../../model/value";
import { readLead } from "./attributes";
import { evaluate } from "./evaluate";
import { Kind } from "./kind";
import { keptText, lookUp, runAt, tokenAt, type Resolved, type Scope } from "./scope";
import { Tokens, type Run } from "./tokens";

/** What the type parameters of a definition stand for. */
export type Generics = ReadonlyMap<string, RustType>;

const NEVER_OWN =
  /^(bool|char|str|String|[iu](8|16|32|64|128|size)|f32|f64|Option|Vec|Box|(\w+::)*JsonObject)$/;
const TRANSPARENT = /^(Box|Rc|Arc|Cow|Cell|RefCell|Mutex|RwLock|Wrapping|Reverse|Parameters|Json)$/;
const FOREIGN = /^(Uuid|Url|PathBuf|Path|DateTime|Naive(Date|Time|DateTime)|IpAddr|Ipv[46]Addr)$/;

/** Tokens that spell a type. Those of a string, as in `with = "T"`, all stand at that string. */
interface Spelling {
  readonly tokens: Tokens;
  readonly scope: Scope;
  readonly generics: Generics;
  readonly standIn?: number;
}

export function readType(run: Run, scope: Scope, generics: Generics = scope.generics): RustType {
  return typeOf(run, { tokens: scope.tokens, scope, generics }, 0);
}

export function typeInText(text: string, token: number, scope: Scope): RustType {
  const tokens = new Tokens({ file: "", text });
  return typeOf(tokens.inside(-1), { tokens, scope, generics: new Map(), standIn: token }, 0);
}

function typeOf(run: Run, spelling: Spelling, depth: number): RustType {
  const { tokens, scope, standIn } = spelling;
  const { to } = run;
  const at = standIn === undefined ? runAt(scope, run, "rust") : tokenAt(scope, standIn);
  const inner = (part: Run): RustType => typeOf(part, spelling, depth + 1);
  let { from } = run;
  while (from < to && /^(&|mut|::|'\w+)$/.test(tokens.text(from))) from++;
  if (from >= to || depth > LIMITS.imports) return { kind: "unknown", at };
  if (tokens.kind(from) === Kind.OpenParen) {
    const items = tokens.split(tokens.inside(from), true).map(inner);
    return items.length === 0 ? { kind: "unit", at } : { kind: "tuple", items, at };
  }
  if (tokens.kind(from) === Kind.OpenBracket) {
    const end = tokens.partner(from);
    const semicolon = tokens.seek(from + 1, Kind.Semicolon);
    const item = inner({ from: from + 1, to: semicolon });
    if (semicolon === end) return { kind: "list", item, isSet: false, at };
    const length =
      standIn === undefined
        ? numberOf(evaluate({ from: semicolon + 1, to: end }, scope))
        : Number(tokens.text(semicolon + 1));
    return length !== undefined && length <= LONGEST_ARRAY
      ? { kind: "array", item, length, at }
      : { kind: "unknown", at };
  }
  const less = tokens.seek(from, Kind.Less, Kind.Less, to);
  const path = tokens.source.text
    .slice(tokens.start(from), tokens.end(less - 1))
    .replace(/\s+|::$/g, "");
  const parts = less < to ? tokens.split({ from: less + 1, to: to - 1 }, true) : [];
  const args = parts.filter((part) => !tokens.text(part.from).startsWith("'")).map(inner);
  const bound = spelling.generics.get(path);
  if (bound) return bound;
  const resolved =
    NEVER_OWN.test(path) ||
    (path.endsWith("Parameters") && args.length === 1) ||
    !/^[\w:]+$/.test(path)
      ? undefined
      : lookUp(scope, standIn ?? from, path);
  if (resolved?.definition.kind === "type") return definedType(resolved, args, at, depth);
  const [head = "", ...rest] = path.split("::");
  return standardType([...(scope.file.imports.named.get(head) ?? [head]), ...rest], args, at);
}

/** serde implements arrays up to this length. */
const LONGEST_ARRAY = 32;

function standardType(path: readonly string[], args: readonly RustType[], at: Span): RustType {
  const name = path.at(-1) ?? "";
  const unknown: RustType = { kind: "unknown", at };
  const [first = unknown, second = unknown] = args;
  if (/^(crate|super|self)$/.test(path[0] ?? "") && !/^(Parameters|JsonObject)$/.test(name))
    return unknown;
  if (name === "bool" || name === "char") return { kind: name, at };
  if (name === "String" || name === "str") return { kind: "string", at };
  if (integerRange(name)) return { kind: "integer", name, at };
  if (/^f(32|64)$/.test(name)) return { kind: "float", name, at };
  if (name === "Option") return { kind: "option", inner: first, at };
  if (/^(Vec|VecDeque|LinkedList|(Hash|BTree|Index)Set)$/.test(name))
    return { kind: "list", item: first, isSet: name.endsWith("Set"), at };
  if (/^(Hash|BTree|Index|)Map$/.test(name)) return { kind: "map", key: first, value: second, at };
  if (name === "JsonObject")
    return { kind: "map", key: { kind: "string", at }, value: { kind: "json", at }, at };
  if (/^(Json)?Value$/.test(name) && (path.length === 1 || path.includes("serde_json")))
    return { kind: "json", at };
  // chrono's `DateTime` has a time zone. Other crates' have other formats.
  if (FOREIGN.test(name) && (name !== "DateTime" || args.length > 0))
    return { kind: "foreign", name, at };
  return TRANSPARENT.test(name) ? first : unknown;
}

function identityOf(type: RustType): string {
  return `${type.at.unit.file} ${locate(type.at).start}`;
}

function afterNameOf(keyword: number, tokens: Tokens): number {
  return tokens.kind(keyword + 2) === Kind.Less ? tokens.afterGenerics(keyword + 2) : keyword + 2;
}

/** The type parameters of a type or a function, with what they are given. */
export function bindGenerics(
  keyword: number,
  args: readonly RustType[],
  at: Span,
  tokens: Tokens,
): Generics {
  const names = tokens
    .split({ from: keyword + 3, to: afterNameOf(keyword, tokens) - 1 }, true)
    .map(({ from }) => tokens.text(from))
    .filter((name) => !name.startsWith("'"));
  return new Map(names.map((name, index) => [name, args[index] ?? { kind: "unknown", at }]));
}

function definedType(
  { definition: { keyword, source, start }, scope }: Resolved,
  args: readonly RustType[],
  at: Span,
  depth: number,
): RustType {
  const { tokens, types } = scope;
  const afterName = afterNameOf(keyword, tokens);
  const generics = bindGenerics(keyword, args, at, tokens);
  if (tokens.is(keyword, "type")) {
    if (!scope.budget.spend()) return { kind: "unknown", at };
    const aliased = { from: afterName + 1, to: tokens.seek(afterName, Kind.Semicolon) };
    return typeOf(aliased, { tokens, scope, generics }, depth + 1);
  }
  const key = [source.file, start, ...args.map(identityOf)].join(" ");
  const known = types.get(key);
  if (known) return { kind: "named", definition: known, at };
  if (types.size >= LIMITS.types) return { kind: "unknown", at };
  // An attribute may name the type that it stands on, so the type is registered before it is read.
  const definition: TypeDefinition = {
    name: keptText(scope, keyword + 1),
    at: tokenAt(scope, keyword + 1),
    head: tokenAt(scope, scope.file.items.headOf(keyword)),
    typeArguments: args.map((arg) => textOf(arg.at)).join(),
    attributes: [],
    derives: [],
    docs: undefined,
    body: { style: "unit", fields: [] },
  };
  types.set(key, definition);
  const { attributes, derives, docs } = readLead(scope.file.items.headOf(keyword), scope);
  Object.assign(definition, { attributes, derives, docs });
  const body =
    tokens.kind(afterName) === Kind.OpenParen
      ? afterName
      : tokens.seek(afterName, Kind.OpenBrace, Kind.Semicolon);
  definition.body = tokens.is(keyword, "enum")
    ? { style: "enum", variants: readVariants(body, scope, generics) }
    : readFields(body, scope, generics);
  return { kind: "named", definition, at };
}

function readVariants(opener: number, scope: Scope, generics: Generics): Variant[] {
  const { tokens } = scope;
  return (tokens.opens(opener) ? tokens.args(opener) : []).map(({ from }) => {
    const { next, attributes, docs, head } = readLead(from, scope);
    return {
      name: keptText(scope, next),
      at: tokenAt(scope, next),
      head,
      attributes,
      docs,
      ...readFields(next + 1, scope, generics),
    };
  });
}

export function readFields(
  opener: number,
  scope: Scope,
  generics: Generics,
  style: Fields["style"] = scope.tokens.kind(opener) === Kind.OpenBrace ? "named" : "tuple",
): Fields {
  const { tokens } = scope;
  if (!tokens.opens(opener)) return { style: "unit", fields: [] };

  const fields = tokens.split(tokens.inside(opener), true).map(({ from, to }, index): Field => {
    const { attributes, docs, head, ...lead } = readLead(from, scope);
    const next = lead.next + Number(tokens.is(lead.next, "mut"));
    const type = readType({ from: style === "named" ? next + 2 : next, to }, scope, generics);
    const isNamed = style === "named";
    const name = isNamed ? keptText(scope, next).replace(/^r#/, "") : String(index);
    const at = isNamed ? tokenAt(scope, next, "rust") : runAt(scope, { from: next, to });
    return { name, at, head, attributes, docs, type };
  });
  return { style, fields };
}
