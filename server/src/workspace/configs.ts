import { basename, dirname, join } from "node:path";
import picomatch from "picomatch";
import { BASELINE_FILE, parseBaseline, type Baseline } from "../config/baseline";
import { DEFAULTS, type Config } from "../config/definition";
import { parseConfig } from "../config/file";
import type { WrapperForms } from "../languages/wrapper-forms";
import { remember } from "../model/collections";
import type { Report } from "../model/finding";
import { ancestorsOf, isWithin, relativePath } from "../model/paths";
import { spanOf, wholeFile } from "../model/span";
import type { CheckContext, FailureLog } from "../validators/context";
import { IGNORES_CASE } from "./disk";
import type { Texts } from "./texts";

export const CONFIG_FILE = "slotlint.json";

export const CONFIG_FILES = [CONFIG_FILE, BASELINE_FILE];

export function isConfigFile(file: string): boolean {
  return CONFIG_FILES.includes(basename(file));
}

/** The configuration that holds in a folder. */
export interface FolderConfig {
  /** Undefined where there is no `slotlint.json`. */
  readonly file: string | undefined;
  /** What its globs are relative to. */
  readonly base: string;
  readonly config: Config;
  readonly problems: readonly Report[];
  readonly context: CheckContext;
  readonly wrapperForms: WrapperForms;
  readonly isSchemaFile: (file: string) => boolean;
  readonly isExcluded: (path: string) => boolean;
}

/** As in `.gitignore`, a glob without a slash matches at any depth, and a folder takes its contents. */
function matcher(globs: readonly string[], base: string): (path: string) => boolean {
  const patterns = globs.flatMap((glob) => {
    const bare = glob.replace(/\/$/, "");
    const anchored = bare.includes("/") ? bare.replace(/^\.?\//, "") : `**/${bare}`;
    return anchored === "" ? [] : [anchored, `${anchored}/**`];
  });
  let matches: picomatch.Matcher | undefined;
  return (path) =>
    patterns.length > 0 &&
    (matches ??= picomatch(patterns, { dot: true, nocase: IGNORES_CASE }))(
      relativePath(base, path),
    );
}

export class Configs {
  private readonly byFolder = new Map<string, FolderConfig>();
  private readonly baselines = new Map<string, Baseline | undefined>();
  private readonly read = new Set<FolderConfig>();
  private readonly fallbacks = new Map<string, FolderConfig>();
  private editorSettings: ReadonlyMap<string, Config> = new Map();

  constructor(
    private readonly texts: Texts,
    private readonly logFailure: FailureLog,
    private readonly roots: () => readonly string[],
    /** From the command line, over whatever a file says. */
    private readonly overrides: Partial<Config>,
  ) {}

  /** By workspace folder. The empty string stands for everywhere else. */
  setEditorSettings(settings: ReadonlyMap<string, Config>): void {
    this.editorSettings = settings;
    this.clear();
  }

  clear(): void {
    this.byFolder.clear();
    this.baselines.clear();
    this.read.clear();
    this.fallbacks.clear();
  }

  of(file: string): FolderConfig {
    return this.inFolder(dirname(file));
  }

  /** The configuration files in use that have a mistake. */
  broken(): string[] {
    return [...new Set([...this.read, ...this.baselines.values()])].flatMap((each) =>
      each?.problems.length ? (each.file ?? []) : [],
    );
  }

  /** The nearest baseline above a file. */
  baselineOf(file: string): Baseline | undefined {
    const folder = dirname(file);
    return remember(this.baselines, folder, () => {
      const path = join(folder, BASELINE_FILE);
      const loaded = this.texts.peek(path);
      if (!loaded) return dirname(folder) === folder ? undefined : this.baselineOf(folder);
      this.texts.keep(path, loaded);
      return parseBaseline({ file: path, text: loaded.text ?? "" });
    });
  }

  /** What is wrong in a `slotlint.json` or a baseline. */
  problemsIn(file: string): readonly Report[] {
    return (
      (basename(file) === BASELINE_FILE ? this.baselineOf(file) : this.of(file))?.problems ?? []
    );
  }

  excludes(path: string): boolean {
    return this.of(path).isExcluded(path);
  }

  private inFolder(folder: string): FolderConfig {
    return remember(this.byFolder, folder, () => {
      const file = join(folder, CONFIG_FILE);
      const loaded = this.texts.peek(file);
      if (!loaded) {
        const above = dirname(folder) === folder ? undefined : this.inFolder(dirname(folder));
        return above?.file === undefined ? this.fallback(folder) : above;
      }
      this.texts.keep(file, loaded);
      const source = { file, text: loaded.text ?? "" };
      const { config, problems } = parseConfig(source);
      const unread =
        loaded.error === undefined
          ? []
          : [{ at: spanOf(wholeFile(source)), message: loaded.error }];
      const applied = this.apply(file, folder, config, [...unread, ...problems]);
      this.read.add(applied);
      return applied;
    });
  }

  private fallback(folder: string): FolderConfig {
    const root = this.roots()
      .filter((each) => isWithin(each, folder))
      .sort((a, b) => b.length - a.length)[0];
    const settings = this.editorSettings.get(root ?? "") ?? this.editorSettings.get("") ?? DEFAULTS;
    const base = root ?? dirname(folder);
    return remember(this.fallbacks, base, () => this.apply(undefined, base, settings, []));
  }

  private apply(
    file: string | undefined,
    base: string,
    given: Config,
    problems: Report[],
  ): FolderConfig {
    const config = { ...given, ...this.overrides };

    return {
      file,
      base,
      config,
      problems,
      context: { settings: config, logFailure: this.logFailure, cache: new Map() },
      wrapperForms: new Map(Object.entries(config.wrappers)),
      isSchemaFile: matcher(config.schemaFiles, base),
      isExcluded: matcher(config.exclude, base),
    };
  }
}

/** Every place where a configuration for the files of a folder could stand. */
export function configFilesAbove(folder: string): string[] {
  return ancestorsOf(folder).flatMap((each) => CONFIG_FILES.map((name) => join(each, name)));
}
