import { code } from "../../model/phrasing";
import { isAlias } from "../../runtime/aliases";
import { TYPES } from "../../schema/keywords";
import { intendedType, isOtherWordForType } from "../../schema/spelling";
import { isKeywordAsParam } from "../fixes/full-notation";
import { changeTo } from "../fixes/values";
import type { ToolRule } from "../rule";
import { useInstead } from "../wording";
import { propertyPointer, shorthandEntries } from "./shorthand";

const CHOICES = TYPES.filter(isAlias);

export const unknownParamType: ToolRule = {
  name: "unknown-param-type",
  category: "builder",
  severity: "error",
  summary: "A type name that the builder does not know is published as `string`.",
  explanation: `The builder knows a fixed, case-sensitive list of names. It makes a string of any other, without
a word. The model then sends text, and a handler that reads a number gets nothing.`,
  examples: [
    { form: "chain", bad: `.param("limit", "usize")`, good: `.param("limit", "integer")` },
    {
      form: "chain",
      bad: `.schema(json!({ "ratio": "Number" }))`,
      good: `.schema(json!({ "ratio": "number" }))`,
    },
  ],
  check: ({ tool }) =>
    shorthandEntries(tool).flatMap((entry) => {
      const { name, value } = entry;
      if (value.kind !== "string" || isAlias(value.value) || isKeywordAsParam(entry)) return [];
      const intended = CHOICES.find((type) => type === intendedType(value.value));
      return {
        at: value,
        message: `${code(value.value)} is not a type the builder knows: ${code(name)} is published as a string.${useInstead(intended)}`,
        pointer: propertyPointer(name, "type"),
        fixes: () =>
          (intended ? [intended] : CHOICES).map((type) => ({
            ...changeTo(value, type),
            safe: type === intended && isOtherWordForType(value.value),
          })),
      };
    }),
};
