import type { End } from "../../frameworks/releases";
import { LIMITS } from "../../model/limits";
import { spanOf, type Unit } from "../../model/span";
import type { Tool } from "../../model/tool";
import type { Lookups } from "../lookups";
import { hasMarker, PYTHON_MARKER } from "../markers";
import { NOTHING, type Reader } from "../reading";
import { problemOf } from "../syntax-problem";
import { readSites, type Outcome } from "../units";
import { declaredAt } from "./declarations";
import { Names, type Definition } from "./names";
import { outlineOf } from "./outline";
import { factsOf, type ProjectFacts } from "./project-facts";
import { Evaluation, SYNTAX_ERROR } from "./scope";
import { findCallSites, findSites, type PythonSite } from "./sites";
import { treeOf } from "./syntax";

export const readPython: Reader = (source, options) => {
  const { files, wrappers, wrapperForms = new Map() } = options;
  if (wrappers.length === 0 && !hasMarker(source.text, PYTHON_MARKER)) return NOTHING;
  const outline = files.parsed(source, outlineOf);
  const sites = [...findSites(outline), ...findCallSites(wrappers, outline)].sort(
    (a, b) => a.start - b.start,
  );
  const facts = { ...factsOf(source, files), wrapperForms };
  const reading = readSites<PythonSite, Definition>(source, sites, options, {
    facts: JSON.stringify({ ...facts, wrapperForms: [...wrapperForms] }),
    find: new Names(outline, files).find,
    callsOf: (names) => findCallSites(names, outline),
    read: (site, unit, lookups) => readAtEachEnd(site, unit, lookups, facts),
  });
  // An open string or bracket may hide the tools after it.
  const [offset] = reading.problems.length === 0 ? outline.unclosed : [];
  const message = "This is not closed, so tools after it may be missed.";
  return offset === undefined
    ? reading
    : { ...reading, problems: [problemOf({ offset, message }, source)] };
};

/** Reads with the newest releases that the project allows. Where older ones differ, that reading is each tool's alternative. */
function readAtEachEnd(
  site: PythonSite,
  unit: Unit,
  lookups: Lookups<Definition>,
  facts: ProjectFacts,
): Outcome {
  const { root, error } = treeOf(unit, site.indent);
  function readWith(end: End): [Outcome, boolean] {
    const evaluation = new Evaluation(lookups, facts, end);
    const tools: Tool[] = [];
    let isWrapper = false;
    do {
      const declared = declaredAt(site, root, { unit, evaluation });
      tools.push(...declared.tools);
      isWrapper ||= declared.isWrapper;
    } while (nextTurn(evaluation) && tools.length < LIMITS.registrations);
    return [
      evaluation.budget.outcome(tools, isWrapper ? site.owner : undefined),
      evaluation.isInDoubt,
    ];
  }
  const [newest, isInDoubt] = readWith("newest");
  if (error !== undefined) {
    const start = Math.min(error, unit.text.length - 1);
    const problem = {
      kind: "syntax",
      at: spanOf(unit, start, start + 1),
      message: SYNTAX_ERROR,
    } as const;
    return { tools: newest.tools.map((tool) => ({ ...tool, hasProblem: true })), problem };
  }
  if (!isInDoubt || newest.tools.length === 0) return newest;
  const [{ tools: older }] = readWith("oldest");
  return {
    ...newest,
    tools: newest.tools.map((tool, index) => ({ ...tool, alternative: older[index] })),
  };
}

/** Moves the loops around a site on by one item, the innermost first. Gives whether there was one. */
function nextTurn({ loops, budget }: Evaluation): boolean {
  for (const [place, loop] of [...loops].reverse()) {
    if (++loop.turn < loop.items.length) return budget.spend();
    loops.delete(place);
  }
  return false;
}
