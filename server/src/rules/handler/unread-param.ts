import type { Parse } from "../../model/handler";
import { textOf, type Span } from "../../model/span";
import { booleanOf, get, itemsOf, stringOf } from "../../model/value";
import { nodePointer, type SchemaNode } from "../../schema/walk";
import { chainWith } from "../example-text";
import type { ToolRule } from "../rule";
import { subjectOf } from "../wording";
import { unreadParameters } from "./parameters";

const SCHEMA = '"query": "string", "exact": "boolean"';

export const unreadParam: ToolRule = {
  name: "unread-param",
  category: "handler",
  severity: "warning",
  summary: "The handler never reads a declared parameter.",
  explanation: `The model chooses a value, and the handler ignores it. A handler that passes its arguments on whole,
or reads none of them, may do anything with them and is not reported. Nor is one that was found by the tool's name and
reads fewer than half of its parameters, since some of its code was probably missed. Nor is a parameter that is \`deprecated\`, is described as ignored,
starts with \`_\`, or has a name such as \`explanation\`, which is there to make the model give its reasons.`,
  examples: [
    {
      form: "rust",
      bad: chainWith(SCHEMA, 'find(args["query"].as_str())'),
      good: chainWith(SCHEMA, 'find(args["query"].as_str(), args["exact"].as_bool())'),
    },
  ],
  check(tree) {
    if (
      tree.tool.handler?.opaque !== false ||
      tree.validators.some(({ parse }) => parse && readsFields(parse))
    )
      return [];
    const unread = unreadParameters(tree).filter(
      (node) => hasChoice(node) && isOwn(node) && !isMeantToBeUnread(node),
    );
    if (unread.length === 0) return [];
    const readBeside = keysLookedUpIn(tree.tool.declaration);
    return unread
      .filter(({ key }) => !readBeside.has(key))
      .map((node) => ({
        at: node.at,
        message: `The handler never reads ${subjectOf(node)}, so it runs the same whatever the model sends for it.`,
        pointer: nodePointer(node),
        facet: node.key ?? "",
      }));
  },
};

/** A trait's other methods may read an argument, as for a summary of the call. */
function keysLookedUpIn(declaration: Span): Set<string | undefined> {
  const lookUps = textOf(declaration).matchAll(
    /\b(?:args|arguments|input|params)(?:\[|\s*\.get\()"([\w-]+)"/g,
  );
  return new Set(Array.from(lookUps, ([, key]) => key));
}

/** The compiler reports a struct's unread fields, and a Zod `refine` may read any field. */
function readsFields({ path, parser }: Parse): boolean {
  return path.length === 0 && (parser.kind === "serde" || parser.schema.doubt !== undefined);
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
