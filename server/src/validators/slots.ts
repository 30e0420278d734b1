import { code } from "../model/phrasing";
import { booleanOf, entriesOf, get, isSettled, stringOf } from "../model/value";
import { renderSlot, renderSlots, WHOLE_ARGUMENTS } from "../runtime/slots";
import { findSlots, typeNames } from "../runtime/validator";
import { valueJson } from "../runtime/value-json";
import { isJsonType } from "../schema/keywords";
import { slotSchema } from "../schema/known-part";
import { textsMatching } from "../schema/patterns";
import { omits } from "../schema/spelling";
import { isClosed } from "../schema/types";
import {
  holdersOf,
  oncePerTree,
  useOf,
  type SchemaNode,
  type SchemaTree,
  type KeywordUse,
} from "../schema/walk";
import { exactCheckOf } from "./handler";
import { doubtAbout, idleFateOf } from "./idle";
import type { ToolTree } from "./tool-tree";
import type { Fate, Validator } from "./validator";

const TITLE = "the slot validator";

const SUBSET =
  "It checks only the root's `required` and `additionalProperties: false`, and the `type` and `enum` of the root's own properties.";

const ENFORCED: Fate = {
  kind: "enforced",
  by: TITLE,
  why: "It checks this before the handler runs.",
};
const UNKNOWN: Fate = {
  kind: "unknown",
  why: "It depends on a part of the schema that cannot be read.",
};

const READ_AT: Record<SchemaNode["place"], readonly string[]> = {
  root: ["type", "properties", "required", "additionalProperties"],
  parameter: ["type", "enum"],
  nested: [],
};

/** Keywords that only qualify another, which gets the finding for both. */
const LEADERS = new Map([
  ["then", "if"],
  ["else", "if"],
  ["minContains", "contains"],
  ["maxContains", "contains"],
]);

export function slotValidator(evidence: Validator["evidence"]): Validator {
  return {
    name: "slots",
    title: TITLE,
    evidence,
    quirks: (tree) => [
      "skips-other-roots",
      "skips-invalid-keywords",
      "keeps-floats",
      ...(runsItsChecks(tree) ? (["top-level-checks"] as const) : []),
    ],
    fateOf: slotFateOf,
    fateOfRequired: ({ place }, tree) =>
      place === "parameter" && runsItsChecks(tree) ? "enforced" : "ignored",
    judge(args, tree) {
      const slots = findSlots(valueJson, knownPartOf(tree), args);
      const isRead = ({ node, entry }: KeywordUse): boolean => isReadAt(entry.name, node.place);
      return {
        errors: slots.map((slot) => ({
          path: slot.field === WHOLE_ARGUMENTS && args.kind !== "object" ? [] : [slot.field],
          problem: slot.problem,
          message: renderSlot(slot),
        })),
        message: renderSlots(slots),
        doubt: doubtAbout(args, tree, isRead),
      };
    },
  };
}

const knownPartOf = oncePerTree(({ root }) => slotSchema(root.value));

/** Whether the slot validator reads this keyword at such a place, whatever it holds. */
export function isReadAt(name: string, place: SchemaNode["place"]): boolean {
  return READ_AT[place].includes(name);
}

/** The root `type` that makes the slot validator skip the whole schema. */
export function skippingType({ root }: SchemaTree): KeywordUse | undefined {
  const type = stringOf(get(root.value, "type"));
  return type === undefined || type === "object" ? undefined : useOf(root, "type");
}

function runsItsChecks(tree: SchemaTree): boolean {
  return get(tree.root.value, "type")?.kind !== "unknown" && !skippingType(tree);
}

function gap(why: string, qualifier = "", needsProperties = false): Fate {
  return {
    kind: "ignored",
    why,
    gap: { words: `not enforced by ${TITLE}${qualifier}`, hasEquivalents: true, needsProperties },
  };
}

function inside(cause: string | undefined): Fate {
  return {
    kind: "ignored",
    isFollower: true,
    why: `This belongs to ${code(cause ?? "")}, which it does not look into.`,
  };
}

export function slotFateOf(use: KeywordUse, tree: ToolTree): Fate {
  const { node, entry } = use;
  if (skippingType(tree))
    return {
      kind: "ignored",
      why: "The root `type` is not `object`, so it skips the whole schema.",
    };
  if (node.place === "nested")
    return inside(holdersOf(node).find((holder) => holder.node.place !== "nested")?.entry.name);
  const fate = isReadAt(entry.name, node.place) ? readFate(use, tree) : unreadFate(use);
  if (!fate.gap && !fate.isFollower) return fate;
  if (isOverruled(use))
    return (
      idleFateOf(use, tree) ?? {
        kind: "idle",
        why: "The object is closed, so every name that only this allows is rejected.",
      }
    );
  return (
    idleFateOf(use, tree) ??
    (fate.gap ? { ...fate, gap: { ...fate.gap, check: exactCheckOf(use, tree) } } : fate)
  );
}

function readFate({ node, owner, entry: { name, value } }: KeywordUse, tree: ToolTree): Fate {
  if (!runsItsChecks(tree)) return UNKNOWN;
  if (name === "additionalProperties") {
    if (booleanOf(value) !== false)
      return gap(
        "It reads `additionalProperties` only when that is `false`.",
        " when it holds a schema",
      );
    if (get(owner, "properties")?.kind === "object") return ENFORCED;
    return omits(owner, "properties")
      ? gap(
          "It closes an object only when there is a `properties` beside this.",
          " without `properties` beside it",
          true,
        )
      : UNKNOWN;
  }
  if (name !== "type") return ENFORCED;
  if (!isSettled(value)) return UNKNOWN;
  if (node.place === "parameter")
    return typeNames(valueJson, value).every(isJsonType)
      ? ENFORCED
      : gap("It does not know upper-case type names.", " in upper case");
  if (value.kind === "array") return gap(SUBSET);
  const declaresNothing = omits(owner, "properties") && omits(owner, "required");
  return declaresNothing
    ? {
        kind: "ignored",
        why: "With neither `properties` nor `required`, it skips the whole schema.",
      }
    : ENFORCED;
}

function unreadFate({ node, entry }: KeywordUse): Fate {
  const leader = LEADERS.get(entry.name);
  if (leader) return inside(useOf(node, leader)?.entry.name);
  if (!isReadAt(entry.name, node.place === "root" ? "parameter" : "root")) return gap(SUBSET);
  return gap(
    `It does not read this keyword here. ${SUBSET}`,
    node.place === "root" ? " at the root" : " inside a property",
  );
}

/** A closed root rejects every name that only a pattern admits, so nothing gets past the pattern. */
function isOverruled({ node, owner, entry }: KeywordUse): boolean {
  if (entry.name !== "patternProperties" || node.place !== "root" || !isClosed(node)) return false;
  const declared = entriesOf(get(owner, "properties")).map((property) => property.name);
  return entriesOf(entry.value).every(({ name }) => !textsMatching(name, declared)?.length);
}
