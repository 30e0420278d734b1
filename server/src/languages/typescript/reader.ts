import type { End } from "../../frameworks/releases";
import type { Unit } from "../../model/span";
import type { Tool } from "../../model/tool";
import type { Lookups } from "../lookups";
import { hasMarker, TYPESCRIPT_MARKER } from "../markers";
import { finderOf } from "../questions";
import { NOTHING, type Reader } from "../reading";
import { problemOf } from "../syntax-problem";
import { commonPart } from "../uncertainty";
import { readSites, type Outcome } from "../units";
import { readSite } from "./declarations";
import { Imports } from "./modules";
import { typeScriptResolver, type Definition } from "./names";
import { parseBrokenText, parseFile, type ParsedFile } from "./parse";
import { factsAbout, type ProjectFacts } from "./project-facts";
import { withoutRepeats } from "./repeats";
import { newScope } from "./scope";
import { errorAmongTools, errorIn } from "./site-errors";
import { findCallSites, findSites, type TypeScriptSite } from "./sites";

export const readTypeScript: Reader = (source, options) => {
  const { files, wrappers } = options;
  if (wrappers.length === 0 && !hasMarker(source.text, TYPESCRIPT_MARKER)) return NOTHING;
  const file = files.parsed(source, parseFile);
  const facts = factsAbout(source, options);

  const everySite: TypeScriptSite[] = [];
  function admitted(site: TypeScriptSite): TypeScriptSite {
    everySite.push(site);
    // How the parser recovers from an error depends on all the text around it.
    return errorIn(site, file) ? { ...site, key: site.key + source.text } : site;
  }
  const reading = readSites<TypeScriptSite, Definition>(
    source,
    firstSites(file, wrappers).map(admitted),
    options,
    {
      facts: JSON.stringify({
        ...facts,
        wrapperForms: [...facts.wrapperForms],
        frameworks: facts.frameworks.map(([{ name }, versions]) => name + versions),
      }),
      find: finderOf(typeScriptResolver(new Imports(file, files))),
      callsOf: (names) => findCallSites(names, file).map(admitted),
      read(site, unit, lookups) {
        const outcome = readAtEachEnd(site, facts, unit, lookups);
        return errorIn(site, file)
          ? { tools: outcome.tools.map((tool) => ({ ...tool, hasProblem: true })) }
          : outcome;
      },
    },
  );
  const error = errorAmongTools(reading.tools, everySite, file);
  return withoutRepeats(
    error ? { ...reading, problems: [problemOf(error, source), ...reading.problems] } : reading,
  );
};

/** The sites that are known before any is read. Reading may add the calls of the file's own wrappers. */
function firstSites(file: ParsedFile, wrappers: readonly string[]): TypeScriptSite[] {
  const { broken, text } = file;
  const called = /\btool as /.test(text) ? [...wrappers, "tool"] : wrappers;
  return [
    ...findSites(file),
    ...(broken ? findSites(parseBrokenText(file, broken), broken) : []),
    ...(called.length > 0 ? findCallSites(called, file) : []),
  ].sort((a, b) => a.start - b.start);
}

/** Reads with the newest releases that the project allows. Where older ones differ, that reading is each tool's alternative. */
function readAtEachEnd(
  site: TypeScriptSite,
  facts: ProjectFacts,
  unit: Unit,
  lookups: Lookups<Definition>,
): Outcome {
  function readWith(end: End): [Outcome, boolean] {
    const scope = newScope(site.file, unit, lookups, end, facts.hasErrorMap);
    return [readSite(site, facts, scope), scope.zod.isInDoubt];
  }
  const [newest, isInDoubt] = readWith("newest");
  if (!isInDoubt || newest.tools.length === 0) return newest;
  const [{ tools: older }] = readWith("oldest");
  return {
    ...newest,
    tools: newest.tools.map((tool, index) => withAlternative(tool, older[index])),
  };
}

/** Zod 3 and 4 spell too much differently for a common schema to be of use, so there the newer is shown. */
function withAlternative(tool: Tool, alternative: Tool | undefined): Tool {
  const [major, otherMajor] = [tool, alternative].map((each) =>
    each?.derivedFrom && "major" in each.derivedFrom ? each.derivedFrom.major : undefined,
  );
  const schema = major === otherMajor ? commonPart(tool.schema, alternative?.schema) : tool.schema;
  return { ...tool, schema, alternative };
}
