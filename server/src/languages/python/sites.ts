import type { Extent } from "../../model/span";
import { findMarkers, PYTHON_MARKER } from "../markers";
import { tokenAround } from "../structure";
import type { Site } from "../units";
import { bracketAt, statementAt, type Bracket, type Outline, type Statement } from "./outline";

/** A decorated function, the head of a class, a call, or a dictionary. */
export interface PythonSite extends Site {
  readonly form: "function" | "class" | "expression";
  /** Undefined for an expression. */
  readonly indent: string | undefined;
  /** The key that it stands under. */
  readonly holder: string;
  /** The text that a table lists it under. */
  readonly listedAs: string | undefined;
  /** The outermost function around it. */
  readonly owner: string | undefined;
}

export function findSites(outline: Outline): PythonSite[] {
  return sitesAt(findMarkers(outline.source.text, PYTHON_MARKER), outline);
}

/** Where these functions are called, or used as decorators. */
export function findCallSites(names: readonly string[], outline: Outline): PythonSite[] {
  const uses = new RegExp(String.raw`(?<!def |\w)(?:${names.join("|")})(?=\(|(?<=@[\w.]+)\s)`, "g");
  return sitesAt(
    names.length > 0 ? Array.from(outline.source.text.matchAll(uses), ({ index }) => index) : [],
    outline,
  );
}

function sitesAt(offsets: readonly number[], outline: Outline): PythonSite[] {
  const sites = offsets.flatMap((offset) => siteAt(offset, outline) ?? []);
  return [...new Map(sites.map((site) => [site.start, site])).values()];
}

const WORD = /[\w.]*/y;

function siteAt(offset: number, outline: Outline): PythonSite | undefined {
  const { text } = outline.source;
  WORD.lastIndex = offset;
  const end = offset + (WORD.exec(text)?.[0].length ?? 0);
  const token = tokenAround(outline, offset);
  if (token && (token.start !== offset - 1 || token.end !== end + 1)) return undefined;
  const [statement, bracket] = [statementAt(outline, offset), bracketAt(outline, offset)];
  const site = (
    form: PythonSite["form"],
    { start, end: last }: Extent,
    of: Statement,
    around?: Bracket,
  ): PythonSite => {
    const indent = form === "expression" ? undefined : of.indent;
    const before = form === "expression" ? text.slice(Math.max(0, start - 100), start) : "";
    const holder = /(\w+)["']?\s*[:=]\s*\[?\s*$/.exec(before)?.[1] ?? "";
    const listedAs = /["']([\w.-]+)["'](?:\s*:|\]\s*=)\s*$/.exec(before)?.[1];
    const owner = ownerOf(of);
    const list = around && text[around.start] === "[" ? around.start : undefined;
    return {
      form,
      start,
      end: last,
      indent,
      holder,
      listedAs,
      owner,
      list,
      key: [form, indent?.length, holder, listedAs, owner].join(),
    };
  };
  if (offset < statement.head.start)
    return statement.keyword === "def" ? site("function", statement, statement) : undefined;
  const isMember =
    !bracket &&
    !/^(tool|Tool)/.test(text.slice(offset, end)) &&
    (text[end] !== "(" || text.startsWith("(self", end));
  if (isMember) {
    const owner = [statement.parent, statement.parent?.parent].find(
      (each) => each?.keyword === "class",
    );
    return owner && site("class", { start: owner.start, end: owner.head.end }, owner);
  }
  const own = text[end] === "(" ? bracketAt(outline, end) : bracket;
  if (!own || (statement.keyword && !own.parent)) return undefined;
  const callee = text[own.start] === "(" ? nameBefore(own.start, text) : "";
  // The receiver may be a call itself.
  const receiver = callee.startsWith(".")
    ? bracketAt(outline, own.start - callee.length - 1)
    : undefined;
  const start = receiver
    ? receiver.start - nameBefore(receiver.start, text).length
    : own.start - callee.length;
  const last = text[own.end] === "(" ? bracketAt(outline, own.end) : own;
  return site("expression", { start, end: (last ?? own).end }, statement, own.parent);
}

function nameBefore(offset: number, text: string): string {
  let start = offset;
  while (/[\w.]/.test(text.charAt(start - 1))) start--;
  return text.slice(start, offset);
}

function ownerOf({ parent }: Statement): string | undefined {
  return parent && (ownerOf(parent) ?? (parent.keyword === "def" ? parent.name : undefined));
}
