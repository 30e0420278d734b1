import { code } from "../../model/phrasing";
import { appendToPointer } from "../../model/pointer";
import { stringOf } from "../../model/value";
import { knownNotation, liveSteps } from "../../runtime/chain";
import { foldParams } from "../fixes/fold-params";
import type { ToolRule } from "../rule";
import { findingsAbout } from "./shorthand";

const schema = (properties: string): string =>
  `.schema(json!({\n    "type": "object",\n    "properties": { ${properties} }\n}))`;

export const strayParam: ToolRule = {
  name: "stray-param",
  category: "builder",
  severity: "error",
  summary: "`.param()` after a full schema adds a root key, not a parameter.",
  explanation: `\`.param()\` always writes at the root of the builder's value. In a full schema the root holds
keywords, so the model never sees the parameter. One named \`type\` overwrites the root's type, and
the validator then skips the whole schema.`,
  examples: [
    {
      form: "chain",
      bad: `${schema('"city": { "type": "string" }')}\n.param("days", "integer")`,
      good: schema('"city": { "type": "string" }, "days": { "type": "integer" }'),
    },
  ],
  check({ tool }) {
    const [base, ...later] = liveSteps(tool.chain?.steps ?? []);
    if (base?.kind !== "schema" || later.length === 0 || knownNotation(base.value) !== "full")
      return [];
    const strays = later.filter((step) => step.kind === "param");
    return strays.map((step) => {
      const name = stringOf(step.name);
      const pointer = name === undefined ? undefined : appendToPointer("", name);
      const switchesOff = name === "type" && stringOf(step.type) !== "object";
      return {
        at: step.call.whole,
        message: switchesOff
          ? "After a full schema, this overwrites the root `type`, which switches validation off."
          : `After a full schema, ${code(name ?? "this")} becomes a stray root key and not a parameter.`,
        pointer,
        related: [{ at: base.call?.method ?? base.value, message: "The full schema is set here." }],
        explains: findingsAbout(pointer, step.name, step.type),
        fixes: () => foldParams(strays, base.value),
      };
    });
  },
};
