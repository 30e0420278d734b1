import { code } from "../../model/phrasing";
import { attributeOf, definitionsUnder, groupsOf } from "../../model/rust-type";
import { innermost, wireType } from "../../model/serde-names";
import { rmcpWith } from "../example-text";
import type { ToolRule } from "../rule";
import { isParsedWithSource } from "./steps";

const withPlace = (type: string): string =>
  rmcpWith(
    `#[serde(flatten)]\n    place: ${type},\n}\n\n#[derive(Deserialize, JsonSchema)]\nstruct Place {\n    floor: u8,`,
  );

export const optionalFlatten: ToolRule = {
  name: "optional-flatten",
  category: "derive",
  severity: "warning",
  summary: "A flattened `Option` turns a wrong value into `None`.",
  explanation: `serde tries the inner type, and on any error goes on without it. The model is never told that its value was wrong.
Flatten the type itself, and make its fields optional.`,
  examples: [{ form: "rust", bad: withPlace("Option<Place>"), good: withPlace("Place") }],
  check(tree) {
    const { derivedFrom } = tree.tool;
    if (!derivedFrom || !("kind" in derivedFrom) || !isParsedWithSource(tree)) return [];
    return definitionsUnder(derivedFrom)
      .flatMap(groupsOf)
      .flatMap(({ fields }) => fields)
      .flatMap((field) => {
        const attribute = attributeOf(field, "flatten");
        const message = `A wrong type in one of the fields of ${code(field.name)} is not rejected: all of them silently become \`None\`.`;
        return attribute &&
          wireType(field).kind === "option" &&
          innermost(field.type).kind === "named"
          ? { at: attribute.at, message }
          : [];
      });
  },
};
