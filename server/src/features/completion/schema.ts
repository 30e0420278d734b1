import { firstOf } from "../../model/collections";
import type { Tool } from "../../model/tool";
import { entriesOf, get, itemsOf, stringOf } from "../../model/value";
import { ALIASES } from "../../runtime/aliases";
import { FLAGS } from "../../runtime/builder";
import { STRING_FORMATS } from "../../schema/formats";
import { STANDARD_KEYWORDS, TYPES } from "../../schema/keywords";
import { typesOf } from "../../schema/types";
import type { SchemaNode } from "../../schema/walk";
import type { CheckContext } from "../../validators/context";
import { fateIfWritten } from "../../validators/fate";
import { toolTreeOf, type ToolTree } from "../../validators/tool-tree";
import type { Fate } from "../../validators/validator";
import { isAt, type Cursor } from "../project";
import { namesTaken, placeIn, type Suggestion } from "./suggestion";

export function schemaSuggestions(
  tool: Tool,
  context: CheckContext,
  cursor: Cursor,
): Suggestion[] | undefined {
  const { chain } = tool;
  const simple = [
    ...(chain?.steps.flatMap((step) => (step.kind === "param" ? [step.type] : [])) ?? []),
    ...(chain?.notation === "shorthand" ? entriesOf(chain.written).map(({ value }) => value) : []),
  ];
  if (simple.some((type) => type.kind === "string" && isAt(type, cursor)))
    return aliasSuggestions();

  // A half-typed root leaves the notation open. With `type` in it, it is meant as a schema.
  const tree = toolTreeOf(
    tool,
    context,
    chain?.notation === "unknown" ? chain.written : tool.schema,
  );
  const written = tree.nodes.filter(
    (node) => node.place !== "root" || chain?.notation !== "shorthand",
  );
  return firstOf(written.toReversed(), (node) => {
    const place = placeIn(node.value, cursor);
    if (!place) return undefined;
    return place === "key"
      ? keywordSuggestions(node, tree, cursor)
      : valueSuggestions(place.name, node, cursor);
  });
}

function aliasSuggestions(): Suggestion[] {
  const aliases = Object.entries(ALIASES).sort(
    ([a, aType], [b, bType]) => Number(a !== aType) - Number(b !== bType),
  );
  return aliases.map(([label, type]) => ({ label, kind: "value", detail: `published as ${type}` }));
}

const FATES: Partial<Record<Fate["kind"], string>> = {
  enforced: "enforced",
  unknown: "enforcement not known",
};

const ORDER = [
  "enforced",
  "description",
  "default",
  "enforcement not known",
  "not enforced",
  "annotation",
];

function keywordSuggestions(node: SchemaNode, tree: ToolTree, cursor: Cursor): Suggestion[] {
  const { tool } = tree;
  const taken = namesTaken(node.value, cursor);
  const types =
    node.place === "root"
      ? ["object"]
      : typesOf(node.value, tree)?.map((type) => type.replace("integer", "number"));
  const isExtended = node.place === "parameter" && tool.chain?.notation === "shorthand";
  const typedFirst = STANDARD_KEYWORDS.toSorted(
    (a, b) => Number(!a.appliesTo) - Number(!b.appliesTo),
  );
  const keywords = (types ? typedFirst : STANDARD_KEYWORDS)
    .filter(
      ({ name, appliesTo }) =>
        !taken.has(name) &&
        (!appliesTo || !types || types.includes(appliesTo)) &&
        !(isExtended && FLAGS.includes(name)),
    )
    .map((keyword): Suggestion => {
      const { name, role, meaning } = keyword;
      const fate = FATES[fateIfWritten(keyword, node, tree)] ?? "not enforced";
      const detail = role === "constraint" ? fate : "annotation";
      return { label: name, kind: "key", detail, documentation: meaning };
    });
  const flag: Suggestion = {
    label: "optional",
    kind: "key",
    detail: "enforced",
    documentation: "Leaves the parameter out of `required`.",
  };
  const rank = ({ label, detail = "" }: Suggestion): number =>
    ORDER.findIndex((each) => each === label || each === detail);
  return [...keywords, ...(isExtended ? [flag] : [])].sort((a, b) => rank(a) - rank(b));
}

function valueSuggestions(keyword: string, { value }: SchemaNode, cursor: Cursor): Suggestion[] {
  const listed = itemsOf(get(value, keyword))
    .filter((item): boolean => !isAt(item, cursor))
    .map(stringOf);
  const choices: Record<string, readonly string[]> = {
    type: TYPES,
    format: [...STRING_FORMATS.keys()],
    required: entriesOf(get(value, "properties")).map(({ name }) => name),
  };
  const labels = Object.hasOwn(choices, keyword) ? (choices[keyword] ?? []) : [];
  return labels
    .filter((label) => !listed.includes(label))
    .map((label) => ({ label, kind: keyword === "required" ? "name" : "value" }));
}
