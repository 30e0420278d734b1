import { listOf, shortened } from "../../model/phrasing";
import { VALIDATOR_NAMES } from "../../model/settings";
import { labelOf } from "../../model/tool";
import { get, isComplete, stringOf, unknownText, type Value } from "../../model/value";
import { requirementOf } from "../../runtime/builder";
import { typeNames } from "../../runtime/validator";
import { valueJson } from "../../runtime/value-json";
import { describeCoverage, parameterCoverage, toolCoverage } from "../../schema/coverage";
import { isRequired } from "../../schema/declared";
import { isChecked } from "../../schema/fate";
import type { Outline } from "../../schema/outline";
import { parametersOf, type SchemaNode } from "../../schema/walk";
import { codeSpan, paragraphs, plain, table } from "../markdown";

export function typeLabel({ value }: SchemaNode): string {
  if (value.kind === "unknown" || get(value, "type")?.kind === "unknown") return "not known";
  return typeNames(valueJson, get(value, "type")).join(" or ") || "any type";
}

export function requirementLabel(node: SchemaNode): string {
  const required = isRequired(node);
  if (required === undefined) return "perhaps required";
  return required ? "required" : "optional";
}

const DECIDERS: Record<string, string> = {
  required: "its `required` flag says so",
  optional: "its `optional` flag says so",
  default: "it has a `default`",
};

function whyRequired(node: SchemaNode, { tool: { chain } }: Outline): string {
  const required = isRequired(node);
  if (required === undefined) return "that depends on a part that cannot be read";
  const written =
    chain?.notation === "shorthand" && node.place === "parameter"
      ? get(chain.written, node.key ?? "")
      : undefined;
  if (!written) return `\`required\` ${required ? "lists" : "does not list"} it`;
  if (written.kind === "string") return "simple notation always is";
  return (
    DECIDERS[requirementOf(valueJson, written).decidedBy ?? ""] ??
    "it has no `optional` flag and no `default`"
  );
}

function names(keywords: readonly string[]): string {
  return listOf(keywords.map(codeSpan));
}

const LONGEST_PROSE = 600;

function prose(description: Value | undefined): string | undefined {
  const text = stringOf(description);
  return text === undefined ? undefined : plain(shortened(text, LONGEST_PROSE));
}

export function parameterHover(node: SchemaNode, outline: Outline): string {
  const head = `**${codeSpan(node.key ?? "")}**: ${plain(typeLabel(node))}, ${requirementLabel(node)} (${whyRequired(node, outline)}).`;
  const description = prose(get(node.value, "description"));
  if (node.place !== "parameter") {
    const verdict =
      outline.validator === "full"
        ? "The full validator enforces it."
        : "Nothing about a nested property is enforced.";
    return paragraphs(head, description, verdict);
  }
  const { enforced, ignored } = parameterCoverage(node, outline);
  return paragraphs(
    head,
    description,
    enforced.length > 0 && `Enforced by ${VALIDATOR_NAMES[outline.validator]}: ${names(enforced)}.`,
    ignored.length > 0 && `**Not enforced:** ${names(ignored)}.`,
    isChecked(outline) &&
      isRequired(node) === false &&
      "It can reach the handler absent or as `null`, which skips `type` and `enum`.",
    !isComplete(node.value) && "Part of it is only known at run time.",
  );
}

export function unreadableNote(schema: Value): string | undefined {
  if (schema.kind !== "unknown")
    return isComplete(schema)
      ? undefined
      : "Part of this schema is only known at run time, and is not checked.";
  const cause =
    schema.why === "derived"
      ? "it is derived from a type"
      : `${codeSpan(unknownText(schema).slice(0, 60))} is only known at run time`;
  return `The schema is not readable: ${cause}. Check a \`tools/list\` dump instead, with \`slotlint check tools.json\`.`;
}

const MOST_ROWS = 40;

export function toolHover(outline: Outline): string {
  const { tool } = outline;
  const parameters = parametersOf(outline);
  const rows = parameters.slice(0, MOST_ROWS).map((node) => {
    const { enforced, ignored } = parameterCoverage(node, outline);
    return [
      codeSpan(node.key ?? ""),
      plain(typeLabel(node)),
      requirementLabel(node),
      names(enforced),
      names(ignored),
    ];
  });
  const isReadable = tool.schema.kind !== "unknown";
  return paragraphs(
    `**${codeSpan(labelOf(tool))}**${isReadable ? `: ${describeCoverage(toolCoverage(outline))} (${VALIDATOR_NAMES[outline.validator]})` : ""}`,
    prose(tool.description),
    rows.length > 0
      ? table(["Parameter", "Type", "Presence", "Enforced", "Not enforced"], rows)
      : isReadable && "It has no parameters.",
    parameters.length > MOST_ROWS && `And ${parameters.length - MOST_ROWS} more.`,
    unreadableNote(tool.schema),
  );
}
