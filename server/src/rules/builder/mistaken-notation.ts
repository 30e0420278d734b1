import type { Report } from "../../model/finding";
import type { Chain } from "../../model/tool";
import { entryOf, get, lacks, stringOf } from "../../model/value";
import { isAlias } from "../../runtime/aliases";
import { knownNotation } from "../../runtime/chain";
import { addRootType } from "../fixes/keywords";
import type { ToolRule } from "../rule";
import { discardedCall } from "./discarded-call";

export const mistakenNotation: ToolRule = {
  name: "mistaken-notation",
  category: "builder",
  severity: "error",
  summary: "The builder takes a schema for parameters, or parameters for a schema.",
  explanation: `A value with both \`type\` and \`properties\` is a full schema, whatever they hold. Any other object
is a list of parameters. So \`properties\` without \`type\` is one parameter with that name, and two
parameters with those two names are published as a broken schema.`,
  examples: [
    {
      form: "chain",
      bad: `.schema(json!({ "properties": { "city": { "type": "string" } } }))`,
      good: `.schema(json!({ "type": "object", "properties": { "city": { "type": "string" } } }))`,
    },
    {
      form: "chain",
      bad: `.param("type", "string")\n.param("properties", "object")`,
      good: `.param("kind", "string")\n.param("properties", "object")`,
    },
  ],
  check({ tool: { chain } }) {
    const report = chain && (schemaAsParams(chain) ?? paramsAsSchema(chain) ?? typeAsParam(chain));
    // The tool's other findings would only follow from this one.
    return report ? [{ ...report, explains: (other) => other.rule !== discardedCall.name }] : [];
  },
};

function schemaAsParams({ written, notation }: Chain): Report | undefined {
  const properties = entryOf(written, "properties");
  if (notation !== "shorthand" || properties?.value.kind !== "object" || !lacks(written, "type"))
    return undefined;
  if (!properties.value.entries.every(({ value }) => value.kind === "object")) return undefined;
  return {
    at: properties.key,
    message:
      'Without `"type": "object"` beside it, `properties` is published as one parameter named `properties`.',
    pointer: "/properties/properties",
    fixes: () => addRootType(written),
  };
}

function paramsAsSchema({ written, notation, steps }: Chain): Report | undefined {
  const [type, properties] = [entryOf(written, "type"), entryOf(written, "properties")];
  if (notation !== "full" || !type || !properties) return undefined;
  const base = steps.findLast((step) => step.kind === "schema");
  if (base && base !== steps.at(-1) && knownNotation(base.value) === "full") return undefined;
  const areParams =
    type.value.kind === "object" ||
    isAlias(stringOf(properties.value) ?? "") ||
    (stringOf(type.value) !== "object" && get(properties.value, "type")?.kind === "string");
  if (!areParams) return undefined;
  return {
    at: properties.key,
    message:
      "Parameters named `type` and `properties` together are taken for a full schema, so no parameter is published.",
    pointer: "/properties",
    related: [{ at: type.key, message: "This is read as the schema's type." }],
  };
}

/** `{"type": "object"}` stops being a schema as soon as a parameter joins it. */
function typeAsParam({ written, notation, steps }: Chain): Report | undefined {
  const base = steps.findLast((step) => step.kind === "schema");
  const type = entryOf(written, "type");
  if (notation !== "shorthand" || !base || !type || knownNotation(base.value) !== "ambiguous")
    return undefined;
  return {
    at: type.key,
    message:
      'With `.param()` after it, `"type": "object"` is published as a required parameter named `type`.',
    pointer: "/properties/type",
  };
}
