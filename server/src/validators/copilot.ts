import { only } from "../model/collections";
import { isJsonObject, jsonObject, toJson, type Json } from "../model/json";
import { code, words } from "../model/phrasing";
import type { Span } from "../model/span";
import { plainJson } from "../runtime/plain-json";
import { hasType } from "../runtime/validator";
import { compile } from "../schema/conformant";
import { routesTo } from "../schema/routes";
import { typesOf } from "../schema/types";
import {
  childrenUnder,
  holdersOf,
  oncePerTree,
  type SchemaNode,
  type SchemaTree,
  type KeywordUse,
} from "../schema/walk";
import { ajvMessage } from "./ajv-messages";
import { outcomeBySchema } from "./full";
import { doubtAbout } from "./idle";
import type { Validator } from "./validator";

const TITLE = "Copilot's Ajv";

/** Ajv's default build knows draft 7, and a few later annotations. */
const AJV_KEYWORDS = new Set(
  words(`$schema $id $ref $defs $comment $vocabulary $async definitions type enum const anyOf oneOf
  allOf not if then else format minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength pattern
  items additionalItems contains minItems maxItems uniqueItems properties required additionalProperties patternProperties
  propertyNames minProperties maxProperties dependencies nullable description title default examples deprecated readOnly
  writeOnly contentEncoding contentMediaType contentSchema`),
);

/** The keywords for which Ajv refuses to compile a schema. Copilot then checks nothing. */
export function uncompilable(tree: SchemaTree): KeywordUse[] {
  return tree.uses.filter(({ node, entry: { name, value } }) => {
    if (
      routesTo(node, tree).length === 0 &&
      holdersOf(node).some(({ keyword }) => keyword?.role === "definitions")
    )
      return false;
    if (name === "$schema")
      return (
        node.place === "root" &&
        value.kind === "string" &&
        !/^http:\/\/json-schema.org\/(draft-07\/)?schema/.test(value.value)
      );
    return name === "format" || !AJV_KEYWORDS.has(name);
  });
}

const causeIn = oncePerTree((tree) => uncompilable(tree)[0]?.entry.name);

export function copilotValidator(at: Span | undefined): Validator {
  return {
    name: "full",
    title: TITLE,
    evidence: {
      words: "Copilot Chat checks contributed tools with it, as read from its source",
      at,
    },
    quirks: () => ["compiles-strictly"],
    fateOf(_, tree) {
      const name = causeIn(tree);
      return name === undefined
        ? {
            kind: "enforced",
            by: TITLE,
            why: "It converts a value of the wrong type where it can, and then checks every constraint.",
          }
        : {
            kind: "ignored",
            why: `Ajv cannot compile a schema with this ${code(name)}, so Copilot checks nothing.`,
          };
    },
    fateOfRequired: (_, tree) => (causeIn(tree) === undefined ? "enforced" : "ignored"),
    judge(args, tree) {
      if (causeIn(tree) !== undefined) return { errors: [] };
      const received = coerced(toJson(args), tree.root, tree);
      const [verdict = { violations: [] }] = compile(tree)([received]);
      const [first] = verdict.violations ?? [];
      return {
        message: first && ajvMessage(first, tree.root.value),
        ...outcomeBySchema(verdict, `and ${TITLE} rejects it`, doubtAbout(args, tree)),
        received,
      };
    },
  };
}

/** Ajv's `coerceTypes`, and Copilot's own parsing of an object or an array that came as text. */
function coerced(json: Json, node: SchemaNode | undefined, tree: SchemaTree): Json {
  if (!node) return json;
  const types = typesOf(node.value, tree) ?? [];
  const fits = (value: Json): boolean => types.some((type) => hasType(plainJson, value, type));
  const value = types.length === 0 || fits(json) ? json : (conversionsOf(json).find(fits) ?? json);
  if (Array.isArray(value))
    return value.map((item) => coerced(item, only(childrenUnder(node, "items")), tree));
  if (!isJsonObject(value)) return value;
  const propertyNamed = (name: string): SchemaNode | undefined =>
    childrenUnder(node, "properties").find(({ key }) => key === name);
  return jsonObject(
    Object.entries(value).map(([name, held]) => [name, coerced(held, propertyNamed(name), tree)]),
  );
}

function conversionsOf(json: Json): Json[] {
  if (typeof json === "string") {
    if (/^(true|false|\s*[[{][^]*)$/.test(json)) return [parsedOrSame(json)];
    return json === "" ? [null] : [Number(json)].filter(Number.isFinite);
  }
  if (json === null) return ["", 0, false];
  if (typeof json === "object") return [];
  return [
    String(json),
    Number(json),
    ...(Number(json) === 0 || json === 1 ? [Boolean(json)] : []),
    ...(json ? [] : [null]),
  ];
}

function parsedOrSame(text: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return text;
  }
}
