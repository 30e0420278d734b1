import { isAt, type Parse } from "../../model/handler";
import type { Field } from "../../model/rust-type";
import { code } from "../../model/phrasing";
import { withoutNone } from "../../model/python-type";
import { contains, locate, textOf } from "../../model/span";
import { labelOf } from "../../model/tool";
import { booleanOf, get, itemsOf, stepsOf, stringOf } from "../../model/value";
import { stepNamed } from "../../model/zod-schema";
import { isRequired } from "../../schema/declared";
import { routesTo } from "../../schema/routes";
import { typesOf } from "../../schema/types";
import { nodePointer, parametersOf, type SchemaNode } from "../../schema/walk";
import type { ToolTree } from "../../validators/tool-tree";
import { fieldsIn, pydanticOf } from "../derive/python-fields";
import { chainWith, pythonWith } from "../example-text";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";
import { fieldOn, unreadParameters } from "./parameters";

const SCHEMA = '"query": "string", "exact": "boolean"';

export const unreadParam: ToolRule = {
  name: "unread-param",
  category: "handler",
  severity: "warning",
  summary: "The handler never uses a declared parameter.",
  explanation: `The model chooses a value, and the handler ignores it: it is never read, or is bound and never used, or only goes
into a log. Arguments that are passed on whole, or that a Python decorator sees, may be used there, and are not reported. Nor is a parameter that is \`deprecated\`, is
described as ignored, starts with \`_\`, or has a name such as \`explanation\`, which is there to make the model give its reasons. A required text
that is not even read is a hint, since it is usually a label that a page or a log shows. So is any parameter of a handler that calls nothing and leaves most of them unread, which is usually a placeholder,
and an option that comes from a definition of its own, which many tools may share.`,
  examples: [
    {
      form: "rust",
      bad: chainWith(SCHEMA, 'find(args["query"].as_str())'),
      good: chainWith(SCHEMA, 'find(args["query"].as_str(), args["exact"].as_bool())'),
    },
    {
      form: "python",
      bad: pythonWith("query: str, exact: bool").replace("query, exact", "query"),
      good: pythonWith("query: str, exact: bool"),
    },
  ],
  check(tree) {
    const { handler } = tree.tool;
    const all = unreadParameters(tree);
    // Code that uses none of the arguments may be a stub, or be handed them some other way.
    const usesNone = handler?.used?.every(({ path }) => path.length === 0);
    const hasOneOption = parametersOf(tree).length === 1 && all.every((node) => !isRequired(node));
    if (usesNone && !(hasOneOption && handler?.doesWork)) return [];
    if (tree.validators.some(({ parse }) => parse && mayUseAny(parse))) return [];
    // A key that the type has no field for is `dropped-property`.
    const isParsed = tree.validators.some(
      ({ parse }) => parse?.path.length === 0 && parse.parser.kind === "serde",
    );
    const isStub =
      !handler?.doesWork && !tree.tool.chain && all.length * 2 > parametersOf(tree).length;
    return all
      .filter(
        (node) =>
          !isParsed || routesTo(node, tree).some((route) => isLive(fieldOn(route, tree)?.field)),
      )
      .filter(
        (node) =>
          hasChoice(node) && !isEmptyModel(node, tree) && isOwn(node) && !isMeantToBeUnread(node),
      )
      .map((node) => {
        const read = handler?.reads.find(isAt([node.key ?? ""]));
        // A schema that stands apart may be several tools'.
        const isApart = !contains(locate(tree.tool.declaration), locate(node.at));
        const taker = isApart && handler && [{ at: handler.at, message: "This is the handler." }];
        return {
          at: node.at,
          message: `The handler ${isApart ? `of ${code(labelOf(tree.tool))} ` : ""}${read ? "never uses" : "never reads"} ${subjectOf(node)}, so it runs the same whatever the model sends for it.`,
          pointer: nodePointer(node),
          atMost:
            isStub || isCommonOption(node, tree) || (!read && isForOnlookers(node, tree))
              ? ("hint" as const)
              : undefined,
          related: read
            ? [{ at: read.name, message: "It is read here, and goes nowhere." }]
            : taker || undefined,
          facet: node.key ?? "",
        };
      });
  },
};

function isEmptyModel(node: SchemaNode, tree: ToolTree): boolean {
  const empty = fieldsIn(tree, (field) => {
    const type = withoutNone(field.type);
    return type.kind === "model" && type.definition.fields.length === 0;
  });
  return empty.flat().some((each) => each.node === node);
}

/** An option that is described apart from its tool is offered on many, and some have nothing to apply it to. */
function isCommonOption(node: SchemaNode, tree: ToolTree): boolean {
  const { tool } = tree;
  const steps = stepsOf(node.value);
  const wording = stepNamed(steps, /^describe$/)?.at ?? steps.at(-1)?.at ?? node.value;
  const isField = pydanticOf(tree) !== undefined;
  return !tool.chain && !isField && !isRequired(node) && wording.unit !== tool.schema.unit;
}

/** Every call has a required text, so a tool that needed it would never have worked. It is a label for whoever sees the call. */
function isForOnlookers(node: SchemaNode, tree: ToolTree): boolean {
  const isText = typesOf(node.value, tree)?.join() === "string" && !get(node.value, "enum");
  return isText && isRequired(node) === true && !tree.tool.chain;
}

/** A Zod `refine` or `transform` of the whole object may read any field. */
function mayUseAny({ path, parser }: Parse): boolean {
  return path.length === 0 && parser.kind === "zod" && parser.schema.runsCodeOnWhole;
}

/** A field that is marked as dead code is known not to be used. */
function isLive(field: Field | undefined): boolean {
  return (
    field !== undefined && !textOf({ ...field.head, end: field.at.start }).includes("dead_code")
  );
}

function isMeantToBeUnread({ key = "", value }: SchemaNode): boolean {
  return (
    booleanOf(get(value, "deprecated")) === true ||
    /^(_|(explanation|reasoning|rationale|justification|thought)s?$)/.test(key) ||
    SAID_TO_BE_UNREAD.test(stringOf(get(value, "description")) ?? "")
  );
}

const SAID_TO_BE_UNREAD =
  /\bignored\b(?! (if|when|unless|for|in|by)\b)|\b(unused|deprecated|no effect|not (yet )?(used|implemented)|\d-\d words?)\b/i;

/** A parameter with one possible value tells the handler nothing. */
export function hasChoice({ value }: SchemaNode): boolean {
  return (
    value.kind !== "boolean" && !get(value, "const") && itemsOf(get(value, "enum")).length !== 1
  );
}

/** A parameter that tools share through a helper is often read outside their handlers. */
export function isOwn({ value, holder }: SchemaNode): boolean {
  return (
    value.kind !== "unknown" &&
    (value.unit === holder?.entry.value.unit || !holder?.entry.value.syntax)
  );
}
