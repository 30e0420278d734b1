import { toJson } from "../model/json";
import { code, listOf } from "../model/phrasing";
import { spanOf } from "../model/span";
import {
  booleanOf,
  entryOf,
  get,
  isComplete,
  itemsOf,
  lacks,
  stringOf,
  type Entry,
  type ObjectValue,
  type Value,
} from "../model/value";
import { compile } from "../schema/conformant";
import { typesOf } from "../schema/types";
import { holdersOf, type KeywordUse } from "../schema/walk";
import { draftOf } from "../schema/well-formed";
import type { ToolTree } from "../validators/tool-tree";
import { atUse, type Place } from "./place";
import type { Shape } from "./shapes";

function inEnvelope(
  summary: string,
  find: (object: ObjectValue, tree: ToolTree) => Place[],
): Shape {
  return {
    summary,
    find: (_, tree) => {
      const object = tree.tool.envelope?.object;
      return object ? find(object, tree) : [];
    },
  };
}

const HTTP_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

function headerFault(use: KeywordUse, earlier: Set<string>, tree: ToolTree): string | undefined {
  const header = stringOf(use.entry.value)?.toLowerCase() ?? "";
  if (!HTTP_TOKEN.test(header)) return "that is not an HTTP token";
  if (earlier.has(header)) return "that repeats another";
  earlier.add(header);
  const holders = holdersOf(use.node);
  if (holders.length === 0 || holders.some(({ entry }) => entry.name !== "properties")) {
    return "that `properties` alone does not lead to";
  }
  const types = typesOf(use.owner, tree) ?? [];
  const plain = types.every((type) => /string|integer|boolean|null/.test(type));
  return plain ? undefined : "on something other than a string, an integer or a boolean";
}

export function outputSchemaOf(envelope: Value | undefined): Entry | undefined {
  return entryOf(envelope, "outputSchema") ?? entryOf(envelope, "output_schema");
}

/** Rules about what stands around the input schema. */
export const ENVELOPE_SHAPES = {
  "schema-in-string": {
    summary: "a schema that is JSON text in a string",
    find: (_, { tool: { envelope } }) => {
      const text = envelope?.schemaText;
      return text
        ? [
            {
              at: spanOf(text.unit, text.start, text.start + 2),
              subject: "a schema that is JSON text in a string",
            },
          ]
        : [];
    },
  },
  "empty-description": {
    summary: "an empty description",
    find: (_, { tool: { description } }) =>
      description && stringOf(description) === ""
        ? [{ at: description, subject: "an empty description" }]
        : [],
  },
  "failing-example": inEnvelope(
    "an `input_examples` entry that fails the schema",
    (object, tree) => {
      const examples = itemsOf(get(object, "input_examples")).filter(isComplete);
      if (examples.length === 0) return [];
      const verdicts = compile(tree)(examples.map(toJson));
      return examples.flatMap((at, index) => {
        const keyword = verdicts[index]?.violations?.find(
          (each) => each.keyword !== "format",
        )?.keyword;
        return keyword
          ? [{ at, subject: `an example that fails the schema's ${code(keyword)}` }]
          : [];
      });
    },
  ),
  "both-parameter-fields": inEnvelope("`parameters` beside `parametersJsonSchema`", (object) => {
    const at = entryOf(object, "parametersJsonSchema") && entryOf(object, "parameters")?.key;
    return at ? [{ at, subject: "`parameters` beside `parametersJsonSchema`" }] : [];
  }),
  "old-output-draft": inEnvelope("an `outputSchema` in a draft before 2020-12", (object) => {
    const output = outputSchemaOf(object)?.value;
    const at = output && draftOf(output) !== "2020-12" && entryOf(output, "$schema")?.key;
    return at ? [{ at, subject: "an `outputSchema` in a draft before 2020-12" }] : [];
  }),
  "non-object-output": inEnvelope("an `outputSchema` that is not an object", (object) => {
    const output = outputSchemaOf(object);
    if (output?.value.kind !== "object") return [];
    const type = stringOf(get(output.value, "type"));
    const isOther = type === undefined ? lacks(output.value, "type") : type !== "object";
    return isOther ? [{ at: output.key, subject: "an `outputSchema` that is not an object" }] : [];
  }),
  "bad-mcp-header": {
    summary: "an `x-mcp-header` that is invalid, repeated or misplaced",
    find(_, tree) {
      const headers = new Set<string>();
      return tree.uses.flatMap((use) => {
        if (use.entry.name !== "x-mcp-header" || use.entry.value.kind === "unknown") return [];
        const fault = headerFault(use, headers, tree);
        return fault ? [atUse(use, `an \`x-mcp-header\` ${fault}`)] : [];
      });
    },
  },
  "incomplete-contribution": inEnvelope(
    "a contribution that lacks a field it needs, or leaves it empty",
    (object, { tool }) => {
      const needed = ["displayName", "modelDescription"];
      if (booleanOf(get(object, "canBeReferencedInPrompt"))) needed.push("toolReferenceName");
      const missing = needed
        .filter((name) => lacks(object, name) || stringOf(get(object, name)) === "")
        .map(code);
      return missing.length > 0
        ? [{ at: tool.name, subject: `a tool without ${listOf(missing)}` }]
        : [];
    },
  ),
  "reserved-tag": inEnvelope("a tag that starts with `copilot_` or `vscode_`", (object) =>
    itemsOf(get(object, "tags"))
      .filter((tag) => /^(copilot|vscode)_/.test(stringOf(tag) ?? ""))
      .map((at) => ({ at, subject: "a tag with a reserved prefix" })),
  ),
} satisfies Record<string, Shape>;
