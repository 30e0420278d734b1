import type * as TS from "typescript";
import { differenceBetween } from "../../model/difference";
import type { Extent, SourceFile } from "../../model/span";
import { firstPast } from "../structure";
import { findBrokenText, without, type BrokenText } from "./broken-text";
import { loadCompiler, parseText, syntaxErrorsOf, ts } from "./compiler";
import type { Mutation } from "./mutations";
import { reparseInPlace } from "./reparse";
import { nodeAt } from "./syntax";

/** A parsed file, with the tables that are built from it on first need. */
export interface ParsedFile extends SourceFile {
  /** Without the broken text, if there is any, so that the rest of the file reads as it will once that is whole. */
  readonly tree: TS.SourceFile;
  readonly broken?: BrokenText | undefined;
  /** What each scope declares. A node that outlives an edit still declares the same. */
  readonly scopes: WeakMap<TS.Node, Map<string, TS.Node>>;
  mutations?: Map<string, Mutation[]>;
  words?: Map<string, number[]>;
  branches?: Map<string, number[]>;
  held?: Map<string, number[]>;
}

/** Parses a file. The tree of `previous` is taken apart for what has not changed. */
export function parseFile({ file, text }: SourceFile, previous?: ParsedFile): ParsedFile {
  loadCompiler();
  const scopes = previous?.scopes ?? new WeakMap();
  const sound = previous && syntaxErrorsOf(previous.tree).length === 0 ? previous.tree : undefined;
  const near = sound && brokenTextAtEdit(sound, text);
  if (near)
    return {
      file,
      text,
      scopes,
      broken: near,
      tree: afreshIfBroken(updated(sound, without(text, near))),
    };
  const whole = sound ? updated(sound, text) : parseText(file, text);
  const broken = findBrokenText(text, whole);
  const tree = broken ? parseText(file, without(text, broken)) : whole;
  return { file, text, scopes, broken, tree };
}

/** How much text after an edit is parsed in search of an error, and how much of that the cut itself may spoil. */
const [LOOK_AHEAD, MARGIN] = [3000, 1000];

/** Finds what an edit has broken by parsing only the text around it, since all before that is known to be sound. */
function brokenTextAtEdit(sound: TS.SourceFile, text: string): BrokenText | undefined {
  const edit = differenceBetween(sound.text, text);
  const end = edit.end + edit.growth + LOOK_AHEAD;
  if (end >= text.length) return undefined;
  const excerpt = parseFrom(edit.start, text.slice(0, end), sound);
  const isCertain = (syntaxErrorsOf(excerpt)[0]?.start ?? end) < end - MARGIN;
  return isCertain ? findBrokenText(text, excerpt) : undefined;
}

/** Parses a text with spaces for the statements and the array items that end before an offset. They are as in `tree`. */
function parseFrom(offset: number, text: string, tree: TS.SourceFile): TS.SourceFile {
  const startOf = (list: TS.NodeArray<TS.Node>): number =>
    list[Math.max(0, firstPast(list, offset - 1) - 1)]?.pos ?? list.pos;
  const statement = startOf(tree.statements);
  let array: TS.ArrayLiteralExpression | undefined;
  for (let node = nodeAt(tree, offset); node !== tree; node = node.parent)
    if (ts.isArrayLiteralExpression(node) && node.elements.pos <= offset) array = node;
  const [head, item] = array
    ? [array.elements.pos, startOf(array.elements)]
    : [statement, statement];
  const opening = " ".repeat(statement) + text.slice(statement, head);
  return parseText(tree.fileName, opening.padEnd(item) + text.slice(item));
}

export function isBrokenIn({ start, end }: Extent, { broken, tree }: ParsedFile): boolean {
  return (
    (broken !== undefined && broken.start < end && start < broken.end) ||
    syntaxErrorsOf(tree).some((error) => start <= error.start && error.start <= end)
  );
}

/** The broken text as the parser reads it with nothing after it. */
export function parseBrokenText(
  { file, text, tree }: ParsedFile,
  { start, end }: Extent,
): ParsedFile {
  return { file, text, tree: parseFrom(start, text.slice(0, end), tree), scopes: new WeakMap() };
}

/** How the parser recovers from an error depends on what it reuses, so a tree with one is parsed afresh. */
function afreshIfBroken(tree: TS.SourceFile): TS.SourceFile {
  return syntaxErrorsOf(tree).length === 0 ? tree : parseText(tree.fileName, tree.text);
}

function updated(tree: TS.SourceFile, text: string): TS.SourceFile {
  const edit = differenceBetween(tree.text, text);
  if (reparseInPlace(tree, text, edit)) return tree;
  const span = { start: edit.start, length: edit.end - edit.start };
  return ts.updateSourceFile(tree, text, { span, newLength: span.length + edit.growth });
}
