import { ALL_KEYS } from "../envelope";
import { findMarkers, RUST_MARKER } from "../markers";
import type { ReadOptions } from "../reading";
import { extentsIn } from "../structure";
import type { Site } from "../units";
import type { WrapperForm } from "../wrapper-forms";
import { namesIn, patternOf } from "./bindings";
import { TOOL_CONSTRUCTOR } from "./calls";
import { followChain } from "./chain-sites";
import type { RustFile } from "./file";
import { Kind } from "./kind";
import { JSON_MACRO } from "./macros";
import { fieldsOf, SCHEMA_FIELDS, SCHEMA_METHODS } from "./structs";
import type { Run } from "./tokens";

export type SiteForm =
  | { readonly kind: "chain"; readonly opener: number; readonly calls: readonly number[] }
  | { readonly kind: "constructor"; readonly opener: number }
  | { readonly kind: "impl"; readonly body: number }
  | { readonly kind: "envelope"; readonly holder: string }
  /** A struct literal, or a call of a helper that returns one. */
  | { readonly kind: "expression" }
  | { readonly kind: "attribute"; readonly opener: number; readonly fn: number }
  /** A call of a function that the `wrappers` setting describes. */
  | { readonly kind: "described"; readonly opener: number; readonly parts: WrapperForm }
  /** An enum whose variants are the tools. */
  | { readonly kind: "variants"; readonly keyword: number };

interface Candidate extends Run {
  readonly form: SiteForm;
}

export interface RustSite extends Site, Candidate {
  /** The function that does nothing but make this tool of its arguments. */
  readonly factory: string | undefined;
  /** It may be an old copy of a tool, so the code that takes calls by its name need not be its handler. */
  readonly isDeadCode: boolean;
}

export const ARGUMENT_TYPES = ["Args", "Input", "Params", "RequestArgs"];
export const DEFINITION_METHODS = ["definition", "spec"];
export const NAME_MEMBERS = ["NAME", "name", "TOOL_NAME", "tool_name", "id"];

export function findSites(file: RustFile, skipTests: boolean): RustSite[] {
  const { tokens, items, source } = file;
  const candidates = new Map<number, Candidate>();
  for (const index of findMarkers(source.text, RUST_MARKER)) {
    const token = tokens.at(index);
    const candidate =
      token >= 0 && index < tokens.end(token) ? candidateAt(token, file) : undefined;
    if (candidate && !(skipTests && items.isTest(token))) candidates.set(candidate.from, candidate);
  }
  return outermost([...candidates.values()].sort((a, b) => a.from - b.from)).map((each) =>
    toSite(each, file),
  );
}

/** The calls of functions that make a tool of their arguments. */
export function findCallSites(
  names: readonly string[],
  file: RustFile,
  { skipTests, wrapperForms }: ReadOptions,
): RustSite[] {
  const { tokens, items } = file;
  return names.flatMap((name) => {
    const parts = wrapperForms?.get(name);
    return file.callsOf(name).flatMap((call) => {
      if ((!parts && tokens.kind(call - 1) === Kind.Dot) || (skipTests && items.isTest(call)))
        return [];
      const form: SiteForm = parts
        ? { kind: "described", opener: call + 1, parts }
        : { kind: "expression" };
      return toSite({ from: tokens.pathStart(call), to: tokens.after(call + 1), form }, file);
    });
  });
}

function toSite(candidate: Candidate, file: RustFile): RustSite {
  const { tokens } = file;
  const { from, to, form } = candidate;
  // An item's doc comments are a part of it.
  const gap = { start: from === 0 ? 0 : tokens.end(from - 1), end: tokens.start(from) };
  const isItem = form.kind === "attribute" || form.kind === "variants";
  const [comment] = isItem ? extentsIn(tokens.comments, gap) : [];
  const [start, end] = [comment?.start ?? tokens.start(from), tokens.end(to - 1)];
  const fn = factoryAround(candidate, file);
  const factory = fn === undefined ? undefined : tokens.text(fn + 1);
  const problem = tokens.problemBetween(start, end) ? "problem" : "";
  const isDeadCode = form.kind !== "chain" && file.items.isDeadCode(from);
  const key = `${keyOf(form, from)} ${problem} ${factory ?? ""} ${String(isDeadCode)}`;
  return { from, to, form, start, end, key, list: listOf(from, file), factory, isDeadCode };
}

/** What a form takes from outside its own text. */
function keyOf(form: SiteForm, from: number): string {
  if (form.kind === "chain") return `chain ${form.calls.map((call) => call - from).join()}`;
  if (form.kind === "described") return JSON.stringify(form.parts);
  return form.kind === "envelope" ? `envelope ${form.holder}` : form.kind;
}

/** The array that a declaration stands in, perhaps inside a few wrappers. */
function listOf(token: number, { tokens }: RustFile): number | undefined {
  for (let outer = tokens.parent(token), level = 0; outer >= 0 && level < 4; level++) {
    if (tokens.kind(outer) === Kind.OpenBracket) return outer;
    outer = tokens.parent(outer);
  }
  return undefined;
}

/** A trait impl often builds its own definition struct, which is the same tool again. */
function outermost(candidates: readonly Candidate[]): Candidate[] {
  let implEnd = -1;
  return candidates.filter(({ from, to, form }) => {
    if (form.kind === "impl") implEnd = to;
    return from >= implEnd || form.kind === "impl" || form.kind === "chain";
  });
}

function candidateAt(token: number, file: RustFile): Candidate | undefined {
  const { tokens } = file;
  if (tokens.kind(token) === Kind.String) return envelopeAt(token, file);
  if (tokens.is(token, "content")) return variantsAt(token, file);
  const parent = tokens.parent(token);
  if (tokens.kind(parent - 1) === Kind.Hash) return attributeAt(token, file);
  if (/^(fn|type)$/.test(tokens.text(token - 1))) return implAt(token, file);
  if (tokens.kind(token - 1) === Kind.Dot) return registrationAt(token, file);

  const isNew = tokens.kind(token + 1) === Kind.Path;
  const opener = isNew ? token + 3 : token + 1;
  if (tokens.kind(opener) !== Kind.OpenParen)
    return definitionAt(token, file) ?? structAt(token, file);
  const from = tokens.pathStart(token);
  const arity = tokens.args(opener).length;
  if (tokens.is(token, isNew ? "ToolBuilder" : "tool")) {
    const hasProblem = tokens.problemBetween(
      tokens.start(from),
      tokens.end(tokens.partner(opener)),
    );
    const chain =
      arity === 2
        ? followChain(from, opener, file)
        : hasProblem && { calls: [], to: tokens.after(opener) };
    if (!chain || (from === token && !isNew && definesOtherTool(file))) return undefined;
    return { from, to: chain.to, form: { kind: "chain", opener, calls: chain.calls } };
  }
  const constructs = TOOL_CONSTRUCTOR.test(`${tokens.text(token)}::${tokens.text(token + 2)}`);
  if (!constructs || arity < 3 || arity > 4) return undefined;
  return { from, to: tokens.after(opener), form: { kind: "constructor", opener } };
}

/** `registry.register("name", "description", schema, handler)` */
function registrationAt(method: number, { tokens }: RustFile): Candidate | undefined {
  const opener = method + 1;
  const isRegistration = tokens.isMethod(method) && tokens.text(method).startsWith("register");
  return isRegistration
    ? { from: method, to: tokens.after(opener), form: { kind: "constructor", opener } }
    : undefined;
}

function definesOtherTool({ tokens, items }: RustFile): boolean {
  return items
    .called("tool")
    .some(
      (fn) =>
        tokens.is(fn, "fn") &&
        tokens.parent(fn) < 0 &&
        !tokens.someWord(items.extent(fn), /^ToolBuilder$/),
    );
}

/** The keyword of the item that an attribute stands on. */
function itemAfter(opener: number, { tokens, items }: RustFile): number | undefined {
  const { to } = items.extent(opener);
  let keyword = opener;
  while (keyword < to && !/^(fn|struct|enum)$/.test(tokens.text(keyword)))
    keyword = tokens.after(keyword);
  return keyword + 1 < to ? keyword : undefined;
}

function attributeAt(token: number, file: RustFile): Candidate | undefined {
  const { tokens, items } = file;
  const opener = tokens.parent(token);
  const isTool =
    tokens.pathStart(token) === opener + 1 && /^(\w+_)?tool$|^tool_macro$/.test(tokens.text(token));
  const fn = isTool ? itemAfter(opener, file) : undefined;
  // rmcp 0.1 marks parameters, and its `impl`, with the same attribute.
  if (fn === undefined || tokens.kind(tokens.parent(opener)) === Kind.OpenParen) return undefined;
  return {
    from: items.headOf(fn),
    to: items.extent(fn).to,
    form: { kind: "attribute", opener, fn },
  };
}

function variantsAt(option: number, file: RustFile): Candidate | undefined {
  const { tokens, items } = file;
  const keyword = itemAfter(tokens.parent(tokens.parent(option)), file);
  return keyword !== undefined && tokens.is(keyword, "enum")
    ? {
        from: items.headOf(keyword),
        to: items.extent(keyword).to,
        form: { kind: "variants", keyword },
      }
    : undefined;
}

function implAt(name: number, { tokens, items }: RustFile): Candidate | undefined {
  const impl = [...SCHEMA_METHODS, ...ARGUMENT_TYPES].includes(tokens.text(name))
    ? items.implOf(tokens.parent(name))
    : undefined;
  if (!impl?.trait || items.member(impl.body, NAME_MEMBERS) === undefined) return undefined;
  return {
    from: impl.keyword,
    to: tokens.after(impl.body),
    form: { kind: "impl", body: impl.body },
  };
}

/** A trait impl whose `definition()` gives the schema beside the name. */
function definitionAt(field: number, file: RustFile): Candidate | undefined {
  const { tokens, items } = file;
  const fn = structAt(field, file) && items.enclosingFunction(field);
  const impl =
    fn !== undefined && DEFINITION_METHODS.includes(tokens.text(fn + 1))
      ? items.implOf(tokens.parent(fn))
      : undefined;
  return impl?.trait
    ? { from: impl.keyword, to: tokens.after(impl.body), form: { kind: "impl", body: impl.body } }
    : undefined;
}

function structAt(field: number, file: RustFile): Candidate | undefined {
  const { tokens } = file;
  const opener = tokens.parent(field);
  const isField =
    SCHEMA_FIELDS.includes(tokens.text(field)) &&
    tokens.kind(opener) === Kind.OpenBrace &&
    (opener === field - 1 || tokens.kind(field - 1) === Kind.Comma) &&
    /^[A-Z]/.test(tokens.text(opener - 1));
  if (!isField) return undefined;
  const [from, to] = [tokens.pathStart(opener - 1), tokens.after(opener)];
  const isPattern =
    /^(=|=>|if|in|\|)$/.test(tokens.text(to)) || /^(struct|let)$/.test(tokens.text(from - 1));
  if (isPattern || !fieldsOf(opener, file).some(({ name }) => name === "name")) return undefined;
  if (file.items.keywordOf(tokens.parent(opener), "enum") !== undefined) return undefined;
  return { from, to, form: { kind: "expression" } };
}

const ENVELOPE_KEYS = ALL_KEYS.map((key) => `"${key}"`);

function envelopeAt(key: number, { tokens }: RustFile): Candidate | undefined {
  const opener = tokens.parent(key);
  if (tokens.kind(key + 1) !== Kind.Colon || !ENVELOPE_KEYS.includes(tokens.text(key)))
    return undefined;
  let macro = opener;
  while (macro >= 0 && tokens.kind(macro - 1) !== Kind.Bang) macro = tokens.parent(macro);
  if (tokens.kind(opener) !== Kind.OpenBrace || !JSON_MACRO.test(tokens.text(macro - 2)))
    return undefined;
  const keyed = tokens.kind(opener - 1) === Kind.Colon ? opener : tokens.parent(opener);
  const holder = tokens.kind(keyed - 1) === Kind.Colon ? tokens.text(keyed - 2).slice(1, -1) : "";
  return { from: opener, to: tokens.after(opener), form: { kind: "envelope", holder } };
}

function factoryAround(candidate: Candidate, { tokens, items }: RustFile): number | undefined {
  const { form, from, to } = candidate;
  const isFormed =
    form.kind === "expression" ||
    (form.kind === "constructor" && tokens.args(form.opener).length === 3);
  const inMacro = form.kind === "envelope" && tokens.kind(from - 2) === Kind.Bang;
  const last = inMacro ? to + 1 : to;
  if ((!isFormed && !inMacro) || tokens.kind(last) !== Kind.CloseBrace) return undefined;
  const fn = items.keywordOf(tokens.partner(last), "fn");
  if (fn === undefined || !/^\w+$/.test(tokens.text(fn + 1)) || tokens.is(fn + 1, "new"))
    return undefined;
  const [first] = items
    .signature(fn)
    .params.flatMap((param) => namesIn(patternOf(param, tokens), tokens));
  return first !== undefined && /name|^id$/.test(tokens.text(first)) ? fn : undefined;
}
