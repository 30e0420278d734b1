import { set } from "../../model/change";
import { isKind } from "../../model/collections";
import type { Fix, Report } from "../../model/finding";
import { code } from "../../model/phrasing";
import { sameSpan } from "../../model/span";
import { booleanOf, entriesOf, stringOf, type Entry } from "../../model/value";
import { FLAGS } from "../../runtime/builder";
import { isRequired } from "../../schema/declared";
import { isProperty, usePointer, type KeywordUse } from "../../schema/walk";
import { removeKeyword, requireNames, unrequire } from "../fixes/keywords";
import type { ToolRule } from "../rule";
import { propertyPointer, shorthandEntries } from "./shorthand";

export const ineffectiveFlag: ToolRule = {
  name: "ineffective-flag",
  category: "builder",
  severity: "error",
  summary: "An `optional` or `required` flag has no effect where it stands.",
  explanation: `The builder reads these flags only on the first level of shorthand, and only as booleans. In
full notation and in nested objects, the parent's \`required\` list alone decides.`,
  examples: [
    {
      form: "chain",
      bad: `.schema(json!({\n    "type": "object",\n    "properties": { "city": { "type": "string", "required": true } }\n}))`,
      good: `.schema(json!({\n    "type": "object",\n    "properties": { "city": { "type": "string" } },\n    "required": ["city"]\n}))`,
    },
    {
      form: "chain",
      bad: `.schema(json!({ "city": { "type": "string", "optional": "true" } }))`,
      good: `.schema(json!({ "city": { "type": "string", "optional": true } }))`,
    },
  ],
  check: ({ tool, uses }) =>
    tool.chain
      ? [...shorthandEntries(tool).flatMap(notBoolean), ...uses.filter(isFlag).map(misplaced)]
      : [],
};

function notBoolean({ name, value }: Entry): Report[] {
  if (value.kind !== "object") return [];
  return entriesOf(value).flatMap((flag) => {
    if (!FLAGS.includes(flag.name) || isKind(flag.value, "boolean", "unknown")) return [];
    if (flag.name === "required" && flag.value.kind === "array") return [];
    const text = stringOf(flag.value);
    const fix = {
      title: `Change to ${code(text ?? "")}`,
      changes: [set(value, flag.name, text === "true")],
      safe: true,
    };
    return {
      at: flag.key,
      message: `${code(flag.name)} counts only as a boolean, so this does nothing to ${code(name)}.`,
      pointer: propertyPointer(name),
      faded: true,
      fixes: () => (text === "true" || text === "false" ? [fix] : []),
    };
  });
}

function isFlag({ node, entry }: KeywordUse): boolean {
  return (
    isProperty(node) &&
    (entry.name === "optional" || (entry.name === "required" && entry.value.kind === "boolean"))
  );
}

function misplaced(use: KeywordUse): Report {
  const { node, entry } = use;
  const required = isRequired(node);
  const outcome =
    required === undefined
      ? ""
      : `: ${code(node.key ?? "")} is ${required ? "required" : "optional"}`;
  return {
    at: entry.key,
    message: `${code(entry.name)} means nothing here, where only the parent's \`required\` list counts${outcome}.`,
    pointer: usePointer(use),
    faded: true,
    explains: (other) => other.pointer === usePointer(use) || sameSpan(other.at, entry.key),
    fixes: () => honourFlag(use, required),
  };
}

function honourFlag({ node, owner, entry }: KeywordUse, required: boolean | undefined): Fix[] {
  const flag = booleanOf(entry.value);
  const parent = node.holder?.owner;
  const removal = removeKeyword({ owner, entry });
  const wanted = entry.name === "required" ? flag : flag === false;
  if (!parent || flag === undefined || required === undefined || wanted === required) {
    return [{ ...removal, safe: wanted === required }];
  }
  const name = node.key ?? "";
  const listing = wanted ? requireNames(parent, [name]) : [unrequire(parent, name)];
  return [
    {
      title: `${wanted ? "Add" : "Take"} ${code(name)} ${wanted ? "to" : "out of"} the \`required\` list`,
      changes: [...removal.changes, ...listing],
    },
  ];
}
