import { languageOf } from "../languages/registry";
import { relativePath } from "../model/paths";
import { isSampleFile } from "../samples/items";
import type { Configs } from "./configs";
import { GitIgnores } from "./git-ignores";
import { TestModules } from "./test-modules";
import type { Texts } from "./texts";
import { isNeverScanned, walkFolder } from "./walk";

const TEST_FOLDER = /^(tests?|__tests__|fixtures)$/;

function isSource(file: string): boolean {
  const language = languageOf(file);
  return language !== undefined && !language.skippedFiles?.test(file);
}

export function isInTests(pathBelowRoot: string): boolean {
  return pathBelowRoot
    .split("/")
    .slice(0, -1)
    .some((name) => TEST_FOLDER.test(name));
}

/** Decides which files below one folder are checked when nobody has named or opened them. */
export class Scan {
  private readonly gitIgnores: GitIgnores;
  readonly testModules: TestModules;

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
    const skipsFolder = (folder: string): boolean => !this.enters(folder);
    for (const file of walkFolder(this.root, { skipsFolder, onError })) {
      if (this.isCandidate(file)) yield file;
    }
  }

  enters(folder: string): boolean {
    return !this.gitIgnores.ignores(folder, true) && !this.configs.excludes(folder);
  }

  admits(file: string): boolean {
    return (
      this.isCandidate(file) &&
      !isNeverScanned(relativePath(this.root, file)) &&
      !this.gitIgnores.ignores(file, false) &&
      !this.configs.excludes(file) &&
      !this.testModules.has(file)
    );
  }

  /** Tools in test code are often wrong on purpose, but samples are at home there. */
  private isCandidate(file: string): boolean {
    const isWanted = isSource(file) || this.configs.of(file).isSchemaFile(file);
    return isWanted && (isSampleFile(file) || !isInTests(relativePath(this.root, file)));
  }
}
