import { rename, replace, set } from "../../model/change";
import type { Fix, Report } from "../../model/finding";
import { isAt, type ArgumentPath } from "../../model/handler";
import { isJsonObject } from "../../model/json";
import { code } from "../../model/phrasing";
import { appendToPointer } from "../../model/pointer";
import { JSON_TYPES } from "../../model/rust-type";
import { innermost } from "../../model/serde-names";
import { get, isSettled, itemsOf, stringOf } from "../../model/value";
import {
  dependsOnChoice,
  isAllowed,
  leadsToPath,
  probesOf,
  type Probe,
} from "../../samples/probes";
import { isSameWord } from "../../schema/spelling";
import { childrenUnder, nodePointer, useOf } from "../../schema/walk";
import { decisionsOn } from "../../validators/handling";
import { traceOf } from "../../validators/questions";
import type { ToolTree } from "../../validators/tool-tree";
import { CITY, typedWith } from "../example-text";
import { requireNames } from "../fixes/keywords";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";
import { droppedProperty } from "./dropped-property";
import { fieldOn } from "./parameters";

export const demandedField: ToolRule = {
  name: "demanded-field",
  category: "handler",
  severity: "error",
  summary: "The type demands a field that the schema calls optional, or omits.",
  explanation: `A call that follows the schema is then rejected. Where the schema omits the field, every call is. Where it
only calls it optional, the finding is a warning.`,
  examples: [
    {
      form: "rust",
      bad: typedWith(CITY, "city: String,"),
      good: typedWith(CITY, "city: String,", '"required": ["city"]'),
    },
    {
      form: "rust",
      bad: typedWith(CITY, "city: Option<String>,\n    days: u8,"),
      good: typedWith(CITY, "city: Option<String>,"),
    },
  ],
  check(tree) {
    const probes = probesOf(tree).filter(
      ({ route: { node }, value }) =>
        isJsonObject(value) &&
        get(node.value, "properties") &&
        isSettled(get(node.value, "required")),
    );
    return probes.flatMap((probe) =>
      probe.outcome.errors.flatMap(({ path, problem }) => {
        const isOwn = problem.problem === "missing" && leadsToPath(probe.route, path.slice(0, -1));
        const { parse } = probe.validator;
        return isOwn &&
          parse &&
          !dependsOnChoice([...probe.route.path, ...path.slice(-1)], parse) &&
          !isDealtWithFirst(path.map(String), tree) &&
          isAllowed(probe, tree)
          ? demanded(path.at(-1) ?? "", probe, tree)
          : [];
      }),
    );
  },
};

/** The handler looks for the argument before it parses, and so may answer a call without it. */
function isDealtWithFirst(path: ArgumentPath, { tool: { handler } }: ToolTree): boolean {
  if (!handler?.reads.some((read) => !read.isTyped && isAt(path)(read))) return false;
  return decisionsOn(path, traceOf(handler, { path, value: undefined })).length > 0;
}

function demanded(name: string, { route, args, validator }: Probe, tree: ToolTree): Report[] {
  const { node } = route;
  const properties = get(node.value, "properties");
  const property = childrenUnder(node, "properties").find(({ key }) => key === name);
  if (
    node.value.kind !== "object" ||
    properties?.kind !== "object" ||
    (!property && properties.open)
  )
    return [];
  const object = node.value;
  const { field } = fieldOn({ ...route, path: [...route.path, name], outer: route }, tree) ?? {};
  const dropped = properties.entries.find((entry) => isSameWord(entry.name, name) && !property);
  const listed = itemsOf(get(object, "required")).find(
    (item) => dropped && stringOf(item) === dropped.name,
  );
  const type = field && JSON_TYPES[innermost(field.type).kind];
  const fixes = (): Fix[] => {
    if (property)
      return [
        { title: `Add ${code(name)} to \`required\``, changes: requireNames(object, [name]) },
      ];
    if (dropped)
      return [
        {
          title: `Rename to ${code(name)}`,
          changes: [
            rename(properties, dropped, name),
            ...(listed ? [replace(listed, name)] : requireNames(object, [name])),
          ],
        },
      ];
    return type
      ? [
          {
            title: `Declare ${code(name)}`,
            changes: [set(properties, name, { type }), ...requireNames(object, [name])],
          },
        ]
      : [];
  };
  const omission = dropped
    ? `The schema has ${code(dropped.name)} in place of ${code(name)}`
    : `The schema does not declare ${code(name)}`;
  const claim = property ? `${subjectOf(property)} is optional in the schema` : omission;
  return [
    {
      at:
        property?.at ??
        dropped?.key ??
        (tree.tool.derivedFrom && field?.at) ??
        useOf(node, "properties")?.entry.key ??
        node.at,
      message: `${claim}, but ${validator.title} rejects a call without it.`,
      pointer: appendToPointer(nodePointer(node), "properties", name),
      facet: name,
      atMost: property && "warning",
      related: field && [{ at: field.at, message: "The type demands it here." }],
      explains: (other) => other.rule === droppedProperty.name && other.at === dropped?.key,
      proves: "is valid, and is rejected",
      example: () => args,
      fixes,
    },
  ];
}
