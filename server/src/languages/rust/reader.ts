import { surroundingsAmong } from "../../frameworks/dependencies";
import { Budget } from "../budget";
import { problemOf } from "../syntax-problem";
import { hasMarker, RUST_MARKER } from "../markers";
import { NOTHING, type Reader } from "../reading";
import { readSites } from "../units";
import { versionsOf } from "./cargo";
import { readDeclarations } from "./declarations";
import { RustFile } from "./file";
import { Modules } from "./modules";
import { nameFinder } from "./names";
import { findCallSites, findSites, type CrateFacts, type RustSite } from "./sites";
import { withoutFinalTests } from "./test-code";

export const readRust: Reader = (whole, options) => {
  const { files, wrappers, skipTests = false } = options;
  const source = skipTests ? { file: whole.file, text: withoutFinalTests(whole.text) } : whole;
  if (wrappers.length === 0 && !hasMarker(source.text, RUST_MARKER)) return NOTHING;
  const file = new RustFile(source);
  const { tokens } = file;
  const modules = new Modules(file, files);
  const crate = modules.crateOf(source.file);
  const facts: CrateFacts = {
    surroundings: crate ? surroundingsAmong(crate.packages) : "no-project",
    versions: versionsOf(crate, source.file, files),
    usesRmcp: crate?.dependencies.has("rmcp") === true || file.imports.roots.has("rmcp"),
    usesRig: [...(crate?.dependencies.keys() ?? []), ...file.imports.roots].some((name) =>
      /^rig(_|$)/.test(name),
    ),
  };
  const callsOf = (names: readonly string[]): RustSite[] =>
    findCallSites(names, file, facts, skipTests);
  // Its own wrappers come to light as its sites are read.
  const foreign = wrappers.filter(
    (name) => options.only !== undefined || file.items.called(name).length === 0,
  );
  const sites = [...findSites(file, facts, skipTests), ...callsOf(foreign)].sort(
    (a, b) => a.start - b.start,
  );
  const reading = readSites(source, sites, options, {
    find: nameFinder(modules, files),
    callsOf,
    read(site, unit, lookups) {
      const budget = new Budget();
      const tools = readDeclarations(site, {
        file,
        tokens,
        unit,
        lookups,
        budget,
        args: new Map(),
        types: new Map(),
        generics: new Map(),
        versions: site.versions,
        derived: [],
      });
      // The file's own finding covers unbalanced text, and whatever follows from it.
      if (tokens.problemBetween(site.start, site.end))
        return { tools: tools.map((each) => ({ ...each, hasProblem: true })) };
      return budget.outcome(tools, tools[0]?.name.kind === "string" ? undefined : site.factory);
    },
  });
  const [problem] = tokens.problems;
  if (!problem || sites.length === 0) return reading;
  return { ...reading, problems: [problemOf(problem, source), ...reading.problems] };
};
