import { createHash } from "node:crypto";
import { explainRule } from "../../rules/explain";
import { RULES } from "../../rules/registry";
import type { FindingRecord, Place } from "../records";
import { printable } from "../terminal";

const LEVELS = { error: "error", warning: "warning", information: "note", hint: "note" };

/** Only what SARIF would take for a link is escaped, because viewers show any other backslash. */
function message(text: string): { text: string } {
  return {
    text: printable(text).replace(
      /\[([^[\]]*)\](?=\((?:[\w/.#-]+\)|[a-z][\w+.-]*:))/gi,
      "\\[$1\\]",
    ),
  };
}

/** The same for one finding across moved lines. Findings that are alike are told apart by their turn. */
function fingerprints(
  records: readonly FindingRecord[],
  pathOf: (file: string) => string,
): string[] {
  const turns = new Map<string, number>();
  return records.map(({ file, tool, rule, pointer }) => {
    const identity = JSON.stringify([pathOf(file), tool, rule, pointer]);
    const turn = (turns.get(identity) ?? 0) + 1;
    turns.set(identity, turn);
    return `${createHash("sha256").update(identity).digest("hex").slice(0, 32)}:${turn}`;
  });
}

function location(
  { file, line, column, endLine, endColumn }: Place,
  pathOf: (file: string) => string,
): object {
  const uri = pathOf(file).split("/").map(encodeURIComponent).join("/");
  const region = { startLine: line, startColumn: column, endLine, endColumn };
  return { physicalLocation: { artifactLocation: { uri }, region } };
}

export function toSarif(
  records: readonly FindingRecord[],
  version: string,
  pathOf: (file: string) => string,
): object {
  const rules = RULES.map((rule) => ({
    id: rule.name,
    shortDescription: { text: rule.summary },
    fullDescription: { text: `${rule.summary} ${rule.explanation.replaceAll("\n", " ")}` },
    help: { text: rule.explanation, markdown: explainRule(rule) },
    defaultConfiguration: { level: LEVELS[rule.severity] },
    properties: { tags: [rule.category] },
  }));
  const prints = fingerprints(records, pathOf);
  const results = records.map((record, index) => ({
    ruleId: record.rule,
    level: LEVELS[record.severity],
    message: message(record.message),
    locations: [location(record, pathOf)],
    partialFingerprints: { "slotlint/v1": prints[index] },
    relatedLocations: record.related?.map((each, id) => ({
      id,
      ...location(each, pathOf),
      message: message(each.message),
    })),
  }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "slotlint", version, rules } },
        columnKind: "utf16CodeUnits",
        results,
      },
    ],
  };
}
