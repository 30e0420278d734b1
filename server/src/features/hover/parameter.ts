import { only } from "../../model/collections";
import { listOf, shortened } from "../../model/phrasing";
import { labelOf } from "../../model/tool";
import { get, isComplete, stringOf, unknownText, type Value } from "../../model/value";
import { requirementOf } from "../../runtime/builder";
import { valueJson } from "../../runtime/value-json";
import { isRequired } from "../../schema/declared";
import { parametersOf, type SchemaNode } from "../../schema/walk";
import { describeCoverage, parameterCoverage, toolCoverage } from "../../validators/coverage";
import { fateOf } from "../../validators/fate";
import type { ToolTree } from "../../validators/tool-tree";
import { isUnknown, runsNothing, titleOf, withQuirk } from "../../validators/validator";
import { codeSpan, paragraphs, plain, table } from "../markdown";
import type { Project } from "../project";
import { validatorNotes } from "./evidence";
import { typeLabel } from "./type-label";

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

function whyRequired(node: SchemaNode, { tool: { chain } }: ToolTree): string {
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

export function parameterHover(node: SchemaNode, tree: ToolTree): string {
  const head = `**${codeSpan(node.key ?? "")}**: ${plain(typeLabel(node, tree))}, ${requirementLabel(node)} (${whyRequired(node, tree)}).`;
  const description = prose(get(node.value, "description"));
  const { enforced, ignored, unknown } = parameterCoverage(node, tree);
  if (node.place !== "parameter" && enforced.length + unknown.length === 0)
    return paragraphs(head, description, "Nothing about this nested property is enforced.");
  const fates = node.uses.map((use) => fateOf(use, tree));
  const keepers = new Set(fates.flatMap(({ kind, by }) => (kind === "enforced" ? (by ?? []) : [])));
  const keeper =
    keepers.size > 0 ? listOf([...keepers]) : (runsNothing(tree) && "the handler") || titleOf(tree);
  return paragraphs(
    head,
    description,
    enforced.length > 0 && `Enforced by ${keeper}: ${names(enforced)}.`,
    ignored.length > 0 && `**Not enforced:** ${names(ignored)}.`,
    unknown.length > 0 && `Enforcement not known: ${names(unknown)}.`,
    withQuirk(tree, "top-level-checks") &&
      only(tree.validators) &&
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
  return `The schema is not readable: ${cause}. Run **Slotlint: Check a running MCP server** to see what is published.`;
}

const MOST_ROWS = 40;

export function toolHover(tree: ToolTree, project: Project): string {
  const { tool } = tree;
  const parameters = parametersOf(tree);
  const rows = parameters.slice(0, MOST_ROWS).map((node) => {
    const { enforced, ignored } = parameterCoverage(node, tree);
    return [
      codeSpan(node.key ?? ""),
      plain(typeLabel(node, tree)),
      requirementLabel(node),
      names(enforced),
      names(ignored),
    ];
  });
  const isReadable = tool.schema.kind !== "unknown";
  return paragraphs(
    `**${codeSpan(labelOf(tool))}**${isReadable ? `: ${describeCoverage(toolCoverage(tree))} ${isUnknown(tree) ? "" : ` (${titleOf(tree)})`}` : ""}`,
    prose(tool.description),
    rows.length > 0
      ? table(["Parameter", "Type", "Presence", "Enforced", "Not enforced"], rows)
      : isReadable && "It has no parameters.",
    parameters.length > MOST_ROWS && `And ${parameters.length - MOST_ROWS} more.`,
    unreadableNote(tool.schema),
    ...validatorNotes(tree, project),
  );
}
