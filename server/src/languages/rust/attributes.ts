import type { Attribute } from "../../model/rust-type";
import { spanOf, textOf, type Span } from "../../model/span";
import {
  computedAt,
  stringOf,
  stringValue,
  unknownValue,
  type StringValue,
  type Value,
} from "../../model/value";
import { extentsIn } from "../structure";
import { joinedText } from "../text";
import { evaluateHelper } from "./definitions";
import { evaluate } from "./evaluate";
import { evaluateJson } from "./json-macro";
import { Kind } from "./kind";
import { decodeString } from "./literals";
import { keptText, runAt, tokenAt, type Scope } from "./scope";
import type { Run } from "./tokens";
import { typeInText } from "./types";

const FAMILIES = /^(serde|serde_as|schemars|json_schema|validate|garde)$/;
const NAMES_A_TYPE = /^(with|from|try_from)$/;

export interface Lead {
  readonly attributes: Attribute[];
  readonly derives: string[];
  readonly docs: StringValue | undefined;
  readonly head: Span;
  /** The first token after the attributes and the visibility. */
  readonly next: number;
}

/** What stands before an item, a field or a variant. */
export function readLead(from: number, scope: Scope): Lead {
  const { tokens } = scope;
  const attributes: Attribute[] = [];
  const derives: string[] = [];
  const lines = docLinesBefore(from, scope);

  function read({ from: first, to }: Run): void {
    const opener = tokens.seek(first, Kind.OpenParen, Kind.Equals, to);
    const family = tokens.text(opener - 1);
    if (family === "doc" && tokens.kind(opener) === Kind.Equals)
      lines.push(evaluate({ from: opener + 1, to }, scope));
    if (/^(default|deprecated)$/.test(tokens.text(first)))
      attributes.push({
        family: "rust",
        name: keptText(scope, first),
        at: tokenAt(scope, first),
        ...placeOf({ from: first, to }, scope),
        value: undefined,
        inner: [],
      });
    if (tokens.kind(opener) !== Kind.OpenParen) return;
    const parts = tokens.args(opener);
    if (family === "cfg_attr") parts.slice(1).forEach(read);
    else if (family === "derive") derives.push(...parts.map((part) => tokens.text(part.to - 1)));
    else if (FAMILIES.test(family))
      attributes.push(...parts.map((part) => readOption(family.replace("_as", ""), part, scope)));
  }

  let next = from;
  while (tokens.kind(next) === Kind.Hash) {
    const opener = tokens.kind(next + 1) === Kind.Bang ? next + 2 : next + 1;
    read(tokens.inside(opener));
    next = tokens.after(opener);
    lines.push(...docLinesBefore(next, scope));
  }
  if (tokens.is(next, "pub"))
    next =
      tokens.kind(next + 1) === Kind.OpenParen &&
      /^(crate|super|self|in)$/.test(tokens.text(next + 2))
        ? tokens.after(next + 1)
        : next + 1;
  const text = joinedText(
    lines.map((line, index) =>
      stringOf(line)
        ?.replace(/^ /, "")
        .concat(index < lines.length - 1 ? "\n" : ""),
    ),
  );
  return {
    attributes,
    derives,
    next,
    head: tokenAt(scope, from),
    docs: lines[0] && text !== undefined ? stringValue(computedAt(lines[0]), text) : undefined,
  };
}

function docLinesBefore(token: number, { tokens, unit }: Scope): Value[] {
  const gap = {
    start: Math.max(unit.start, token === 0 ? 0 : tokens.end(token - 1)),
    end: tokens.start(token),
  };
  return extentsIn(tokens.comments, gap).flatMap(({ start, end }) => {
    const at = spanOf(unit, start - unit.start, end - unit.start);
    const [, line, block] = /^\/\/\/(?!\/)([^]*)|^\/\*\*(?!\*)([^]*)\*\/$/.exec(textOf(at)) ?? [];
    const text = line ?? block;
    return text === undefined ? [] : stringValue(at, text.replaceAll("\r\n", "\n"));
  });
}

/** The attribute around an option, and the tokens that have to go with the option. */
function placeOf(option: Run, scope: Scope): Pick<Attribute, "holder" | "removal"> {
  const { tokens } = scope;
  let removal: Run | undefined;
  let { from, to } = option;
  let list = tokens.parent(from);
  for (; tokens.kind(list) === Kind.OpenParen; list = tokens.parent(list)) {
    const parts = tokens.args(list);
    // The first part of `cfg_attr` is its condition.
    const others = parts.length - (tokens.is(list - 1, "cfg_attr") ? 2 : 1);
    const isLast = parts.at(-1)?.from === from;
    if (others > 0) removal ??= isLast ? { from: from - 1, to } : { from, to: to + 1 };
    [from, to] = [tokens.pathStart(list - 1), tokens.after(list)];
  }
  const holder = runAt(scope, { from: list - 1, to: tokens.after(list) });
  return { holder, removal: removal ? runAt(scope, removal) : holder };
}

export function readOption(family: string, run: Run, scope: Scope): Attribute {
  return { ...optionIn(family, run, scope), ...placeOf(run, scope) };
}

function optionIn(family: string, run: Run, scope: Scope): Omit<Attribute, "holder" | "removal"> {
  const { tokens } = scope;
  const { from, to } = run;
  const at = runAt(scope, run, "rust");
  if (tokens.kind(from) === Kind.Bang)
    return { family, name: `!${keptText(scope, from + 1)}`, at, value: undefined, inner: [] };
  const isNamed =
    tokens.kind(from) !== Kind.Minus &&
    (to === from + 1 ||
      tokens.kind(from + 1) === Kind.Equals ||
      tokens.kind(from + 1) === Kind.OpenParen);
  if (!isNamed || tokens.kind(from) === Kind.Number)
    return { family, name: "", at, value: evaluate(run, scope), inner: [] };
  const isText = tokens.kind(from) === Kind.String;
  const name = isText ? decodeString(keptText(scope, from)) : keptText(scope, from);
  if (tokens.kind(from + 1) === Kind.OpenParen)
    return {
      family,
      name,
      at,
      value: undefined,
      inner: tokens.args(from + 1).map((part) => readOption(family, part, scope)),
    };
  if (to === from + 1)
    return {
      family,
      name,
      at,
      value: isText || /^[A-Z]/.test(name) ? evaluate(run, scope) : undefined,
      inner: [],
    };
  const value = evaluateJson({ from: from + 2, to }, scope);
  const text = stringOf(value) ?? "";
  const [, borrowed] = name === "schema_with" ? (/^(.*)::json_schema$/.exec(text) ?? []) : [];
  if (borrowed !== undefined)
    return {
      family,
      name: "with",
      at,
      value,
      inner: [],
      type: typeInText(borrowed, from + 2, scope),
    };
  const segments = text.split("::");
  const path = { token: from, segments, last: segments.at(-1) ?? "" };
  return {
    family,
    name,
    at,
    value,
    inner: [],
    result: name === "default" ? (evaluateHelper(path, [], scope) ?? unknownValue(at)) : undefined,
    type: NAMES_A_TYPE.test(name) ? typeInText(text, from + 2, scope) : undefined,
  };
}
