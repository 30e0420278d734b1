import { entryOf } from "../../model/value";
import { addProperties } from "../fixes/keywords";
import type { ToolRule } from "../rule";

export const releaseDependentSchema: ToolRule = {
  name: "release-dependent-schema",
  category: "builder",
  severity: "warning",
  summary: '`"type": "object"` without `properties` means different things in different releases.',
  explanation: `open-agent-sdk 0.11.12 takes it for a schema. Releases up to 0.11.7, at least, publish a required
parameter named \`type\`. Slotlint follows the newer reading. With \`"properties": {}\` they all agree.`,
  examples: [
    {
      form: "chain",
      bad: `.schema(json!({ "type": "object" }))`,
      good: `.schema(json!({ "type": "object", "properties": {} }))`,
    },
  ],
  check({ tool: { chain } }) {
    const type = chain?.notation === "ambiguous" ? entryOf(chain.written, "type") : undefined;
    if (!chain || !type) return [];
    return [
      {
        at: type.key,
        message:
          "Without `properties`, this is a schema in open-agent-sdk 0.11.12 but a required parameter named `type` in 0.11.7.",
        pointer: "/type",
        fixes: () => addProperties(chain.written),
      },
    ];
  },
};
