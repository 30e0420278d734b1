import { join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { remember } from "../model/collections";
import { ancestorsOf, relativePath } from "../model/paths";
import { IGNORES_CASE, load, nearestWith } from "./disk";

/** The `.gitignore` files that bear on one scan. */
export class GitIgnores {
  private readonly byFolder = new Map<string, Ignore | undefined>();
  private readonly top: string;

  /** Naming an ignored folder overrules whatever ignores it. */
  constructor(root: string) {
    this.top = nearestWith(root, ".git") ?? root;
    if (this.ignores(root, true)) this.top = root;
  }

  ignores(path: string, isFolder: boolean): boolean {
    for (const folder of ancestorsOf(path).slice(1)) {
      if (folder.length < this.top.length) break;
      const verdict = this.rulesIn(folder)?.test(
        relativePath(folder, path) + (isFolder ? "/" : ""),
      );
      if (verdict?.ignored || verdict?.unignored) return verdict.ignored;
    }
    return false;
  }

  private rulesIn(folder: string): Ignore | undefined {
    return remember(this.byFolder, folder, () => {
      const text = load(join(folder, ".gitignore"))?.text;
      return text === undefined
        ? undefined
        : ignore({ ignorecase: IGNORES_CASE, allowRelativePaths: true }).add(text);
    });
  }
}
