import { firstOf } from "../../model/collections";
import { locate } from "../../model/span";
import type { Tool } from "../../model/tool";
import { hasMarker, TYPESCRIPT_MARKER } from "../markers";
import type { SyntaxProblem } from "../syntax-problem";
import { syntaxProblemAt } from "./broken-text";
import { syntaxErrorsOf, ts } from "./compiler";
import type { ParsedFile } from "./parse";
import type { TypeScriptSite } from "./sites";
import { nodeAt } from "./syntax";

/** The syntax error that bears on a site, if one does. `whole` is the file as it is parsed without its broken text. */
export function errorIn(
  { start, end, file }: TypeScriptSite,
  whole: ParsedFile,
): SyntaxProblem | undefined {
  const { broken, tree } = whole;
  if (
    broken &&
    start < broken.end &&
    (file !== whole || broken.start < end) &&
    (broken.start <= start || broken.end <= end)
  )
    return broken.error;
  const error = syntaxErrorsOf(tree).find((each) => start <= each.start && each.start < end);
  return error && syntaxProblemAt(error.start, error);
}

/** The file's first syntax error in a tool or in a list of tools. Other errors are the compiler's to report. */
export function errorAmongTools(
  tools: readonly Tool[],
  sites: readonly TypeScriptSite[],
  file: ParsedFile,
): SyntaxProblem | undefined {
  const { broken, tree, text } = file;
  const starts = new Set(
    tools
      .filter(({ hasProblem }) => hasProblem)
      .map(({ declaration }) => locate(declaration).start),
  );
  if (broken) {
    const array = ts.findAncestor(nodeAt(tree, broken.start), ts.isArrayLiteralExpression);
    const isInList = array !== undefined && sites.some(({ list }) => list === array.pos);
    if (
      starts.size > 0 ||
      isInList ||
      hasMarker(text.slice(broken.start, broken.end), TYPESCRIPT_MARKER)
    )
      return broken.error;
  }
  const inTools = sites.filter(({ start }) => starts.has(start)).sort((a, b) => a.start - b.start);
  return firstOf(inTools, (site) => errorIn(site, file));
}
