import { LIMITS } from "../../model/limits";
import { isMisaligned } from "../../model/lines";
import type { Extent } from "../../model/span";
import { PARAMETER_KEYS, SCHEMA_KEYS } from "../envelope";
import type { Site } from "../units";

export interface JsonSite extends Site {
  /** The key that the envelope, or its array, stands under. */
  readonly holder: string;
  /** Its closing brace is missing, or belongs to something else. */
  readonly unclosed: boolean;
}

/** The length of an envelope that is known to start at an offset and to be valid JSON. */
export type SoundLength = (start: number) => number | undefined;

interface Frame {
  start: number;
  isObject: boolean;
  /** The quotes of the key whose value is being read, or -1 before the colon. */
  keyStart: number;
  keyEnd: number;
  hasName: boolean;
  hasSchema: boolean;
  looksLikeSchema: boolean;
  /** How many sites had been found when it opened. */
  sitesBefore: number;
}

const [QUOTE, COMMA, SLASH, COLON, BACKSLASH, NEWLINE] = [34, 44, 47, 58, 92, 10];
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [91, 93, 123, 125];
const SCHEMA_SIGNS = ["type", "properties"];
const NAME = ["name"];

/**
 * Finds the envelopes by brackets and keys alone, at a small part of the cost of parsing. This is
 * what lets an edit parse only the tool that it touches.
 */
export function skim(text: string, extent: Extent, soundLength: SoundLength): JsonSite[] {
  const first = scan(text, extent, false, soundLength);
  return first.balanced ? first.sites : scan(text, extent, true, soundLength).sites;
}

function scan(
  text: string,
  { start, end }: Extent,
  wary: boolean,
  soundLength: SoundLength,
): { sites: JsonSite[]; balanced: boolean } {
  const sites: JsonSite[] = [];
  const stack: Frame[] = [];
  let top: Frame | undefined;
  let balanced = true;
  let [stringStart, stringEnd] = [-1, -1];

  function keyIs({ keyStart, keyEnd }: Frame, names: readonly string[]): boolean {
    for (const name of names) {
      if (keyEnd - keyStart === name.length + 1 && text.startsWith(name, keyStart + 1)) return true;
    }
    return false;
  }

  function close(at: number, matched: boolean): void {
    const frame = stack.pop();
    top = stack.at(-1);
    if (!matched) balanced = false;
    if (!frame?.isObject) return;
    if (top && (keyIs(top, SCHEMA_KEYS) || (frame.looksLikeSchema && keyIs(top, PARAMETER_KEYS)))) {
      top.hasSchema = true;
    }
    if (!frame.hasName || !frame.hasSchema) return;
    const unclosed = !matched || (wary && isMisaligned(text, frame.start, at));
    // An unclosed tool may have swallowed later ones. Inside a sound one, they are only data.
    if (!unclosed) sites.length = frame.sitesBefore;
    const keyed = top?.isObject ? top : stack.at(-2);
    const holder = keyed?.isObject ? text.slice(keyed.keyStart + 1, Math.max(keyed.keyEnd, 0)) : "";
    const list = (stack.findLast((outer) => !outer.isObject) ?? top)?.start ?? -1;
    const siteEnd = sites[frame.sitesBefore]?.start ?? (matched ? at + 1 : at);
    const key = unclosed ? `${holder} unclosed` : holder;
    sites.splice(frame.sitesBefore, 0, {
      start: frame.start,
      end: siteEnd,
      key,
      list,
      holder,
      unclosed,
    });
  }

  for (let at = start; at < end; at++) {
    const char = text.charCodeAt(at);
    if (char <= 32) continue;
    if (char === QUOTE) {
      stringStart = at;
      at = stringEnd = endOfString(text, at, end);
      if (text.charCodeAt(at) !== QUOTE) balanced = false;
      if (top && !top.hasName && keyIs(top, NAME)) top.hasName = true;
      if (top && text.charCodeAt(stringStart + 1) === OPEN_OBJECT && keyIs(top, SCHEMA_KEYS))
        top.hasSchema = true;
    } else if (char === COLON && top?.isObject) {
      top.keyStart = stringStart;
      top.keyEnd = stringEnd;
      top.looksLikeSchema ||= keyIs(top, SCHEMA_SIGNS);
    } else if (char === COMMA && top) {
      top.keyStart = top.keyEnd = -1;
    } else if (char === OPEN_OBJECT || char === OPEN_ARRAY) {
      // The parser reports text that is nested too deeply.
      if (stack.length > LIMITS.depth) break;
      const isObject = char === OPEN_OBJECT;
      const known = top?.isObject ? undefined : soundLength(at);
      top = {
        start: at,
        isObject,
        keyStart: -1,
        keyEnd: -1,
        hasName: known !== undefined,
        hasSchema: known !== undefined,
        looksLikeSchema: false,
        sitesBefore: sites.length,
      };
      stack.push(top);
      // Skip an unchanged envelope, up to its closing brace.
      if (known !== undefined) at += known - 2;
    } else if (char === CLOSE_OBJECT || char === CLOSE_ARRAY) {
      const isObject = char === CLOSE_OBJECT;
      if (top?.isObject !== isObject) {
        balanced = false;
        if (!stack.some((frame) => frame.isObject === isObject)) continue;
        while (top && top.isObject !== isObject) close(at, false);
      }
      close(at, true);
    } else if (char === SLASH) {
      at = endOfComment(text, at, end);
    }
  }
  while (top) close(end, false);
  return { sites, balanced };
}

/** The closing quote, or the end of the line where there is none. */
function endOfString(text: string, opening: number, end: number): number {
  for (let at = opening + 1; at < end; at++) {
    const char = text.charCodeAt(at);
    if (char === QUOTE || char === NEWLINE) return at;
    if (char === BACKSLASH) at++;
  }
  return end;
}

function endOfComment(text: string, slash: number, end: number): number {
  const terminator = { "/": "\n", "*": "*/" }[text.charAt(slash + 1)];
  if (terminator === undefined) return slash;
  const found = text.indexOf(terminator, slash + 2);
  return found < 0 ? end : found + terminator.length - 1;
}
