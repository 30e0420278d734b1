import { withArticle } from "../../model/phrasing";
import type { ToolRule } from "../rule";

export const nonObjectSchema: ToolRule = {
  name: "non-object-schema",
  category: "builder",
  severity: "error",
  summary: "A schema that is not an object publishes no parameters.",
  explanation: `The builder turns anything but an object into a schema with no properties, so nothing that the
value says reaches the model.`,
  examples: [
    {
      form: "chain",
      bad: `.schema(json!(["city"]))`,
      good: `.schema(json!({ "city": "string" }))`,
    },
  ],
  check({ tool }) {
    const value = tool.chain?.steps.findLast((step) => step.kind === "schema")?.value;
    if (!value || value.kind === "object" || value.kind === "unknown") return [];
    return [
      {
        at: value,
        message: `This schema is ${withArticle(value.kind)} and not an object, so it publishes no parameters.`,
      },
    ];
  },
};
