import { basename, dirname, join } from "node:path";
import { TEST_ATTRIBUTE } from "../readers/rust/items";
import type { Configs } from "./configs";
import { GitIgnores } from "./git-ignores";
import { languageOf } from "./languages";
import { relativePath } from "./paths";
import type { Texts } from "./texts";
import { isNeverScanned, walk } from "./walk";

const TEST_FOLDER = /^(tests?|__tests__|fixtures)$/;
const SKIPPED_FILE = /\.(test|spec|d|min)\.[cm]?[jt]sx?$/;

/** Decides which files below one folder are checked when nobody has named or opened them. */
export class Scan {
  private readonly gitIgnores: GitIgnores;

  constructor(
    readonly root: string,
    private readonly configs: Configs,
    private readonly texts: Texts,
  ) {
    this.gitIgnores = new GitIgnores(root);
  }

  /** The files to look into. Most hold nothing, so the costly tests wait for `admits`. */
  *candidates(onError: (folder: string, error: Error) => void): Generator<string> {
    const skipsFolder = (folder: string, name: string): boolean =>
      TEST_FOLDER.test(name) ||
      this.gitIgnores.ignores(folder, true) ||
      this.configs.excludes(folder);
    for (const file of walk(this.root, { skipsFolder, onError })) {
      if (languageOf(file) && !SKIPPED_FILE.test(file)) yield file;
    }
  }

  admits(file: string): boolean {
    const path = relativePath(this.root, file);
    if (!languageOf(file) || SKIPPED_FILE.test(file) || isNeverScanned(path)) return false;
    if (
      path
        .split("/")
        .slice(0, -1)
        .some((name) => TEST_FOLDER.test(name))
    )
      return false;
    return (
      !this.gitIgnores.ignores(file, false) &&
      !this.configs.excludes(file) &&
      !this.isTestModule(file)
    );
  }

  /** Whether a Rust file, or a module around it, is declared as `#[cfg(test)] mod name;`. */
  private isTestModule(file: string): boolean {
    if (!file.endsWith(".rs") || /[\\/](lib|main)\.rs$/.test(file)) return false;
    const module = basename(file) === "mod.rs" ? dirname(file) : file.slice(0, -".rs".length);
    const folder = dirname(module);
    if (basename(folder) === "examples" || basename(folder) === "bin") return false;
    const name = basename(module).replace(/\W/g, "_");
    const declaration = new RegExp(`(${TEST_ATTRIBUTE.source}[^;{]*)?\\bmod ${name};`);
    for (const parent of [
      `${folder}.rs`,
      ...["mod.rs", "lib.rs", "main.rs"].map((each) => join(folder, each)),
    ]) {
      const match = declaration.exec(this.texts.source(parent)?.text ?? "");
      if (match) return match[1] !== undefined || this.isTestModule(parent);
    }
    // With `#[path]`, any file beside it may declare it.
    const siblings = walk(folder, { skipsFolder: () => true });
    const marker = new RegExp(`#\\[path = "${name}\\.rs"\\]\\s*mod`);
    return [...siblings].some(
      (sibling) =>
        sibling.endsWith(".rs") &&
        declaration.exec(this.texts.peek(sibling, marker)?.text ?? "")?.[1] !== undefined,
    );
  }
}
