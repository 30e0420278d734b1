import { languageOf } from "../languages/languages";
import type { Configs } from "./configs";
import { GitIgnores } from "./git-ignores";
import { relativePath } from "./paths";
import { TestModules } from "./test-modules";
import type { Texts } from "./texts";
import { isNeverScanned, walk } from "./walk";

const TEST_FOLDER = /^(tests?|__tests__|fixtures)$/;
const SKIPPED_FILE = /\.(test|spec|d|min)\.[cm]?[jt]sx?$/;

function isSource(file: string): boolean {
  return languageOf(file) !== undefined && !SKIPPED_FILE.test(file);
}

/** Decides which files below one folder are checked when nobody has named or opened them. */
export class Scan {
  private readonly gitIgnores: GitIgnores;
  private readonly testModules: TestModules;

  constructor(
    readonly root: string,
    private readonly configs: Configs,
    texts: Texts,
  ) {
    this.gitIgnores = new GitIgnores(root);
    this.testModules = new TestModules(texts);
  }

  /** The files to look into. Most hold nothing, so the costly tests wait for `admits`. */
  *candidates(onError: (folder: string, error: Error) => void): Generator<string> {
    const skipsFolder = (folder: string, name: string): boolean =>
      TEST_FOLDER.test(name) ||
      this.gitIgnores.ignores(folder, true) ||
      this.configs.excludes(folder);
    for (const file of walk(this.root, { skipsFolder, onError })) {
      if (isSource(file)) yield file;
    }
  }

  admits(file: string): boolean {
    const path = relativePath(this.root, file);
    if (!isSource(file) || isNeverScanned(path)) return false;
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
      !this.testModules.has(file)
    );
  }
}
