import { publishedTypeOf } from "../../languages/rust/schemars/fields";
import { insertBefore } from "../../model/change";
import { firstOf } from "../../model/collections";
import type { Finding, Report } from "../../model/finding";
import { code, withArticle } from "../../model/phrasing";
import {
  attributeOf,
  definitionsUnder,
  groupsOf,
  JSON_TYPES,
  type Attribute,
  type Attributed,
  type Field,
  type TypeDefinition,
  type Variant,
} from "../../model/rust-type";
import {
  aliasesOf,
  fieldName,
  innermost,
  isDemanded,
  isSkipped,
  schemarsOption,
  variantName,
  wireType,
} from "../../model/serde-names";
import { sameSpan, textOf } from "../../model/span";
import { rmcpWith } from "../example-text";
import { routesTo } from "../../schema/routes";
import { isProperty } from "../../schema/walk";
import { isKept } from "../../validators/handling";
import { handlingOfAbsence } from "../../validators/questions";
import type { ToolTree } from "../../validators/tool-tree";
import { fieldOn } from "../handler/parameters";
import type { ToolRule } from "../rule";
import { isParsedWithSource } from "./steps";

export const unpairedAttribute: ToolRule = {
  name: "unpaired-attribute",
  category: "derive",
  severity: "warning",
  summary: "An attribute changes what schemars publishes or what serde reads, but not both.",
  explanation: `schemars follows serde's attributes, but serde never sees those of schemars. A \`rename\`, \`default\` or \`skip\` that
is given to schemars alone describes calls that serde reads in another way.`,
  examples: [
    {
      form: "rust",
      bad: rmcpWith('#[schemars(rename = "maxItems")]\n    max_items: Option<u32>,'),
      good: rmcpWith('#[serde(rename = "maxItems")]\n    max_items: Option<u32>,'),
    },
    {
      form: "rust",
      bad: rmcpWith('#[serde(deserialize_with = "lenient")]\n    days: Option<u8>,'),
      good: rmcpWith('#[serde(default, deserialize_with = "lenient")]\n    days: Option<u8>,'),
    },
  ],
  check(tree) {
    const { derivedFrom } = tree.tool;
    if (!derivedFrom || !("kind" in derivedFrom) || !isParsedWithSource(tree)) return [];
    return definitionsUnder(derivedFrom)
      .filter(({ derives }) => derives.includes("Deserialize") && derives.includes("JsonSchema"))
      .flatMap((owner) => [
        ...typeReports(owner),
        ...groupsOf(owner).flatMap((group) => {
          const variant = "name" in group ? group : undefined;
          return [
            variant ? variantReports(variant, owner) : [],
            group.style === "named"
              ? group.fields.flatMap((field) => fieldReports(field, owner, variant, tree))
              : [],
          ].flat();
        }),
      ]);
  },
};

/** An `Option` may be published as required so that the handler can refuse its absence in words of its own. */
function mayBeDemanded(field: Field, tree: ToolTree): boolean {
  const { handler } = tree.tool;
  if (!handler || !attributeOf(field, "required", "schemars")) return false;
  const routes = tree.nodes.filter(isProperty).flatMap((node) => routesTo(node, tree));
  const route = routes.find((each) => fieldOn(each, tree)?.field === field);
  return route !== undefined && isKept(handlingOfAbsence(route, handler, tree));
}

/** An option of schemars that serde does not have too. */
function unpaired(owner: Attributed, name: string): Attribute | undefined {
  return attributeOf(owner, name) ? undefined : attributeOf(owner, name, "schemars");
}

function report(
  { at, holder }: Attribute,
  owner: Attributed,
  message: string,
  twin: string | undefined = textOf(at),
): Report {
  const line = `#[serde(${twin})]`;
  return {
    at,
    message,
    explains: (other) =>
      other.category === "fail-open" &&
      other.at.unit === at.unit &&
      other.at.start >= owner.head.start &&
      other.at.start <= endOf(owner),
    // A helper attribute may not come before the `derive` that introduces it.
    fixes: () =>
      twin === ""
        ? []
        : [{ title: `Add ${code(line)}`, changes: [insertBefore(holder, `${line}\n`)] }],
  };
}

function endOf(owner: Attributed | Field | TypeDefinition): number {
  if ("type" in owner) return owner.type.at.end;
  return "body" in owner
    ? (groupsOf(owner).at(-1)?.fields.at(-1)?.type.at.end ?? owner.at.end)
    : owner.at.end;
}

function typeReports(owner: TypeDefinition): Report[] {
  const denial = unpaired(owner, "deny_unknown_fields");
  const tagging = firstOf(["tag", "untagged"], (name) => unpaired(owner, name));
  const renaming = unpaired(owner, "rename_all");
  const differs =
    owner.body.style === "enum"
      ? owner.body.variants.some(
          (each) =>
            !attributeOf(each, "rename", "schemars") &&
            isRenamed(each, variantName(each, owner, schemarsOption), variantName(each, owner)),
        )
      : owner.body.fields.some(
          (each) =>
            !attributeOf(each, "rename", "schemars") &&
            isRenamed(
              each,
              fieldName(each, owner, undefined, schemarsOption),
              fieldName(each, owner),
            ),
        );
  return [
    denial
      ? {
          ...report(
            denial,
            owner,
            "The schema forbids other keys, but serde drops them in silence.",
          ),
          // A key that no code reads does no work.
          atMost: "hint" as const,
          explains: (other: Finding) => sameSpan(other.at, denial.at),
        }
      : [],
    tagging
      ? report(
          tagging,
          owner,
          `${code(owner.name)} is published with another tagging than serde reads, so valid calls are rejected.`,
          "",
        )
      : [],
    renaming && differs
      ? report(
          renaming,
          owner,
          `The names in ${code(owner.name)} are published in another case than serde reads.`,
        )
      : [],
  ].flat();
}

function isRenamed(owner: Attributed, published: string, read: string): boolean {
  return published !== read && !aliasesOf(owner).includes(published);
}

function variantReports(variant: Variant, owner: TypeDefinition): Report[] {
  const renaming = attributeOf(variant, "rename", "schemars");
  const [published, read] = [
    variantName(variant, owner, schemarsOption),
    variantName(variant, owner),
  ];
  return renaming && isRenamed(variant, published, read)
    ? [
        report(
          renaming,
          variant,
          `${code(published)} is published, but serde reads only ${code(read)} and rejects it.`,
          attributeOf(variant, "rename") && "",
        ),
      ]
    : [];
}

function fieldReports(
  field: Field,
  owner: TypeDefinition,
  variant: Variant | undefined,
  tree: ToolTree,
): Report[] {
  if (isSkipped(field)) return [];
  const [published, read] = [
    fieldName(field, owner, variant, schemarsOption),
    fieldName(field, owner, variant),
  ];
  const isNeeded = isDemanded(field, owner);
  const name = code(published);
  const when = (
    attribute: Attribute | undefined,
    holds: boolean,
    message: string,
    twin?: string,
  ): Report[] => (attribute && holds ? [report(attribute, field, message, twin)] : []);
  const [readAs, publishedAs] = [wireType(field), publishedTypeOf(field)].map(
    (type) => JSON_TYPES[innermost(type).kind],
  );
  const isOptional =
    publishedTypeOf(field).kind === "option" &&
    !schemarsOption(field, "default") &&
    !attributeOf(field, "required", "schemars");
  const reports = [
    when(
      unpaired(field, "skip"),
      isNeeded,
      `${name} is hidden from the model, but serde rejects a call without it.`,
      "default",
    ),
    when(
      attributeOf(field, "rename", "schemars"),
      isRenamed(field, published, read),
      `${name} is published, but serde reads ${code(read)}, so ${isNeeded ? "every valid call is rejected" : "the value is lost"}.`,
      attributeOf(field, "rename") && "",
    ),
    when(
      unpaired(field, "default") ?? unpaired(owner, "default"),
      isNeeded,
      `${name} is published as optional, but serde rejects a call without it.`,
    ),
    when(
      unpaired(field, "flatten"),
      true,
      `The fields of ${code(read)} are published beside it, but serde looks for them inside it.`,
    ),
    when(
      attributeOf(field, "required", "schemars"),
      !isNeeded &&
        !mayBeDemanded(field, tree) &&
        !attributeOf(field, "required", "validate") &&
        !attributeOf(field, "required", "garde"),
      `${name} is published as required, but serde takes a call without it.`,
      "",
    ),
    when(
      attributeOf(field, "deserialize_with") ?? attributeOf(field, "with"),
      isOptional && isNeeded,
      `${name} is published as optional, but with a deserialiser of its own and no \`default\`, serde rejects a call without it.`,
      "default",
    ),
    when(
      unpaired(field, "with"),
      readAs !== undefined &&
        publishedAs !== undefined &&
        readAs !== publishedAs &&
        !(readAs === "number" && publishedAs === "integer"),
      `${name} is published as ${withArticle(publishedAs ?? "")}, but serde takes only ${withArticle(readAs ?? "")}.`,
      "",
    ),
  ];
  return reports.flat().slice(0, 1);
}
