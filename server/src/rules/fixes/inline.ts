import { Copy, remove, set, type Change, type Draft } from "../../model/change";
import type { Fix } from "../../model/finding";
import { LIMITS } from "../../model/limits";
import { constraintsOf } from "../../schema/idle";
import { isRecursive, referentOf } from "../../schema/references";
import { holdersOf, useOf, usesUnder, type SchemaNode, type KeywordUse } from "../../schema/walk";
import type { ToolTree } from "../../validators/tool-tree";

function isReference(use: KeywordUse): boolean {
  return use.entry.name === "$ref";
}

class Inliner {
  private followed = 0;
  possible = true;

  constructor(private readonly tree: ToolTree) {}

  /** Puts the referent's keywords where the reference is. The referrer's own annotations win. */
  changesFor(use: KeywordUse): Change[] {
    const { owner, entry } = use;
    const added = [...this.keywordsBehind(use)].filter(
      ([name]) => name !== "$ref" && !useOf(use.node, name),
    );
    const [first, ...rest] = added;
    if (!first) return [remove(owner, entry)];
    return [set(owner, ...first, entry), ...rest.map(([name, value]) => set(owner, name, value))];
  }

  private keywordsBehind(use: KeywordUse): Map<string, Draft> {
    const referent = referentOf(use, this.tree);
    const isAlone = constraintsOf(use.node).length === 1;
    this.possible &&=
      isAlone &&
      ++this.followed <= LIMITS.references &&
      isMovable(referent) &&
      !isRecursive(use, this.tree);
    if (!this.possible || !referent) return new Map();
    const keywords = referent.uses.flatMap((inner): [string, Draft][] =>
      isReference(inner) ? [] : [[inner.entry.name, this.copyOf(inner)]],
    );
    const next = useOf(referent, "$ref");
    return new Map([...(next ? this.keywordsBehind(next) : []), ...keywords]);
  }

  private copyOf({ entry, children }: KeywordUse): Draft {
    const references = children.flatMap(usesUnder).filter(isReference);
    return new Copy(
      entry.value,
      references.flatMap((use) => this.changesFor(use)),
    );
  }
}

/** A schema with an address of its own cannot stand in two places. */
function isMovable(node: SchemaNode | undefined): boolean {
  if (node?.value.kind !== "object" || node.value.open) return false;
  return !usesUnder(node).some(({ entry }) => /^\$(id|defs|\w*anchor)$/i.test(entry.name));
}

export function inlineReference(use: KeywordUse, tree: ToolTree): Fix[] {
  if (!isReference(use)) return [];
  const inliner = new Inliner(tree);
  const changes = inliner.changesFor(use);
  return inliner.possible ? [{ title: "Inline the `$ref`", changes }] : [];
}

export function inlineAllReferences(tree: ToolTree): Fix[] {
  const isDefinition = (use: KeywordUse): boolean => use.keyword?.role === "definitions";
  const live = tree.uses.filter((use) => !holdersOf(use.node).some(isDefinition));
  const inliner = new Inliner(tree);
  const changes = [
    ...live.filter(isReference).flatMap((use) => inliner.changesFor(use)),
    ...live.filter(isDefinition).map(({ owner, entry }) => remove(owner, entry)),
  ];
  return inliner.possible
    ? [{ title: "Inline every `$ref` and remove the definitions", changes }]
    : [];
}
