import { PACKAGE_MANIFESTS } from "../languages/registry";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { isWithin, relativePath } from "../model/paths";
import { fileOf, labelOf, type Tool } from "../model/tool";
import { nearestWith } from "../workspace/disk";
import type { Workspace } from "../workspace/workspace";

/** One version of the tools. Its files are matched with the other's, and shown, as if `folder` were `shownAs`. */
export interface Side {
  readonly workspace: Workspace;
  readonly tools: readonly Tool[];
  readonly folder: string;
  readonly shownAs: string;
}

export interface Pair {
  readonly old?: Tool | undefined;
  readonly now?: Tool | undefined;
  /** Why its old callers may not reach the tool that it is paired with, as a sentence. */
  readonly doubt?: string | undefined;
}

function packageOf(tool: Tool, { folder }: Side): string {
  const own = nearestWith(dirname(fileOf(tool)), ...PACKAGE_MANIFESTS);
  return own !== undefined && isWithin(folder, own) ? relativePath(folder, own) : "";
}

/** By name, or by the expression that gives it. Namesakes go by their file, then by their package, and then by their order. */
export function pairs(before: Side, after: Side): Pair[] {
  const [olds, news] = [Map.groupBy(before.tools, labelOf), Map.groupBy(after.tools, labelOf)];
  const names = [...new Set([...olds.keys(), ...news.keys()])].sort();
  return names.flatMap((name) =>
    pairNamesakes(olds.get(name) ?? [], news.get(name) ?? [], before, after),
  );
}

function pairNamesakes(
  olds: readonly Tool[],
  news: readonly Tool[],
  before: Side,
  after: Side,
): Pair[] {
  const partners = new Map<Tool, Tool>();
  const left = new Set(news);
  const fileIn = (tool: Tool, { folder }: Side): string => relativePath(folder, fileOf(tool));
  for (const keyOf of [fileIn, packageOf, () => ""]) {
    const candidates = Map.groupBy(left, (tool) => keyOf(tool, after));
    for (const old of olds.filter((each) => !partners.has(each))) {
      const partner = candidates.get(keyOf(old, before))?.shift();
      if (partner && left.delete(partner)) partners.set(old, partner);
    }
  }
  const paired = olds.map((old): Pair => {
    const home = packageOf(old, before);
    const partner = partners.get(old);
    if (partner) {
      const isLeftBehind =
        packageOf(partner, after) !== home &&
        PACKAGE_MANIFESTS.some((name) => existsSync(join(after.folder, home, name)));
      return {
        old,
        now: partner,
        doubt: isLeftBehind
          ? "It has moved to another package. Its old server may no longer have it."
          : undefined,
      };
    }
    const twin = news.find((tool) => packageOf(tool, after) === home);
    return {
      old,
      now: twin,
      doubt:
        twin &&
        `Its declaration in ${fileIn(old, before)} is removed, and only this one stays. If they served different callers, that is breaking.`,
    };
  });
  return [...paired, ...[...left].map((now) => ({ now }))];
}
