import { code } from "../../model/phrasing";
import { sameSpan } from "../../model/span";
import { stepsOf } from "../../model/value";
import { stepNamed } from "../../model/zod-schema";
import { holdersOf, nodePointer, type SchemaNode } from "../../schema/walk";
import { zodWith } from "../example-text";
import { asJsonType } from "../fixes/zod";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";
import { isParsedWithSource, faultReports, stepsIn, zodMajorOf } from "./steps";
import { untypedParameter } from "./untyped-parameter";

export const nonJsonType: ToolRule = {
  name: "non-json-type",
  category: "derive",
  severity: "error",
  summary: "A parameter has a type that JSON cannot carry.",
  explanation: `Zod 4 cannot publish a date, a big integer, a set or a custom type, and one such parameter fails the whole tool
list. Zod 3 publishes a string, an integer or an array for it, and then rejects every one of them. Take a string, a number or an array, and convert it in the handler.
pydantic throws on a class that is no model, dataclass, \`TypedDict\` or enum.`,
  examples: [
    {
      form: "typescript",
      bad: zodWith("{ since: z.date() }"),
      good: zodWith("{ since: z.iso.datetime() }"),
    },
    {
      form: "typescript",
      bad: zodWith("{ since: z.date() }", 3),
      good: zodWith("{ since: z.string().datetime() }", 3),
    },
  ],
  check(tree) {
    const major = zodMajorOf(tree);
    if (!major) return faultReports(tree, "unpublishable", () => ({ pointer: "" }));
    const found = stepsIn(tree, /^(coerce\.)?(date|bigint|set|map)$/).filter(
      ({ step }) => step.isConstructor,
    );
    if (major === 4)
      return faultReports(tree, "unpublishable", ({ at }) => ({
        explains: (other) => sameSpan(other.at, at) || other.rule === untypedParameter.name,
        fixes: () =>
          found.flatMap(({ step, steps }) =>
            sameSpan(step.at, at) ? asJsonType(steps, major) : [],
          ),
      }));
    return found
      .filter(
        ({ step, node }) =>
          !step.method.startsWith("coerce") && isParsedWithSource(tree) && isOnlyWay(node),
      )
      .map(({ step, steps, node }) => ({
        at: step.at,
        message: `No JSON value is a ${code(step.method)} to Zod, so every call with ${subjectOf(node)} is rejected.`,
        pointer: nodePointer(node),
        fixes: () => asJsonType(steps, major),
      }));
  },
};

/** Whether no union, and none of the user's code, could accept the value in another way. */
function isOnlyWay(node: SchemaNode): boolean {
  return [node, ...holdersOf(node).map((use) => use.node)].every(
    ({ value }) => !stepNamed(stepsOf(value), /^(preprocess|union|or|catch|pipe)$/),
  );
}
