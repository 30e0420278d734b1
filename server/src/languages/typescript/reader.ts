import { surroundingsAmong } from "../../frameworks/dependencies";
import { FRAMEWORKS } from "../../frameworks/typescript";
import { firstOf, groupBy, lowest } from "../../model/collections";
import { locate, type SourceFile } from "../../model/span";
import { nameOf, type Tool } from "../../model/tool";
import { Budget } from "../budget";
import type { Files } from "../files";
import { hasMarker, TYPESCRIPT_MARKER } from "../markers";
import { finderOf } from "../questions";
import { NOTHING, type Reader, type Reading } from "../reading";
import { problemOf, type SyntaxProblem } from "../syntax-problem";
import { readSites, type Outcome } from "../units";
import { findBrokenText, without } from "./broken-text";
import { syntaxErrorsOf, ts } from "./compiler";
import { readSite } from "./declarations";
import { BY_NAME, LOW_LEVEL, SERVERS } from "./dispatch";
import type { ProjectFacts } from "./forms";
import { Imports } from "./modules";
import { typeScriptResolver, type Definition } from "./names";
import { packageOf, versionsOf } from "./packages";
import { parseFile } from "./parse";
import { findCallSites, findSites, type TypeScriptSite } from "./sites";
import { nodeAt } from "./syntax";
import type { Major } from "./zod/library";

const TELLING_IMPORTS =
  /(?:from |require\()["'](ai|@google\/genai|ajv[\w/]*|@cfworker\/json-schema|jsonschema)["']/g;

function factsAbout(source: SourceFile, files: Files): ProjectFacts {
  const { file, text } = source;
  const project = packageOf(file, files);
  const frameworks = FRAMEWORKS.filter((each) => project?.rangeOf(each.package) !== undefined);
  const isMcp = frameworks.some(({ flavour }) => flavour === "mcp");
  const hasFileThat = (key: string): boolean =>
    isMcp &&
    project !== undefined &&
    text.includes("properties") &&
    files.withKey(SERVERS, project.folder, key).length > 0;
  return {
    registersInBulk: hasFileThat(BY_NAME),
    surroundings: project ? surroundingsAmong(project.dependencies) : "no-project",
    frameworks: frameworks.map((each) => [each, versionsOf(each.package, file, files)]),
    hasLowLevelServer: text.includes("setRequestHandler(") || hasFileThat(LOW_LEVEL),
    imports: Array.from(text.matchAll(TELLING_IMPORTS), ([, name = ""]) => name),
  };
}

export const readTypeScript: Reader = (source, options) => {
  const { files, wrappers } = options;
  if (wrappers.length === 0 && !hasMarker(source.text, TYPESCRIPT_MARKER)) return NOTHING;
  const whole = files.parsed(source, parseFile);
  const broken = findBrokenText(whole);
  // The other tools are read from a text without the broken one, and that one from a text with nothing after it.
  const file = broken ? parseFile(source, undefined, without(source.text, broken)) : whole;
  const hasProblem = broken
    ? findSites(parseFile(source, undefined, source.text.slice(0, broken.end)), broken)
    : [];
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
    return (
      error && {
        offset: error.start,
        message: `This tool has a syntax error: ${ts.flattenDiagnosticMessageText(error.messageText, " ")}`,
      }
    );
  };
  // How the parser recovers from an error depends on all the text around it.
  const keyed = (site: TypeScriptSite): TypeScriptSite =>
    errorIn(site) ? { ...site, key: site.key + source.text } : site;
  const callsOf = (names: readonly string[]): TypeScriptSite[] =>
    findCallSites(names, file).map(keyed);
  const renamed = /\btool as /.test(source.text) ? ["tool"] : [];
  const called = [...wrappers, ...renamed].length > 0 ? callsOf([...wrappers, ...renamed]) : [];
  const sites = [...[...findSites(file), ...hasProblem].map(keyed), ...called].sort(
    (a, b) => a.start - b.start,
  );

  const reading = readSites<TypeScriptSite, Definition>(source, sites, options, {
    facts: JSON.stringify({
      ...facts,
      frameworks: facts.frameworks.map(([{ name }, versions]) => name + versions),
    }),
    find: finderOf(typeScriptResolver(new Imports(file, files))),
    callsOf,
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
  const isAmongTools = array !== undefined && sites.some(({ list }) => list === array.pos);
  const isToolText =
    broken &&
    (isAmongTools ||
      hasMarker(source.text.slice(broken.start, broken.end), TYPESCRIPT_MARKER) ||
      reading.tools.some((tool) => tool.hasProblem));
  const inTool = ({ start }: TypeScriptSite): boolean =>
    reading.tools.some((tool) => tool.hasProblem && locate(tool.declaration).start === start);
  const problem = isToolText
    ? broken.error
    : firstOf(errors.length > 0 ? sites.filter(inTool) : [], errorIn);
  return withoutRepeats(
    problem ? { ...reading, problems: [problemOf(problem, source), ...reading.problems] } : reading,
  );
};

/** A definition and the call that registers it are one tool. The one that knows most stays. */
function withoutRepeats(reading: Reading): Reading {
  const repeats = new Set<Tool>();
  for (const [name, namesakes] of groupBy(reading.tools, nameOf)) {
    if (name === undefined || namesakes.length < 2) continue;
    for (const same of groupBy(namesakes, (tool) => JSON.stringify(locate(tool.name))).values()) {
      const best = lowest(
        same,
        ({ framework, schema }) => 2 * Number(schema.kind === "unknown") + Number(!framework),
      )[0];
      for (const tool of same) if (tool !== best) repeats.add(tool);
    }
  }
  // A table of options is no tool under its key, where a call registers the same options under a name.
  const optionsOf = ({ description, schema }: Tool): string =>
    JSON.stringify([description ?? [], schema].flat().map(locate));
  const registered = new Set(
    reading.tools.some(({ framework }) => !framework)
      ? reading.tools.filter(({ framework }) => framework).map(optionsOf)
      : [],
  );
  for (const tool of registered.size > 0 ? reading.tools : [])
    if (!tool.framework && tool.description && registered.has(optionsOf(tool))) repeats.add(tool);
  const isKept = (tool: Tool): boolean => !repeats.has(tool);
  return repeats.size === 0
    ? reading
    : {
        ...reading,
        tools: reading.tools.filter(isKept),
        lists: reading.lists.map((list) => list.filter(isKept)),
      };
}
