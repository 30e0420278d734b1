import { table } from "../../server/src/features/markdown";
import { FRAMEWORKS } from "../../server/src/frameworks/typescript";
import { hedgeOf, verdictOf } from "../../server/src/rules/target/reports";
import { STANDARD_KEYWORDS } from "../../server/src/schema/keywords";
import { CONDITIONS } from "../../server/src/targets/conditions";
import { MEASURES } from "../../server/src/targets/measures";
import { TARGETS } from "../../server/src/targets/registry";
import { SHAPES } from "../../server/src/targets/shapes";
import {
  includes,
  type Claim,
  type Names,
  type Situation,
  type Target,
} from "../../server/src/targets/target";

const INTRODUCTION = `Targets are the providers that receive your tools. Choose them with \`targets\` in the
[configuration](configuration.md), with \`--target\`, or with the "Select targets" command. Otherwise the format that a tool is
written in decides: MCP for an MCP server's tool, OpenAI for a function in OpenAI's format. A builder chain, a trait impl
and a struct literal show no provider. A flat \`{"type": "function"}\` without \`strict\` may go to OpenAI or to Gemini, so
only what both refuse is reported. Choose \`gemini\` for schemas that are sent as \`parameters\`, and \`gemini-json-schema\`
for \`parametersJsonSchema\`. A tool with
\`"strict": true\` is judged by its provider's strict target, unless its TypeScript package has code that fills in \`required\` from \`properties\`.

**No provider's API was called to confirm any of this.** It comes from the sources listed below. A refusal
is an error where the provider's documentation, its SDK's source or its API's own error text shows it. It
is a warning where users only report it or the sources conflict. What nobody has confirmed is not reported.`;

const LEGEND = `"enforced" means that the provider guarantees it in the model's arguments. An empty cell means accepted, with no
guarantee. A \`?\` marks a claim that is only reported, is disputed, or depends on the model. A \`*\` marks
one that holds only in the cases listed under the target.`;

const SITUATIONS: Record<Situation, string> = {
  "own-envelope": "in its own envelope",
  responses: "on the Responses API",
  "not-responses": "outside the Responses API",
  "without-gemini-sdk": "unless `@google/genai` rewrites it",
  "unprivileged-contribution": "in a contribution, without the `chatParticipantPrivate` proposal",
  strict: 'with `"strict": true`',
  "strict-omitted": "on the Responses API with `strict` left out",
};

function cell(target: Target, keyword: string): string {
  const claims = target.keywords.filter(
    ({ keywords, when }) => includes(keywords, keyword) && (!when || !("allBut" in keywords)),
  );
  const always = claims.find(({ when, during }) => !when && !during);
  const word = (claim: Claim): string =>
    claim.effect + (claim.evidence === "documented" ? "" : "?");
  if (always) return word(always);
  const byValue =
    (keyword === "format" && target.formats[0]) || (keyword === "pattern" && target.patterns[0]);
  const sometimes = claims[0] ?? byValue;
  if (target.enforced.includes(keyword)) return sometimes ? "enforced\\*" : "enforced";
  return sometimes ? `${word(sometimes)}\\*` : "";
}

function listed(names: Names, kind: string): string {
  const spans = (list: readonly string[]): string => list.map((name) => `\`${name}\``).join(", ");
  if (!("allBut" in names)) return spans(names);
  return names.allBut.length === 0 ? "any constraint" : `any ${kind} but ${spans(names.allBut)}`;
}

function section(target: Target): string {
  const row = (subject: string, claim: Claim): string => {
    const during = claim.during ? `, ${SITUATIONS[claim.during]}` : "";
    return `| ${subject.replace(/,?\s*$/, "")}${during} | ${verdictOf(claim)}${hedgeOf(claim)}. ${claim.note ?? ""} |`;
  };
  const rows = [
    ...target.keywords.flatMap((claim) =>
      (claim.when ?? claim.during)
        ? [
            row(
              `${listed(claim.keywords, "key")} ${claim.when ? CONDITIONS[claim.when].phrase || "below the root" : ""}`,
              claim,
            ),
          ]
        : [],
    ),
    ...target.formats.map((claim) => row(`format: ${listed(claim.formats, "one")}`, claim)),
    ...target.patterns.map((claim) => row(`a pattern with ${claim.features.join(", or ")}`, claim)),
    ...target.names.map((claim) =>
      row(`a ${claim.of} name outside \`${claim.pattern.source.replaceAll("|", "\\|")}\``, claim),
    ),
    ...target.shapes.map((claim) => row(SHAPES[claim.shape].summary, claim)),
    ...target.limits.map((claim) =>
      row(`over ${claim.most} ${MEASURES[claim.measure].noun}`, claim),
    ),
  ];
  const sources = Object.entries(target.sources).map(([title, url]) => `[${title}](${url})`);
  return [
    `## ${target.name}`,
    `Checked on ${target.checked} against: ${sources.join("; ")}.`,
    ...Object.entries(target.through ?? {}).map(([name, { variant, removes = [] }]) => {
      const title = FRAMEWORKS.find((each) => each.name === name)?.title ?? name;
      return variant === undefined
        ? `A tool of ${title} is sent without ${listed(removes, "key")}.`
        : `A tool of ${title} is judged by [${variant}](#${variant}), because the framework converts its schema or sends it that way.`;
    }),
    ["| What | Outcome |", "| --- | --- |", ...rows].join("\n"),
  ].join("\n\n");
}

export function targetsPage(): string {
  const rows = STANDARD_KEYWORDS.map(({ name }) => [
    `\`${name}\``,
    ...TARGETS.map((target) => cell(target, name)),
  ]);
  const header = ["Keyword", ...TARGETS.map(({ name }) => name)];
  return [
    "<!-- Generated from the targets' data by `npm run generate`. -->",
    "# Targets",
    INTRODUCTION,
    "## Keywords",
    LEGEND,
    table(header, rows),
    ...TARGETS.map(section),
  ].join("\n\n");
}
