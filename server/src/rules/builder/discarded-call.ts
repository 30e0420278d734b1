import { remove, type Change } from "../../model/change";
import type { Fix, Report } from "../../model/finding";
import { code } from "../../model/phrasing";
import type { ParamStep, Step } from "../../model/tool";
import { stringOf } from "../../model/value";
import { knownNotation, liveSteps } from "../../runtime/chain";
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
    const live = liveSteps(steps);
    const dead = steps.slice(0, steps.length - live.length);
    const winners = new Map(
      live.filter((step) => step.kind === "param").map((step) => [stringOf(step.name), step]),
    );
    return [
      ...dead.flatMap((step) => replaced(step, dead, live[0])),
      ...live.flatMap((step) => overwritten(step, winners)),
    ];
  },
};

function removal(changes: Change[]): Fix {
  return { title: "Remove what is discarded", changes };
}

function replaced(step: Step, dead: readonly Step[], winner: Step | undefined): Report[] {
  if (step.kind === "unknown" || !step.call || winner?.kind !== "schema") return [];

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
        ...(step.kind === "param"
          ? foldParams(
              dead.filter((each) => each.kind === "param"),
              winner.value,
            )
          : []),
        removal([{ op: "steps", steps: [step] }]),
      ],
    },
  ];
}

function overwritten(step: Step, winners: ReadonlyMap<string | undefined, ParamStep>): Report[] {
  if (step.kind === "unknown") return [];

  const report = (name: string | undefined, at: Report["at"], change: Change): Report[] => {
    const winner = name === undefined ? undefined : winners.get(name);
    if (!winner || winner === step) return [];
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
  if (winners.size === 0 || value.kind !== "object" || knownNotation(value) !== "shorthand")
    return [];
  return value.entries.flatMap((entry) => report(entry.name, entry.key, remove(value, entry)));
}
