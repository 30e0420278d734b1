import { firstOf } from "../../model/collections";
import { locate } from "../../model/span";
import { Budget } from "../budget";
import { hasMarker, TYPESCRIPT_MARKER } from "../markers";
import { finderOf } from "../questions";
import { NOTHING, type Reader } from "../reading";
import { problemOf, type SyntaxProblem } from "../syntax-problem";
import { readSites, type Outcome } from "../units";
import { syntaxProblemAt } from "./broken-text";
import { syntaxErrorsOf, ts } from "./compiler";
import { readSite } from "./declarations";
import { Imports } from "./modules";
import { typeScriptResolver, type Definition } from "./names";
import { parseBrokenText, parseFile } from "./parse";
import { factsAbout } from "./project-facts";
import { withoutRepeats } from "./repeats";
import { findCallSites, findSites, type TypeScriptSite } from "./sites";
import { nodeAt } from "./syntax";
import type { Major } from "./zod/library";

export const readTypeScript: Reader = (source, options) => {
  const { files, wrappers } = options;
  if (wrappers.length === 0 && !hasMarker(source.text, TYPESCRIPT_MARKER)) return NOTHING;
  const file = files.parsed(source, parseFile);
  const { broken } = file;
  const brokenSites = broken ? findSites(parseBrokenText(file, broken), broken) : [];
  const errors = syntaxErrorsOf(file.tree);
  const facts = factsAbout(source, files);
  const errorIn = ({ start, end, file: tree }: TypeScriptSite): SyntaxProblem | undefined => {
    if (
      broken &&
      start < broken.end &&
      (tree !== file || broken.start < end) &&
      (broken.start <= start || broken.end <= end)
    )
      return broken.error;
    const error = errors.find((each) => start <= each.start && each.start < end);
    return error && syntaxProblemAt(error.start, error);
  };
  // How the parser recovers from an error depends on all the text around it.
  const keyed = (site: TypeScriptSite): TypeScriptSite =>
    errorIn(site) ? { ...site, key: site.key + source.text } : site;
  const callsOf = (names: readonly string[]): TypeScriptSite[] =>
    findCallSites(names, file).map(keyed);
  const renamed = /\btool as /.test(source.text) ? ["tool"] : [];
  const called = [...wrappers, ...renamed].length > 0 ? callsOf([...wrappers, ...renamed]) : [];
  const sites = [...[...findSites(file), ...brokenSites].map(keyed), ...called].sort(
    (a, b) => a.start - b.start,
  );

  const everySite = [...sites];
  const reading = readSites<TypeScriptSite, Definition>(source, sites, options, {
    facts: JSON.stringify({
      ...facts,
      frameworks: facts.frameworks.map(([{ name }, versions]) => name + versions),
    }),
    find: finderOf(typeScriptResolver(new Imports(file, files))),
    callsOf(names) {
      const calls = callsOf(names);
      everySite.push(...calls);
      return calls;
    },
    read(site, unit, lookups) {
      const readWith = (assumed: Major): [Outcome, boolean] => {
        const zod = { assumed, isInDoubt: false, versions: "*", made: new Map(), converted: [] };
        const scope = {
          file: site.file,
          unit,
          lookups,
          budget: new Budget(),
          meanings: [],
          adapted: [],
          zod,
        };
        return [readSite(site, facts, scope), zod.isInDoubt];
      };
      const [newest, isInDoubt] = readWith(4);
      const older = isInDoubt && newest.tools.length > 0 ? readWith(3)[0].tools : undefined;
      const outcome = older
        ? {
            ...newest,
            tools: newest.tools.map((tool, index) => ({ ...tool, alternative: older[index] })),
          }
        : newest;
      return errorIn(site)
        ? { tools: outcome.tools.map((tool) => ({ ...tool, hasProblem: true })) }
        : outcome;
    },
  });
  // Only an error inside a tool is ours to report.
  const array =
    broken && ts.findAncestor(nodeAt(file.tree, broken.start), ts.isArrayLiteralExpression);
  const isAmongTools = array !== undefined && everySite.some(({ list }) => list === array.pos);
  const isToolText =
    broken &&
    (isAmongTools ||
      hasMarker(source.text.slice(broken.start, broken.end), TYPESCRIPT_MARKER) ||
      reading.tools.some((tool) => tool.hasProblem));
  const inTool = ({ start }: TypeScriptSite): boolean =>
    reading.tools.some((tool) => tool.hasProblem && locate(tool.declaration).start === start);
  const problem = isToolText
    ? broken.error
    : firstOf(
        errors.length > 0 ? everySite.filter(inTool).sort((a, b) => a.start - b.start) : [],
        errorIn,
      );
  return withoutRepeats(
    problem ? { ...reading, problems: [problemOf(problem, source), ...reading.problems] } : reading,
  );
};
