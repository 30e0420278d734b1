import type { Value } from "../model/value";
import { forbidsNothing, impliedByEnum } from "../schema/idle";
import { isDecidedFor } from "../schema/known-part";
import type { SchemaTree, KeywordUse } from "../schema/walk";
import type { Fate } from "./validator";

/** The fate of a keyword that has nothing to enforce, if it has nothing. */
export function idleFateOf(use: KeywordUse, tree: SchemaTree): Fate | undefined {
  if (forbidsNothing(use, tree)) return { kind: "idle", why: "It forbids nothing here." };
  return impliedByEnum(use, tree)
    ? { kind: "idle", why: "Every value of the `enum` beside it satisfies it already." }
    : undefined;
}

/** Why a validator that reads some of a schema's keywords cannot judge a call, if it cannot. */
export function doubtAbout(
  args: Value,
  tree: SchemaTree,
  isRead: (use: KeywordUse) => boolean = () => true,
): string | undefined {
  if (isDecidedFor(args, tree, isRead)) return undefined;
  return `${tree.root.value.kind === "unknown" ? "the schema" : "part of the schema"} could not be read`;
}
