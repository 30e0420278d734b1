import { code } from "../../model/phrasing";
import { stringOf } from "../../model/value";
import { nodePointer, usePointer } from "../../schema/walk";
import { zodWith } from "../example-text";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";

const withPlaces = (declaration: string, use: string): string =>
  zodWith(`{ from: ${use}, to: ${use} }`, 3).replace(
    "\nnew",
    `\nconst place = ${declaration};\nnew`,
  );

export const reusedSchema: ToolRule = {
  name: "reused-schema",
  category: "derive",
  severity: "information",
  summary: "Zod 3 publishes the second use of a schema as a `$ref` to the first.",
  explanation: `The reference points into \`properties\`, which some providers and clients cannot follow. A function that makes the
schema anew gives each use its own.`,
  examples: [
    {
      form: "typescript",
      bad: withPlaces("z.string()", "place"),
      good: withPlaces("() => z.string()", "place()"),
    },
  ],
  check: ({ uses, tool }) =>
    (tool.derivedFrom && tool.envelope ? uses : []).flatMap((use) => {
      const target = use.entry.name === "$ref" ? stringOf(use.entry.value) : undefined;
      const isRecursion =
        target !== undefined && nodePointer(use.node).startsWith(`${target.slice(1)}/`);
      if (!target?.startsWith("#/properties/") || isRecursion) return [];
      return {
        at: use.entry.key,
        message: `${subjectOf(use.node)} is published as a \`$ref\` to ${code(target)}, which some providers and clients cannot follow.`,
        pointer: usePointer(use),
      };
    }),
};
