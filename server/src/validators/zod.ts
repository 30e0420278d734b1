import type { Parse } from "../model/handler";
import { isJsonObject, printJson, type Json } from "../model/json";
import { LIMITS } from "../model/limits";
import { childAt } from "../model/pointer";
import { entriesOf, type Value } from "../model/value";
import type { ZodIssue, ZodSchema } from "../model/zod-schema";
import { isKnownToRunAway, noteRunaway } from "../schema/patterns";
import { mayRunAway, withinTimeLimit } from "../schema/time-limit";
import { doubtAbout } from "./idle";
import type { ToolTree } from "./tool-tree";
import type { ArgumentError, Validator } from "./validator";

const TITLE = "Zod";

export function zodValidator(parse: Parse, schema: ZodSchema): Validator {
  const isSource = ({ tool }: ToolTree): boolean => tool.derivedFrom === schema;
  return {
    name: "zod",
    title: TITLE,
    evidence: { words: "the arguments are parsed with it", at: parse.at },
    parse,
    fateOf(use, tree) {
      if (!isSource(tree))
        return {
          kind: "unknown",
          why: "The arguments are parsed with a Zod schema of their own, which may say something else.",
        };
      if (
        use.entry.name === "additionalProperties" &&
        use.entry.key.isImplied &&
        use.entry.value.kind === "boolean"
      )
        return {
          kind: "idle",
          why: "Zod does not reject an undeclared key here. Unless the object is loose, it drops it.",
        };
      return { kind: "enforced", by: TITLE, why: "It checks this before the handler runs." };
    },
    fateOfRequired: (_, tree) => (isSource(tree) ? "enforced" : "unknown"),
    judge(whole, tree) {
      const args = parse.path.reduce<Value | undefined>(childAt, whole);
      if (!args) return { errors: [] };
      const result = parsedInTime(printJson(args), schema);
      if (!result)
        return { errors: [], doubt: `a pattern ran for over ${LIMITS.patternMilliseconds} ms` };
      if ("doubt" in result) return { errors: [], doubt: result.doubt };
      if ("issues" in result)
        return {
          errors: result.issues.flatMap((issue) => errorsOf(issue, args, parse.path)),
          issues: result.issues,
          isReworded: result.isReworded,
        };
      const received = JSON.parse(
        JSON.stringify(result.data ?? null, (_, value: unknown) =>
          typeof value === "bigint" ? Number(value) : value,
        ),
      ) as Json;
      const unread = isSource(tree)
        ? doubtAbout(args, tree)
        : "part of the Zod schema could not be read";
      const doubt = schema.isPartial ? unread : undefined;
      const stripped = entriesOf(args).flatMap(({ name }) =>
        isJsonObject(received) && !Object.hasOwn(received, name) ? [[...parse.path, name]] : [],
      );
      return {
        errors: [],
        received: parse.path.length === 0 ? received : undefined,
        stripped,
        doubt,
        caveat: schema.doubt,
      };
    },
  };
}

function parsedInTime(
  text: string,
  { patterns, parse }: ZodSchema,
): ReturnType<ZodSchema["parse"]> | undefined {
  const sent = JSON.parse(text) as Json;
  if (!patterns.some((pattern) => mayRunAway(pattern, text.length))) return parse(sent);
  if (isKnownToRunAway(patterns, sent)) return undefined;
  const [result] = withinTimeLimit([sent], parse);
  if (!result) noteRunaway(patterns, sent);
  return result;
}

function errorsOf(issue: ZodIssue, args: Value, base: readonly string[]): ArgumentError[] {
  const { code: kind, message, keys = [], expected } = issue;
  const own = issue.path.map(String);
  const path = [...base, ...own];
  if (kind === "unrecognized_keys")
    return keys.map((key) => ({
      path: [...path, key],
      problem: { problem: "unexpected" },
      message,
    }));
  const value = own.reduce<Value | undefined>(childAt, args);
  const wanted = typeof expected === "string" ? expected : null;
  const allowed = issue.values ?? issue.options;
  if (!value) return [{ path, problem: { problem: "missing", expected: wanted }, message }];
  if (kind === "invalid_type")
    return [
      {
        path,
        problem: { problem: "type_mismatch", expected: wanted ?? "", actual: value.kind },
        message,
      },
    ];
  return [
    {
      path,
      problem: allowed
        ? { problem: "not_in_enum", allowed: allowed.map(String) }
        : { problem: "invalid" },
      message,
    },
  ];
}
