import { remove, type Change } from "../../model/change";
import type { Fix, Report } from "../../model/finding";
import { code } from "../../model/phrasing";
import type { Step } from "../../model/tool";
import { stringOf } from "../../model/value";
import { knownNotation } from "../../runtime/chain";
import { foldParams } from "../fixes/fold-params";
import type { ToolRule } from "../rule";

export const discardedCall: ToolRule = {
  name: "discarded-call",
  category: "builder",
  severity: "error",
  summary: "A later builder call throws away an earlier one.",
  explanation: `The builder holds one value. \`.schema()\` replaces it, with every parameter set so far, and
\`.param()\` replaces an earlier parameter of the same name.`,
  examples: [
    {
      form: "chain",
      bad: `.param("city", "string")\n.schema(json!({ "days": "integer" }))`,
      good: `.schema(json!({ "days": "integer", "city": "string" }))`,
    },
    {
      form: "chain",
      bad: `.param("city", "string")\n.schema(json!({ "type": "object", "properties": {} }))`,
      good: `.param("city", "string")`,
    },
    {
      form: "chain",
      bad: `.param("from", "string")\n.param("from", "number")`,
      good: `.param("from", "string")\n.param("to", "number")`,
    },
  ],
  check({ tool }) {
    const steps = tool.chain?.steps ?? [];
    const lastSchema = steps.findLastIndex((step) => step.kind === "schema");
    return steps.flatMap((step, index) =>
      index < lastSchema
        ? replaced(step, steps, lastSchema)
        : overwritten(step, steps.slice(index + 1)),
    );
  },
};

function removal(changes: Change[]): Fix {
  return { title: "Remove what is discarded", changes };
}

function replaced(step: Step, steps: readonly Step[], winnerIndex: number): Report[] {
  const winner = steps[winnerIndex];
  if (step.kind === "unknown" || !step.call || winner?.kind !== "schema") return [];
  const lost = steps.slice(0, winnerIndex).filter((each) => each.kind === "param");
  const what =
    step.kind === "param" ? `the parameter ${code(stringOf(step.name) ?? "…")}` : "this schema";
  return [
    {
      at: step.call.whole,
      message: `The later \`.schema()\` discards ${what}.`,
      faded: true,
      related: [
        {
          at: winner.call?.method ?? winner.value,
          message: "This replaces all that was set before.",
        },
      ],
      fixes: () => [
        ...(step.kind === "param" ? foldParams(lost, winner.value) : []),
        removal([{ op: "steps", steps: [step] }]),
      ],
    },
  ];
}

function overwritten(step: Step, later: readonly Step[]): Report[] {
  if (step.kind === "unknown") return [];
  const params = later.filter((each) => each.kind === "param");
  const report = (name: string | undefined, at: Report["at"], change: Change): Report[] => {
    const winner = params.find((param) => name !== undefined && stringOf(param.name) === name);
    if (!winner) return [];
    const message = `A later \`.param()\` declares ${code(name ?? "")} again, which discards this one.`;
    return [
      {
        at,
        message,
        faded: true,
        related: [{ at: winner.name, message: "This one is published." }],
        fixes: () => [removal([change])],
      },
    ];
  };
  if (step.kind === "param")
    return report(stringOf(step.name), step.call.whole, { op: "steps", steps: [step] });
  const { value } = step;
  if (params.length === 0 || value.kind !== "object" || knownNotation(value) !== "shorthand")
    return [];
  return value.entries.flatMap((entry) => report(entry.name, entry.key, remove(value, entry)));
}
