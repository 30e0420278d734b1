import { lowest, only, remember } from "../../model/collections";
import { ITEMS } from "../../model/handler";
import { printJson } from "../../model/json";
import { LIMITS } from "../../model/limits";
import { booleanOf, booleanValue, entryOf, get, isSettled, stringsOf } from "../../model/value";
import { constraintsOf } from "../../schema/idle";
import { isDecided } from "../../schema/known-part";
import { referentOf } from "../../schema/references";
import type { Route } from "../../schema/routes";
import { isClosed } from "../../schema/types";
import {
  childrenUnder,
  useOf,
  walk,
  type SchemaNode,
  type SchemaTree,
  type KeywordUse,
} from "../../schema/walk";
import { isImpliedBy } from "./limits";
import {
  areDisjoint,
  nextUnion,
  propertiesIn,
  requiredIn,
  shapeFrom,
  typesIn,
  usesNamed,
  valuesIn,
  withBranch,
  type Shape,
} from "./shape";

/** A place where the new schema may refuse what the old one took, or no longer declares it. */
export interface Narrowing {
  readonly kind: "keyword" | "required" | "removed" | "unread";
  /** In the old schema. */
  readonly route: Route;
  /** What the old schema allows there. */
  readonly old: Shape;
  /** The new schema's keyword, unless that is just `false`. */
  readonly use?: KeywordUse | undefined;
  /** The property that is now required, or gone. */
  readonly name?: string;
}

/** These are followed, or are a part of another keyword. */
const FOLLOWED = /^(allOf|anyOf|oneOf|properties|additionalProperties|required|items)$/;

/** Gives nothing only where it has shown that the new schema takes every call of the old one. */
export class Comparison {
  private readonly assumed = new Set<string>();
  private readonly numbers = new Map<SchemaNode | KeywordUse, number>();
  private steps = 0;

  between(before: SchemaTree, after: SchemaTree): Narrowing[] {
    const route = { node: before.root, path: [], outer: undefined, isAlternative: false };
    return this.compare(
      { ...shapeFrom([before.root], before), only: { type: "object" } },
      shapeFrom([after.root], after),
      route,
    );
  }

  private compare(old: Shape, now: Shape, route: Route): Narrowing[] {
    const isRead = ({ nodes }: Shape): boolean =>
      nodes.every(
        ({ value }) =>
          isSettled(value) &&
          isSettled(get(value, "properties")) &&
          isSettled(get(value, "required")),
      );
    if (typesIn(old).length === 0 || isSameText(old, now)) return [];
    if (++this.steps > LIMITS.comparisons || route.path.length > LIMITS.imports)
      return [{ kind: "unread", route, old }];
    // A recursive schema comes back to a pair that is being compared.
    const pair = [old, now]
      .map(
        ({ nodes, chosen, only: part }) =>
          [...nodes, ...chosen]
            .map((each) => remember(this.numbers, each, () => this.numbers.size))
            .join() + JSON.stringify(part),
      )
      .join(" ");
    if (this.assumed.has(pair)) return [];
    this.assumed.add(pair);
    const found = this.byBranches(old, now, route) ?? this.byKeywords(old, now, route);
    this.assumed.delete(pair);
    return isRead(old) && isRead(now) ? found : [...found, { kind: "unread", route, old }];
  }

  private byBranches(old: Shape, now: Shape, route: Route): Narrowing[] | undefined {
    const own = nextUnion(old);
    if (own)
      return own.children.flatMap((node) =>
        this.compare(withBranch(old, own, node), now, { ...route, node, isAlternative: true }),
      );
    const union = nextUnion(now);
    if (!union) return undefined;
    const parts =
      valuesIn(old)?.map((value) => ({ value })) ?? typesIn(old).map((type) => ({ type }));
    const branches = union.children.map((branch) => withBranch(now, union, branch));
    return parts.flatMap((only): Narrowing[] => {
      const part = { ...old, only };
      const near = branches.filter((branch) => !areDisjoint(part, branch));
      const [best] = lowest(
        near.map((branch) => this.compare(part, branch, route)),
        ({ length }) => length,
      );
      // A value that matches two branches of a `oneOf` is refused.
      const mayOverlap =
        union.entry.name === "oneOf" &&
        near.some((one, index) => near.slice(index + 1).some((other) => !areDisjoint(one, other)));
      const whole: Narrowing = { kind: "keyword", route, old: part, use: union };
      return best && !(mayOverlap && !isSameKeyword(old, union)) ? best : [...(best ?? []), whole];
    });
  }

  private byKeywords(old: Shape, now: Shape, route: Route): Narrowing[] {
    const types = typesIn(old);
    const applies = ({ keyword }: KeywordUse): boolean =>
      !keyword?.appliesTo ||
      types.some((type) => keyword.appliesTo === (type === "integer" ? "number" : type));
    if (now.nodes.some(({ value }) => booleanOf(value) === false))
      return [{ kind: "keyword", route, old }];
    const isKept = (use: KeywordUse): boolean => {
      if (use.entry.name === "$ref") return referentOf(use, now.tree) !== undefined;
      if (FOLLOWED.test(use.entry.name)) return true;
      return use.children.length > 0 ? isSameKeyword(old, use) : isImpliedBy(old, use, now.tree);
    };
    const stricter = now.nodes.flatMap(constraintsOf).filter((use) => applies(use) && !isKept(use));
    const retyped = stricter.filter(({ entry }) => entry.name === "type");
    // With no type in common, other differences are not worth listing.
    if (retyped.length > 0 && !types.some((type) => typesIn(now).includes(type)))
      return retyped.map((use) => ({ kind: "keyword", route, old, use }));
    return [
      ...stricter.map((use): Narrowing => ({ kind: "keyword", route, old, use })),
      ...(types.includes("object") ? this.ofObjects(old, now, route) : []),
      ...(types.includes("array") ? this.ofArrays(old, now, route) : []),
    ];
  }

  private inner(
    olds: readonly SchemaNode[],
    news: readonly SchemaNode[],
    step: string,
    [old, now]: [Shape, Shape],
    outer: Route,
  ): Narrowing[] {
    const node = olds[0] ?? walk(booleanValue(outer.node.at, true)).root;
    const route = { node, path: [...outer.path, step], outer, isAlternative: outer.isAlternative };
    return news.length === 0
      ? []
      : this.compare(shapeFrom(olds, old.tree), shapeFrom(news, now.tree), route);
  }

  /** A caller sends only the properties that an object declares, unless it declares none or says what the others hold. */
  private ofObjects(old: Shape, now: Shape, route: Route): Narrowing[] {
    const [before, after, required] = [propertiesIn(old), propertiesIn(now), requiredIn(old)];
    const othersIn = (shape: Shape, name?: string): SchemaNode[] =>
      shape.nodes.flatMap((node) =>
        name !== undefined && entryOf(get(node.value, "properties"), name)
          ? []
          : childrenUnder(node, "additionalProperties"),
      );
    const hasPatterns = usesNamed(old, "patternProperties").length > 0;
    const others = hasPatterns ? [] : othersIn(old);
    const isFree =
      hasPatterns ||
      (before.size === 0 && route.path.length > 0) ||
      others.some((node) => constraintsOf(node).length > 0);
    const isNowFree = after.size === 0 && route.path.length > 0 && !now.nodes.some(isClosed);
    const found = usesNamed(now, "required").flatMap((use) =>
      stringsOf(use.entry.value).flatMap((name): Narrowing[] =>
        required.has(name) ? [] : [{ kind: "required", route, old, use, name }],
      ),
    );
    for (const name of new Set([...before.keys(), ...after.keys()])) {
      const [olds, news] = [before.get(name), after.get(name)];
      if (
        !news &&
        !isNowFree &&
        now.nodes.every(({ value }) => isSettled(value) && isSettled(get(value, "properties")))
      )
        found.push({ kind: "removed", route, old, name });
      else if (olds ?? (isFree || required.has(name)))
        found.push(
          ...this.inner(
            olds ?? others,
            [...(news ?? []), ...othersIn(now, name)],
            name,
            [old, now],
            route,
          ),
        );
    }
    for (const use of usesNamed(now, "additionalProperties")) {
      const isSamePatterns =
        hasPatterns && usesNamed(old, "patternProperties").every((own) => isSameKeyword(now, own));
      if (
        this.inner(isSamePatterns ? othersIn(old) : others, use.children, "*", [old, now], route)
          .length > 0
      )
        found.push({ kind: "keyword", route, old, use });
    }
    return found;
  }

  private ofArrays(old: Shape, now: Shape, route: Route): Narrowing[] {
    const isTuple = ({ entry, node }: KeywordUse): boolean =>
      entry.value.kind === "array" || useOf(node, "prefixItems") !== undefined;
    const items = usesNamed(old, "items").flatMap((use) => (isTuple(use) ? [] : use.children));
    return usesNamed(now, "items").flatMap((use): Narrowing[] => {
      if (!isTuple(use)) return this.inner(items, use.children, ITEMS, [old, now], route);
      return isSameKeyword(old, use) ? [] : [{ kind: "keyword", route, old, use }];
    });
  }
}

/** What a schema demands, as text. Undefined where the same text might mean something else. */
function demandsOf(uses: readonly KeywordUse[]): string | undefined {
  const parts = uses.map(({ entry: { name, value }, keyword, children }) => {
    if (keyword?.role !== "constraint" && name !== "nullable") return "";
    if (/^\$\w*[rR]ef$/.test(name)) return undefined;
    const inner = children.map((child) =>
      child.value.kind === "object" && !child.value.open
        ? demandsOf(child.uses)
        : printJson(child.value),
    );
    return inner.includes(undefined)
      ? undefined
      : JSON.stringify([
          name,
          children.length > 0 ? [children.map(({ key }) => key), inner] : printJson(value),
        ]);
  });
  return parts.includes(undefined) ? undefined : parts.sort().join("");
}

function isSameText(old: Shape, now: Shape): boolean {
  const [before, after] = [old, now].map(({ nodes }) => only(nodes));
  if (
    before?.value.kind !== "object" ||
    after?.value.kind !== "object" ||
    !isDecided(before) ||
    !isDecided(after)
  )
    return false;
  return demandsOf(before.uses) !== undefined && demandsOf(before.uses) === demandsOf(after.uses);
}

/** Keywords whose meaning depends on one another. */
const COMPANIONS = [
  /^(if|then|else)$/,
  /^(items|prefixItems|additionalItems)$/,
  /^(contains|m..Contains)$/,
];

function isSameKeyword({ nodes }: Shape, { node, entry: { name } }: KeywordUse): boolean {
  const group = COMPANIONS.find((names) => names.test(name));
  const textIn = ({ uses }: SchemaNode): string | undefined =>
    demandsOf(
      uses.filter(
        ({ entry }) =>
          name.startsWith("unevaluated") || (group?.test(entry.name) ?? entry.name === name),
      ),
    );
  return textIn(node) !== undefined && nodes.some((each) => textIn(each) === textIn(node));
}
