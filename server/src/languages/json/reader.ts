import type { Problem } from "../../model/finding";
import { spanOf, wholeFile, type Extent, type SourceFile, type Unit } from "../../model/span";
import type { Surroundings } from "../../model/tool";
import { toolInEnvelope } from "../envelope";
import { hasMarker, JSON_MARKER } from "../markers";
import { NOTHING, type Reader } from "../reading";
import { readSites, unchangedUnits, type Outcome } from "../units";
import { readBareSchema } from "./bare";
import { documentsOf } from "./documents";
import { failedDump, toolWithoutSchema } from "./dumps";
import { parseJson, parseSpan, problemIn } from "./parse";
import { skim, type JsonSite, type SoundLength } from "./skim";
import {
  isCatalogueEntry,
  isReplyOrRequest,
  projectOfList,
  surroundingsOfJson,
  type JsonProject,
} from "./surroundings";

const PRIVATE_PROPOSAL = /"chatParticipantPrivate(@\d+)?"/;

export const readJson: Reader = (source, options) => {
  const { previous, bare, files } = options;
  const isMarked = hasMarker(source.text, JSON_MARKER);
  if (!isMarked && !bare) return NOTHING;

  const unchangedAt = unchangedUnits(source.text, previous?.units);
  const soundLength: SoundLength = (start) => {
    const kept = unchangedAt(start);
    return kept?.problem ? undefined : kept?.unit.text.length;
  };
  const documents = documentsOf(source).map((extent) => ({
    extent,
    sites: isMarked ? skim(source.text, extent, soundLength) : [],
  }));
  const isPrivileged = PRIVATE_PROPOSAL.test(source.text);
  let project: JsonProject | undefined;
  const sites = documents.flatMap(({ extent, sites: found }) => {
    const [first, last] = [found[0], found.at(-1)];
    if (!first || !last) return [];
    const { text } = source;
    const isLogged = isReplyOrRequest(
      text.slice(extent.start, first.start),
      text.slice(last.end, extent.end),
      text.slice(first.start, first.end),
    );
    const surroundings = isLogged
      ? "traffic"
      : (project ??= projectOfList(source, files)).surroundings;
    return found.map(({ start, end, key, list, holder, unclosed }): PlacedSite => ({
      start,
      end,
      key: key + surroundings,
      list,
      holder,
      unclosed,
      surroundings,
    }));
  });
  const failure = sites.length === 0 && bare === "schema" ? failedDump(source) : undefined;
  if (failure) return { ...NOTHING, problems: [failure] };
  if (sites.length === 0 && bare && documents[0]?.extent.start === 0 && documents.length === 1)
    return readBareSchema(source, bare, surroundingsOfJson(source.file, files));
  if (sites.length === 0 && !bare && !mentionsTool(source)) return NOTHING;

  const host = project?.host;
  const reading = readSites(source, sites, options, {
    facts: `${String(isPrivileged)} ${host?.file ?? ""}`,
    find: host?.find ?? (() => undefined),
    read(site, unit, lookups) {
      const outcome = readEnvelope(site, unit, isPrivileged);
      if (!host) return outcome;
      const tools = outcome.tools.map((tool) => ({
        ...tool,
        handler: host.handlerOf(tool, lookups),
      }));
      return { ...outcome, tools };
    },
  });
  const around = documents.flatMap((document) =>
    // An unbalanced tool has its own finding, and would also make the text around it fail to parse.
    document.sites.some((site) => site.unclosed)
      ? []
      : (problemAround(source, document.extent, document.sites) ?? []),
  );
  return { ...reading, problems: [...reading.problems, ...around] };
};

/** A syntax error may be all that hides a tool, and then it has to be reported. */
function mentionsTool({ text }: SourceFile): boolean {
  return /"name"[^]{0,2000}?"input(?:S|_s)chema"|"type"\s*:\s*"function"/.test(text);
}

interface PlacedSite extends JsonSite {
  readonly surroundings: Surroundings;
}

function readEnvelope(
  { holder, unclosed, surroundings }: PlacedSite,
  unit: Unit,
  isPrivileged: boolean,
): Outcome {
  const parsed = parseSpan(spanOf(unit));
  const read = toolInEnvelope(parsed.value, holder);
  const hasProblem = parsed.problem !== undefined || unclosed;
  const flavour =
    read?.envelope &&
    (isCatalogueEntry(read.envelope, surroundings) ? "plain" : read.envelope.flavour);
  const tools =
    read?.envelope && flavour
      ? [
          {
            ...read,
            envelope: { ...read.envelope, flavour, isPrivileged },
            surroundings,
            hasProblem,
          },
        ]
      : [];
  if (!hasProblem) return { tools, problem: problemIn(parsed, unit.file) };
  const message = "This is not valid JSON: the brackets in this tool do not match.";
  return { tools, problem: parsed.problem ?? { kind: "syntax", at: spanOf(unit, 0, 1), message } };
}

/** Parses what stands between the envelopes, with a digit in the place of each. */
function problemAround(source: SourceFile, extent: Extent, sites: JsonSite[]): Problem | undefined {
  if (sites[0]?.start === extent.start && sites[0].end === extent.end) return undefined;
  const gaps = [extent.start, ...sites.map((site) => site.end)].map((start, index) => ({
    start,
    end: sites[index]?.start ?? extent.end,
  }));
  const frame = gaps.map(({ start, end }) => source.text.slice(start, end)).join("0");
  const unit = wholeFile(source);
  const parsed = parseJson(frame, (start, end) => ({ unit, start, end, syntax: "json" }));
  const problem = problemIn(parsed, source.file) ?? toolWithoutSchema(parsed.value);
  if (!problem) return undefined;

  let offset = problem.at.start;
  for (const { start, end } of gaps) {
    if (offset <= end - start) {
      const length = Math.min(problem.at.end - problem.at.start, extent.end - start - offset);
      return { ...problem, at: spanOf(unit, start + offset, start + offset + length) };
    }
    offset -= end - start + 1;
  }
  return problem;
}
