import { isSourceOfSchema } from "../model/tool";
import type { Parse } from "../model/handler";
import { childAt } from "../model/pointer";
import { code } from "../model/phrasing";
import type { PydanticSchema } from "../model/python-type";
import { makeEntry, objectValue, type Value } from "../model/value";
import { holdersOf, type KeywordUse } from "../schema/walk";
import { exactCheckOf } from "./handler";
import { idleFateOf } from "./idle";
import { errorOf, textOfIssues } from "./pydantic/errors";
import { valueInText } from "./pydantic/json-text";
import { Validation } from "./pydantic/validate";
import type { ToolTree } from "./tool-tree";
import type { Fate, Validator } from "./validator";

const TITLE = "pydantic";

export function pydanticValidator(parse: Parse, schema: PydanticSchema): Validator {
  const isSource = ({ tool }: ToolTree): boolean => isSourceOfSchema(parse, tool);
  const { model, release, failure } = schema;
  return {
    name: "pydantic",
    title: TITLE,
    evidence: { words: "the arguments are validated with it", at: parse.at },
    parse,
    fateOf: (use, tree) =>
      isSource(tree)
        ? fateOf(use, schema, tree)
        : {
            kind: "unknown",
            why: `The arguments are validated with ${code(model.name.value)}, which may say something else.`,
          },
    fateOfRequired(property, tree) {
      if (!isSource(tree)) return "unknown";
      const field =
        property.place === "parameter"
          ? model.fields.find(({ key }) => key === property.key)
          : undefined;
      return field && !field.isRequired ? "idle" : "enforced";
    },
    judge(whole) {
      const args = parse.path.reduce<Value | undefined>(childAt, whole);
      if (!args) return { errors: [] };
      const validation = new Validation();
      const { value, issues } = validation.run(withTextsParsed(args, schema), model, parse.path);
      const { doubt, caveat, isVague, stripped } = validation;
      if (issues.length > 0)
        return {
          errors: issues.map(errorOf),
          message: textOfIssues(issues, model.name.value, release),
        };
      if (failure !== undefined)
        return {
          errors: [{ path: [], problem: { problem: "invalid" }, message: failure }],
          message: failure,
        };
      const isKnown = parse.path.length === 0 && !isVague && doubt === undefined;
      return { errors: [], received: isKnown ? value : undefined, stripped, doubt, caveat };
    },
  };
}

/** The MCP SDK takes a text that holds an array, an object or `null` for that value. */
function withTextsParsed(args: Value, { model, parsesText }: PydanticSchema): Value {
  if (!parsesText || args.kind !== "object") return args;
  const entries = args.entries.map((entry) => {
    const field = model.fields.find(({ key }) => key === entry.name);
    const isParsed =
      field && entry.value.kind === "string" && (parsesText === "all" || field.type.kind !== "str");
    const parsed = isParsed ? valueInText(entry.value.value, entry.value) : undefined;
    return parsed && /^(array|object|null)$/.test(parsed.kind)
      ? makeEntry(entry.key, parsed, entry.end)
      : entry;
  });
  return objectValue(args, entries);
}

function fateOf(use: KeywordUse, { model }: PydanticSchema, tree: ToolTree): Fate {
  const { name, key, value } = use.entry;
  if (holdersOf(use.node).some(({ entry }) => entry.key.isCopied))
    return {
      kind: "ignored",
      isFollower: true,
      why: "This is inside a keyword that pydantic only copies.",
    };
  if (key.isCopied && key.isImplied)
    return {
      kind: "idle",
      why: "The SDK says this of any parameter with no annotation, and takes any value for it.",
    };
  if (key.isCopied)
    return (
      idleFateOf(use, tree) ?? {
        kind: "ignored",
        why: "It is only copied into the schema.",
        gap: { words: "only copied into the schema by pydantic", check: exactCheckOf(use, tree) },
      }
    );
  const isDropping =
    name === "additionalProperties" &&
    value.kind === "boolean" &&
    (key.isImplied ?? (use.node.place === "root" && model.extra !== "forbid"));
  if (isDropping)
    return { kind: "idle", why: "pydantic does not reject an undeclared key here, but drops it." };
  if (name === "uniqueItems")
    return { kind: "idle", why: "pydantic merges the items that repeat." };
  const lax =
    name === "type" ? ' It first converts what it can, such as `"5"` for an integer.' : "";
  return { kind: "enforced", by: TITLE, why: `It checks this before the function runs.${lax}` };
}
