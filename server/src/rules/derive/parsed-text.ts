import { code } from "../../model/phrasing";
import { optionsOfType, type PythonField } from "../../model/python-type";
import { wronglyRejected } from "../../samples/counterexamples";
import { nodePointer } from "../../schema/walk";
import { fieldsIn, pydanticOf, wordsOn } from "./python-fields";
import { pythonWith } from "../example-text";
import type { ToolRule } from "../rule";

const withFilter = (type: string, fallback: string): string =>
  pythonWith(`where: ${type} = Field(${fallback}, description="A JSON object.")`);

const HOLDS_JSON =
  /\bJSON[- ](string|text|object|array|list|encoded|document)\b|\b(as|in) (a )?JSON\b(?! (file|format))/i;

export const parsedText: ToolRule = {
  name: "parsed-text",
  category: "derive",
  severity: "warning",
  summary: "A text that holds JSON is parsed by the MCP SDK for Python, and then refused.",
  explanation: `The SDK parses each text argument whose annotation is not exactly \`str\`. If that gives an array or an object, pydantic refuses it as no
string. This is reported where the parameter's name or description asks for JSON. Annotate it as plain \`str\`, or take the parsed value.`,
  examples: [
    { form: "python", bad: withFilter("str | None", "None"), good: withFilter("str", '""') },
  ],
  check(tree) {
    const { parsesText } = pydanticOf(tree) ?? {};
    const isRefusing = ({ type }: PythonField): boolean =>
      (parsesText === "all" || type.kind !== "str") &&
      !type.validator &&
      optionsOfType(type).every(
        ({ kind, validator }) => (kind === "str" || kind === "none") && !validator,
      );
    const [parameters = []] = parsesText ? fieldsIn(tree, isRefusing) : [];
    return parameters
      .filter(
        (placed) => /(^|_)json$/.test(placed.field.key) || HOLDS_JSON.test(wordsOn(placed, tree)),
      )
      .map(({ field, node }) => ({
        at: field.annotation ?? field.name,
        message: `${code(field.key)} is to hold JSON, but the SDK parses such a text first, and pydantic then refuses it as no string.`,
        pointer: nodePointer(node),
        proves: "is what the description asks for, and is rejected",
        example: () => wronglyRejected(field.key, '{"a": 1}', tree),
      }));
  },
};
