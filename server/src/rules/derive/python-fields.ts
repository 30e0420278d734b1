import {
  modelsUnder,
  type PydanticSchema,
  type PythonField,
  type PythonModel,
} from "../../model/python-type";
import { sameSpan } from "../../model/span";
import { get, stringOf } from "../../model/value";
import { isProperty, type SchemaNode } from "../../schema/walk";
import type { ToolTree } from "../../validators/tool-tree";

export interface PlacedField {
  readonly field: PythonField;
  readonly node: SchemaNode;
}

export function pydanticOf({ tool: { derivedFrom } }: ToolTree): PydanticSchema | undefined {
  return derivedFrom && "model" in derivedFrom ? derivedFrom : undefined;
}

/** The published fields that pass a test, by their model. */
export function fieldsIn(
  tree: ToolTree,
  isWanted: (field: PythonField, model: PythonModel) => boolean,
): PlacedField[][] {
  const { model } = pydanticOf(tree) ?? {};
  return (model ? modelsUnder(model) : []).map((owner) =>
    owner.fields
      .filter((field) => isWanted(field, owner))
      .flatMap((field) => {
        const node = tree.nodes.find((each) => isProperty(each) && sameSpan(each.at, field.name));
        return node ? { field, node } : [];
      }),
  );
}

/** What the model is told of a parameter: its description, or else its line of the tool's. */
export function wordsOn({ field: { name }, node }: PlacedField, { tool }: ToolTree): string {
  const lines = node.place === "parameter" ? (stringOf(tool.description)?.split("\n") ?? []) : [];
  const isOwn = (line: string): boolean =>
    /^\W*(?:param )?(\w+)[^:]*:/.exec(line)?.[1] === name.value;
  return stringOf(get(node.value, "description")) ?? lines.find(isOwn) ?? "";
}
