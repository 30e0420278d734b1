import { Copy, set } from "../../model/change";
import { printJson, toJson } from "../../model/json";
import { code, listOf, withArticle } from "../../model/phrasing";
import { get, itemsOf } from "../../model/value";
import { plainJson } from "../../runtime/plain-json";
import { serdeEquals } from "../../runtime/serde";
import { isAllowed, leadsToPath, probesOf } from "../../samples/probes";
import { useOf, usePointer } from "../../schema/walk";
import { typedWith } from "../example-text";
import { changeTo } from "../fixes/values";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";
import { fieldOn } from "./parameters";

const ORDER =
  'order: Option<Order>,\n}\n\n#[derive(Deserialize)]\n#[serde(rename_all = "lowercase")]\nenum Order {\n    Newest,';

export const refusedValue: ToolRule = {
  name: "refused-value",
  category: "handler",
  severity: "warning",
  summary: "The type refuses a type or an `enum` value that the schema allows.",
  explanation: `The model is invited to send what is then rejected. An \`integer\` without bounds that is read into an
unsigned type is not reported, because such a call gets a clear error. Where all that is refused is a fraction, which a model
seldom sends for a count, this is a hint.`,
  examples: [
    {
      form: "rust",
      bad: typedWith('"days": { "type": "number" }', "days: Option<u8>,"),
      good: typedWith('"days": { "type": "integer" }', "days: Option<u8>,"),
    },
    {
      form: "rust",
      bad: typedWith('"order": { "enum": ["newest", "oldest"] }', ORDER),
      good: typedWith('"order": { "enum": ["newest"] }', ORDER),
    },
  ],
  check(tree) {
    const refusals = probesOf(tree).flatMap((probe) => {
      const isListed = get(probe.route.node.value, "enum") !== undefined;
      const error = probe.outcome.errors.find(
        ({ path, problem: { problem } }) =>
          leadsToPath(probe.route, path) &&
          (problem === "type_mismatch" || (problem === "not_in_enum" && isListed)),
      );
      return error && isAllowed(probe, tree) ? { ...probe, error } : [];
    });
    return [...Map.groupBy(refusals, ({ route }) => route.node)].flatMap(([node, all]) => {
      const [first] = all;
      const use =
        useOf(node, first?.error.problem.problem === "not_in_enum" ? "enum" : "type") ??
        useOf(node, "enum");
      if (!first || !use) return [];
      const { value, args, error, validator, route } = first;
      const isFraction = typeof value === "number" && !Number.isInteger(value) && all.length === 1;
      const members = itemsOf(use.entry.value).filter(
        (item) =>
          use.entry.name === "enum" &&
          all.some((each) => serdeEquals(plainJson, each.value, toJson(item))),
      );
      const what =
        members.length > 0
          ? listOf(members.map((member) => code(printJson(member))))
          : (isFraction && "a fraction") || withArticle(plainJson.kind(value));
      const { field } = fieldOn(route, tree) ?? {};
      return {
        at: members[0] ?? use.entry.value,
        message: `The schema allows ${what} for ${subjectOf(node)}, which ${validator.title} rejects: ${error.message}.`,
        pointer: usePointer(use),
        atMost: isFraction ? "hint" : undefined,
        related: field && [{ at: field.type.at, message: "It is read into this type." }],
        proves: "is valid, and is rejected",
        example: () => args,
        fixes: () => {
          if (isFraction) return [changeTo(use.entry.value, "integer")];
          const kept = itemsOf(use.entry.value).filter((item) => !members.includes(item));
          return members.length > 0 && kept.length > 0
            ? [
                {
                  title: "Remove what is rejected",
                  changes: [
                    set(
                      use.owner,
                      "enum",
                      kept.map((item) => new Copy(item)),
                    ),
                  ],
                },
              ]
            : [];
        },
      };
    });
  },
};
