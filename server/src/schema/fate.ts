import { booleanOf, entriesOf, get, isSettled, stringOf } from "../model/value";
import { typeNames } from "../runtime/validator";
import { valueJson } from "../runtime/value-json";
import { forbidsNothing, impliedByEnum } from "./idle";
import { isJsonType } from "./keywords";
import { typeNamed, type Outline } from "./outline";
import { textsMatching } from "./patterns";
import { resolveReference } from "./references";
import { omits } from "./spelling";
import { holdersOf, useOf, type SchemaNode, type Use } from "./walk";
import { isWellFormed } from "./well-formed";

/** Why a constraint is ignored. */
export type Reason =
  | "unsupported"
  | "wrong-place"
  | "schema-valued"
  | "no-properties"
  | "upper-case"
  | "inside-ignored"
  | "root-type"
  | "nothing-declared"
  | "no-validator";

export type Fate =
  | { readonly kind: "enforced" | "annotation" | "unrecognised" | "invalid" | "unknown" }
  | { readonly kind: "idle"; readonly why: "forbids-nothing" | "implied" | "overruled" }
  | { readonly kind: "ignored"; readonly why: Reason; readonly cause?: Use | undefined };

const ENFORCED: Fate = { kind: "enforced" };
const ANNOTATION: Fate = { kind: "annotation" };
const INVALID: Fate = { kind: "invalid" };
const UNKNOWN: Fate = { kind: "unknown" };

const ENFORCED_AT: Record<SchemaNode["place"], readonly string[]> = {
  root: ["type", "properties", "required", "additionalProperties"],
  parameter: ["type", "enum"],
  nested: [],
};

/** Keywords that only qualify another, which takes the blame for both. */
const LEADERS = new Map([
  ["then", "if"],
  ["else", "if"],
  ["minContains", "contains"],
  ["maxContains", "contains"],
]);

/** Whether the slot validator reads this keyword at such a place, whatever it holds. */
export function isReadAt(name: string, place: SchemaNode["place"]): boolean {
  return ENFORCED_AT[place].includes(name);
}

/** What becomes of a keyword under the project's validator. Everything that tells the user asks here. */
export function fateOf(use: Use, outline: Outline): Fate {
  if (!use.keyword) return { kind: "unrecognised" };
  if (use.keyword.role !== "constraint") return ANNOTATION;
  if (isInvalid(use, outline)) return INVALID;
  if (outline.validator === "full") return ENFORCED;
  if (outline.validator === "none") return { kind: "ignored", why: "no-validator" };

  const skipper = skippingType(outline);
  if (skipper) return { kind: "ignored", why: "root-type", cause: skipper };
  if (use.node.place === "nested") {
    const cause = holdersOf(use.node).find((holder) => holder.node.place !== "nested");
    return { kind: "ignored", why: "inside-ignored", cause };
  }
  const fate = isReadAt(use.entry.name, use.node.place) ? readFate(use, outline) : unreadFate(use);
  if (fate.kind !== "ignored" || fate.why === "nothing-declared") return fate;
  if (forbidsNothing(use, outline)) return { kind: "idle", why: "forbids-nothing" };
  if (impliedByEnum(use, outline)) return { kind: "idle", why: "implied" };
  return isOverruled(use) ? { kind: "idle", why: "overruled" } : fate;
}

function isInvalid(use: Use, outline: Outline): boolean {
  const { name, value } = use.entry;
  // The names in a list count even beside something that is not one.
  if (name === "required" && value.kind === "array") return false;
  if (name === "$ref" && resolveReference(use, outline) === "missing") return true;
  if (name === "type" && typeNames(valueJson, value).some((type) => !typeNamed(type, outline))) {
    return true;
  }
  return !isWellFormed(use, outline);
}

/** The root `type` that makes the slot validator skip the whole schema. */
export function skippingType({ root }: Outline): Use | undefined {
  const type = stringOf(get(root.value, "type"));
  return type === undefined || type === "object" ? undefined : useOf(root, "type");
}

/** Whether the slot validator certainly runs its checks on this schema. */
export function isChecked(outline: Outline): boolean {
  const type = get(outline.root.value, "type");
  return outline.validator === "slots" && type?.kind !== "unknown" && !skippingType(outline);
}

function readFate({ node, owner, entry }: Use, outline: Outline): Fate {
  const { name, value } = entry;
  if (!isChecked(outline)) return UNKNOWN;
  if (name === "additionalProperties") {
    if (booleanOf(value) !== false) return { kind: "ignored", why: "schema-valued" };
    if (get(owner, "properties")?.kind === "object") return ENFORCED;
    return omits(owner, "properties") ? { kind: "ignored", why: "no-properties" } : UNKNOWN;
  }
  if (name !== "type") return ENFORCED;
  if (!isSettled(value)) return UNKNOWN;
  if (node.place === "parameter") {
    const plain = typeNames(valueJson, value).every(isJsonType);
    return plain ? ENFORCED : { kind: "ignored", why: "upper-case" };
  }
  if (value.kind === "array") return { kind: "ignored", why: "unsupported" };
  const declaresNothing = omits(owner, "properties") && omits(owner, "required");
  return declaresNothing ? { kind: "ignored", why: "nothing-declared" } : ENFORCED;
}

function unreadFate({ node, entry }: Use): Fate {
  const leader = LEADERS.get(entry.name);
  if (leader) return { kind: "ignored", why: "inside-ignored", cause: useOf(node, leader) };
  const misplaced = isReadAt(entry.name, node.place === "root" ? "parameter" : "root");
  return { kind: "ignored", why: misplaced ? "wrong-place" : "unsupported" };
}

export function isClosed(node: SchemaNode): boolean {
  return (
    booleanOf(get(node.value, "additionalProperties")) === false &&
    get(node.value, "properties")?.kind === "object"
  );
}

/** A closed root rejects every name that only a pattern admits, so nothing gets past the pattern. */
function isOverruled({ node, owner, entry }: Use): boolean {
  if (entry.name !== "patternProperties" || node.place !== "root" || !isClosed(node)) return false;
  const declared = entriesOf(get(owner, "properties")).map((property) => property.name);
  return entriesOf(entry.value).every(({ name }) => !textsMatching(name, declared)?.length);
}

/** Whether this is the outermost keyword of something that the schema promises and nothing keeps. */
export function failsOpen(fate: Fate): boolean {
  const followers: Reason[] = ["inside-ignored", "root-type", "nothing-declared", "no-validator"];
  return fate.kind === "ignored" && !followers.includes(fate.why);
}
