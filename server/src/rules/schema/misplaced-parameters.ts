import { Copy, remove, replace, type Draft } from "../../model/change";
import { code, listOf } from "../../model/phrasing";
import { entryOf } from "../../model/value";
import { intendedKeyword, omits } from "../../schema/spelling";
import { usePointer, type KeywordUse } from "../../schema/walk";
import { fits } from "../../schema/well-formed";
import { findingsAbout } from "../builder/shorthand";
import { CITY } from "../example-text";
import type { ToolRule } from "../rule";
import { undeclaredRequired } from "./undeclared-required";

export const misplacedParameters: ToolRule = {
  name: "misplaced-parameters",
  category: "schema",
  severity: "error",
  summary: "Parameters stand at the root of a schema, and not under `properties`.",
  explanation: `The root of a schema holds keywords. A parameter there is a key that nobody knows, so the model is
told of no parameters. Only the builder converts such a map.`,
  examples: [
    {
      form: "json",
      bad: `{\n  "name": "forecast",\n  "input_schema": { ${CITY} }\n}`,
      good: `{\n  "name": "forecast",\n  "input_schema": { "type": "object", "properties": { ${CITY} } }\n}`,
    },
  ],
  check({ root, tool }) {
    const { value } = root;
    if (tool.chain || value.kind !== "object" || !omits(value, "properties")) return [];
    const parameters = root.uses.filter(isParameter);
    const first = parameters.find(({ keyword }) => !keyword);
    if (!first) return [];
    const entries = parameters.map(({ entry }) => entry);
    const pointers = parameters.map(usePointer);
    const others = value.entries.filter((entry) => !entries.includes(entry));
    const schema = new Map<string, Draft>([
      ["type", "object"],
      [
        "properties",
        new Copy(
          value,
          others.map((entry) => remove(value, entry)),
        ),
      ],
      ...others.map(({ name, value: held }): [string, Draft] => [name, new Copy(held)]),
    ]);
    // In source code, a wrapper may be what puts the map under `properties`.
    const safe =
      value.syntax === "json" && others.every(({ name }) => name === "type" || name === "required");
    return [
      {
        at: first.entry.key,
        message: `The schema declares no parameters, because ${listOf(entries.map(({ name }) => code(name)))} ${entries.length === 1 ? "is" : "are"} not under \`properties\`.`,
        pointer: usePointer(first),
        explains: (other) =>
          pointers.some((pointer) => findingsAbout(pointer)(other)) ||
          other.rule === undeclaredRequired.name ||
          (other.facet?.startsWith("root-") ?? false),
        fixes: () => [
          {
            title: "Move the parameters under `properties`",
            changes: [replace(value, schema)],
            safe,
          },
        ],
      },
    ];
  },
};

/** A key that holds a schema, though no keyword of its name could. */
function isParameter({ keyword, owner, entry }: KeywordUse): boolean {
  const { value } = entry;
  const isSchema = ["type", "enum", "anyOf", "oneOf", "$ref"].some((name) => entryOf(value, name));
  return isSchema && (keyword ? !fits(value, keyword.shape) : !intendedKeyword(entry, owner));
}
