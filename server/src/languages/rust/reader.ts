import { surroundingsAmong, withoutIdleValidators } from "../../frameworks/dependencies";
import type { Files } from "../files";
import { hasMarker, RUST_MARKER } from "../markers";
import { finderOf } from "../questions";
import { NOTHING, type Reader } from "../reading";
import { problemOf } from "../syntax-problem";
import { readSites } from "../units";
import { versionsOf, type CrateFacts } from "./cargo";
import { readDeclarations } from "./declarations";
import { lexWhole, lexWithoutTests, type RustFile } from "./file";
import { using } from "./indexes";
import { Modules } from "./modules";
import { rustResolver, type Definition } from "./names";
import { newScope } from "./scope";
import { findCallSites, findSites, type RustSite } from "./sites";

const REWRITES =
  /(?:get|pointer)_mut\("\/?(?:function\/)?(?:input_?[sS]chema|parameters)\b|\["(?:input_?[sS]chema|parameters)"\]\["properties"\](?:\S* = |\s*\.as_object_mut)/;

export const readRust: Reader = (whole, options) => {
  const { files, wrappers, skipTests = false } = options;
  if (wrappers.length === 0 && !hasMarker(whole.text, RUST_MARKER)) return NOTHING;
  const file = files.parsed(whole, skipTests ? lexWithoutTests : lexWhole);
  const { source, tokens } = file;
  const modules = new Modules(file, files);
  const facts = factsAbout(file, modules, files);
  const callsOf = (names: readonly string[]): RustSite[] => findCallSites(names, file, options);
  // The wrappers that this file defines are found while its sites are read.
  const foreign = wrappers.filter(
    (name) =>
      options.only !== undefined ||
      options.wrapperForms?.has(name) === true ||
      file.items.called(name).length === 0,
  );
  const sites = [...callsOf(foreign), ...findSites(file, skipTests)].sort(
    (a, b) => a.start - b.start,
  );
  const reading = readSites<RustSite, Definition>(source, sites, options, {
    facts: JSON.stringify(facts),
    find: finderOf(rustResolver(modules, files)),
    callsOf,
    read(site, unit, lookups) {
      const scope = newScope(file, unit, lookups, facts);
      const tools = readDeclarations(site, scope);
      // The file's own finding covers unbalanced text, and whatever follows from it.
      if (tokens.problemBetween(site.start, site.end))
        return { tools: tools.map((each) => ({ ...each, hasProblem: true })) };
      return scope.budget.outcome(
        tools,
        tools[0]?.name.kind === "string" ? undefined : site.factory,
      );
    },
  });
  const [problem] = tokens.problems;
  if (!problem || sites.length === 0) return reading;
  return { ...reading, problems: [problemOf(problem, source), ...reading.problems] };
};

export function factsAbout(
  { source, imports }: RustFile,
  modules: Modules,
  files: Files,
): CrateFacts {
  const crate = modules.crateOf(source.file);
  return {
    surroundings: crate
      ? surroundingsAmong(
          withoutIdleValidators(
            crate.packages,
            (name) => files.withKey(using(name), crate.folder, name).length > 0,
          ),
        )
      : "no-project",
    versions: versionsOf(crate, source.file, files),
    rewritesSchemas: REWRITES.test(source.text),
    usesRmcp: crate?.dependencies.has("rmcp") === true || imports.roots.has("rmcp"),
    usesRig: [...(crate?.dependencies.keys() ?? []), ...imports.roots].some((name) =>
      /^rig(_|$)/.test(name),
    ),
  };
}
