import { explainRule } from "../../rules/explain";
import { RULES } from "../../rules/registry";
import type { FindingRecord, Place } from "../records";
import { printable } from "../terminal";

const LEVELS = { error: "error", warning: "warning", information: "note", hint: "note" };

/** In a SARIF message, brackets would make a link and braces a placeholder. */
function message(text: string): { text: string } {
  return {
    text: printable(text)
      .replace(/[[\]]/g, "\\$&")
      .replace(/\{\d+\}/g, "{$&}"),
  };
}

function location({ file, line, column, endLine, endColumn }: Place): object {
  const uri = file.split("/").map(encodeURIComponent).join("/");
  const region = { startLine: line, startColumn: column, endLine, endColumn };
  return { physicalLocation: { artifactLocation: { uri }, region } };
}

export function toSarif(records: readonly FindingRecord[], version: string): object {
  const rules = RULES.map((rule) => ({
    id: rule.name,
    shortDescription: { text: rule.summary },
    help: { text: rule.explanation, markdown: explainRule(rule) },
    defaultConfiguration: { level: LEVELS[rule.severity] },
    properties: { tags: [rule.category] },
  }));
  const results = records.map((record) => ({
    ruleId: record.rule,
    level: LEVELS[record.severity],
    message: message(record.message),
    locations: [location(record)],
    relatedLocations: record.related?.map((each, id) => ({
      id,
      ...location(each),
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
