import { Copy, replace, set, type Draft } from "../../model/change";
import type { Fix, Report } from "../../model/finding";
import { code, withArticle } from "../../model/phrasing";
import { childrenOf, get, stringOf, type Value } from "../../model/value";
import { intendedType, isOtherWordForType } from "../../schema/spelling";
import { nodePointer, usePointer, type SchemaNode, type KeywordUse } from "../../schema/walk";
import { expectedShape, isSchema, isWellFormed } from "../../schema/well-formed";
import type { ToolTree } from "../../validators/tool-tree";
import { isReadAt } from "../../validators/slots";
import { withQuirk } from "../../validators/validator";
import { CITY, schemaWith } from "../example-text";
import { removeKeyword } from "../fixes/keywords";
import { converted } from "../fixes/values";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";

export const malformedKeyword: ToolRule = {
  name: "malformed-keyword",
  category: "schema",
  severity: "error",
  summary: "A keyword's value has the wrong shape.",
  explanation: `The slot validator skips a keyword that it cannot read, so the check is lost without a word.
Conformant validators, and most providers, refuse the schema.`,
  examples: [
    {
      form: "schema",
      bad: schemaWith(CITY, '"required": "city"'),
      good: schemaWith(CITY, '"required": ["city"]'),
    },
    { form: "schema", bad: schemaWith('"city": "string"'), good: schemaWith(CITY) },
  ],
  check: (tree) => [
    ...tree.uses.filter((use) => !isWellFormed(use, tree)).map((use) => wrongShape(use, tree)),
    ...tree.nodes.filter((node) => node.key !== undefined && !isSchema(node.value)).map(notASchema),
  ],
};

function wrongShape(use: KeywordUse, tree: ToolTree): Report {
  const { name, value } = use.entry;
  const isPartlyRead = name === "required" && value.kind === "array";
  const skipper =
    isReadAt(name, use.node.place) && !isPartlyRead
      ? withQuirk(tree, "skips-invalid-keywords")
      : undefined;
  const isFlag = name === "required" && value.kind === "boolean";
  const loss = skipper ? `: ${skipper.title} skips this check` : "";
  const consequence = isFlag ? ": list the property in its parent's `required`" : loss;
  return {
    at: value,
    message: `${code(name)} must be ${expectedShape(use.keyword?.shape ?? "any")}${consequence}.`,
    pointer: usePointer(use),
    fixes: () => [...reshape(use), removeKeyword(use)],
  };
}

function asTypeSchema(value: Value): Draft | undefined {
  const type = intendedType(stringOf(value) ?? "");
  return type && { type };
}

function reshape({ owner, entry: { name, value }, keyword }: KeywordUse): Fix[] {
  const text = stringOf(value);
  const fix = (title: string, draft: Draft | undefined, safe = true): Fix[] =>
    draft === undefined ? [] : [{ title, changes: [set(owner, name, draft)], safe }];
  switch (keyword?.shape) {
    case "names":
    case "array":
      return text === undefined
        ? []
        : fix(
            "Wrap it in an array",
            [new Copy(value)],
            name === "required" && !!get(get(owner, "properties"), text),
          );
    case "schema-map":
      return value.kind === "array" && childrenOf(value).length === 0
        ? fix("Change to `{}`", {})
        : [];
    case "count":
    case "number":
    case "positive":
      return fix("Remove the quotes", converted(value, ["number"]));
    default:
      if (text === "true" || text === "false") return fix("Remove the quotes", text === "true");
      return keyword?.shape.startsWith("schema")
        ? fix("Wrap it in a schema", asTypeSchema(value), isOtherWordForType(text ?? ""))
        : [];
  }
}

function notASchema(node: SchemaNode): Report {
  const { value } = node;
  const draft = asTypeSchema(value);
  return {
    at: value,
    message: `This is ${withArticle(value.kind)} and not a schema, so nothing about ${subjectOf(node)} is checked by it.`,
    pointer: nodePointer(node),
    fixes: () =>
      draft
        ? [
            {
              title: "Wrap it in a schema",
              changes: [replace(value, draft)],
              safe: isOtherWordForType(stringOf(value) ?? ""),
            },
          ]
        : [],
  };
}
