import { stepNamed } from "../../model/zod-schema";
import { nodePointer } from "../../schema/walk";
import { zodWith } from "../example-text";
import type { ToolRule } from "../rule";
import { mistypedValue } from "../schema/mistyped-value";
import { subjectOf } from "../wording";
import { isParsedWithSource, stepsIn, zodMajorOf } from "./steps";

const withDefault = (value: number): string =>
  zodWith(`{ limit: z.number().min(5).default(${value}) }`);

export const invalidDefault: ToolRule = {
  name: "invalid-default",
  category: "derive",
  severity: "warning",
  summary: "A default breaks the limits of its own Zod schema.",
  explanation: `Zod 4 hands a default over unchecked, so the handler gets a value that it was promised never to get. Zod 3 checks it,
so the parameter is published as required and a call without it is rejected.`,
  examples: [{ form: "typescript", bad: withDefault(1), good: withDefault(5) }],
  check: (tree) =>
    stepsIn(tree, /^default$/).flatMap(({ step: { at, objection }, steps, node }) => {
      const isNeverUsed =
        zodMajorOf(tree) === 3 &&
        stepNamed(steps, /^(optional|nullish|default)$/)?.method !== "default";
      if (objection === undefined || isNeverUsed || !isParsedWithSource(tree)) return [];
      const outcome =
        zodMajorOf(tree) === 3
          ? "a call without it is rejected"
          : "the handler gets it all the same";
      return {
        at,
        message: `The default of ${subjectOf(node)} breaks its own schema (${objection}), and ${outcome}.`,
        pointer: nodePointer(node),
        explains: (other) =>
          other.rule === mistypedValue.name &&
          other.pointer?.startsWith(nodePointer(node)) === true,
      };
    }),
};
