import type * as TS from "typescript";
import { differenceBetween, type Difference } from "../../model/difference";
import type { Extent, SourceFile } from "../../model/span";
import { firstPast } from "../structure";
import { findBrokenText, without, type BrokenText } from "./broken-text";
import { loadCompiler, parseText, syntaxErrorsOf, ts } from "./compiler";
import { reparseInPlace } from "./reparse";
import { nodeAt } from "./syntax";

/** A parsed file, with the tables that are built from it on first need. */
export interface ParsedFile extends SourceFile {
  /** Without the broken text, if there is any, so that the rest of the file reads as it will once that is whole. */
  readonly tree: TS.SourceFile;
  readonly broken?: BrokenText | undefined;
  /** What each scope declares. A node that outlives an edit still declares the same. */
  readonly scopes: WeakMap<TS.Node, Map<string, TS.Node>>;
  words?: Map<string, number[]>;
  branches?: Map<string, number[]>;
}

/** Parses a file. The tree of `previous` is taken apart for what has not changed. */
export function parseFile({ file, text }: SourceFile, previous?: ParsedFile): ParsedFile {
  loadCompiler();
  const whole =
    previous && syntaxErrorsOf(previous.tree).length === 0
      ? updated(previous.tree, text)
      : parseText(file, text);
  const broken = findBrokenText(whole);
  const tree = broken ? repaired(whole, without(text, broken)) : whole;
  return { file, text, tree, broken, scopes: previous?.scopes ?? new WeakMap() };
}

export function isBrokenIn({ start, end }: Extent, { broken, tree }: ParsedFile): boolean {
  return (
    (broken !== undefined && broken.start < end && start < broken.end) ||
    syntaxErrorsOf(tree).some((error) => start <= error.start && error.start <= end)
  );
}

/** The broken text as the parser reads it with nothing after it. Earlier statements and items are left out. */
export function parseBrokenText(parsed: ParsedFile, { start, end }: Extent): ParsedFile {
  const { file, text, tree } = parsed;
  const statement = tree.statements[firstPast(tree.statements, start)]?.pos ?? tree.statements.end;
  const list = ts.findAncestor(nodeAt(tree, start), (node) => node.getStart(tree) < start);
  const items = list && ts.isArrayLiteralExpression(list) ? list.elements.pos : start;
  const head = " ".repeat(statement) + text.slice(statement, items);
  const alone = head.padEnd(start) + text.slice(start, end);
  return { file, text, tree: parseText(file, alone), scopes: new WeakMap() };
}

/** What is reused from a tree with errors can only be trusted if no error is left. */
function repaired(whole: TS.SourceFile, text: string): TS.SourceFile {
  const tree = reparsed(whole, text, differenceBetween(whole.text, text));
  return syntaxErrorsOf(tree).length === 0 ? tree : parseText(whole.fileName, text);
}

function updated(tree: TS.SourceFile, text: string): TS.SourceFile {
  const difference = differenceBetween(tree.text, text);
  return reparseInPlace(tree, text, difference) ? tree : reparsed(tree, text, difference);
}

function reparsed(
  tree: TS.SourceFile,
  text: string,
  { start, end, growth }: Difference,
): TS.SourceFile {
  // Nothing inside an array is reused, so where one is most of the file, a fresh parse is quicker.
  const isMostOfFile = (node: TS.Node): boolean =>
    ts.isArrayLiteralExpression(node) && node.end - node.pos > text.length / 2;
  if (ts.findAncestor(nodeAt(tree, start), isMostOfFile)) return parseText(tree.fileName, text);
  const span = { start, length: end - start };
  return ts.updateSourceFile(tree, text, { span, newLength: span.length + growth });
}
