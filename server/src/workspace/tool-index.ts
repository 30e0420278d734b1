import { TOO_DEEP } from "../languages/budget";
import { withOverlay } from "../languages/files";
import { JSON_LANGUAGE } from "../languages/json/language";
import type { Language } from "../languages/language";
import {
  CHECK_A_DUMP,
  NOTHING,
  unreadable,
  type Reading,
  type ReadOptions,
} from "../languages/reading";
import { languageOf, unsupportedLanguageOf } from "../languages/registry";
import { remember } from "../model/collections";
import type { SourceFile } from "../model/span";
import { nameOf, type Tool } from "../model/tool";
import { isSampleFile } from "../samples/items";
import type { FailureLog } from "../validators/context";
import { isConfigFile, type Configs } from "./configs";
import { Dependencies, type FileStore } from "./file-store";
import { Namesakes } from "./namesakes";
import { withoutTwins } from "./registrations";
import type { Texts } from "./texts";
import { usesFunction, Wrappers } from "./wrappers";

/** Why a file is in the index. */
export interface Interest {
  /** A folder scan found it. */
  scanned?: boolean;
  /** The user pointed at it, so it is checked whole and may be a bare schema. */
  named?: boolean;
  /** It is open in an editor, in this language. */
  openAs?: Language | undefined;
}

export interface IndexedFile {
  readonly source: SourceFile;
  readonly reading: Reading;
  readonly dependencies: Dependencies;
  readonly isWhole: boolean;
}

/** The tools of every file of interest. A file is read when asked for, and again only once stale. */
export class ToolIndex {
  /** Goes up whenever a tool may have changed. */
  version = 0;
  readonly wrappers = new Wrappers();
  /** Settles when the parsers that files wait for are there, and those files are stale. */
  loading: Promise<void> | undefined;
  private readonly interests = new Map<string, Interest>();
  private readonly entries = new Map<string, IndexedFile>();
  private readonly borrowers = new Map<string, Set<string>>();
  private readonly stale = new Set<string>();
  private byFile = { version: -1, tools: new Map<string, readonly Tool[]>() };
  private byName:
    | {
        version: number;
        tools: Map<string | undefined, Tool[]>;
        namesakes: Map<readonly Tool[], Namesakes>;
      }
    | undefined;

  constructor(
    private readonly texts: Texts,
    private readonly configs: Configs,
    private readonly store: FileStore,
    private readonly logFailure: FailureLog,
  ) {}

  files(): string[] {
    return [...this.interests.keys()];
  }

  interestIn(file: string): Interest | undefined {
    return this.interests.get(file);
  }

  setInterest(file: string, change: Interest): void {
    const interest = { ...this.interests.get(file), ...change };
    if (interest.scanned || interest.named || interest.openAs) this.interests.set(file, interest);
    else {
      this.interests.delete(file);
      this.entries.delete(file);
    }
    this.markStale(file);
  }

  /** Marks the file stale, and with it each one that took something from it, or looked for what it now defines. */
  changed(file: string, isOnDisk: boolean): string[] {
    const bearsOn = this.store.changed(file, isOnDisk);
    this.markStale(file);
    const affected: string[] = [];
    for (const [other, { dependencies }] of this.entries)
      if (other !== file && bearsOn(dependencies)) affected.push(other);
    for (const other of affected) this.markStale(other);
    return affected;
  }

  markStale(file: string): void {
    if (this.interests.has(file)) this.stale.add(file);
    else this.stale.delete(file);
    if (!isSampleFile(file)) this.version++;
  }

  entry(file: string): IndexedFile | undefined {
    if (!this.stale.delete(file)) return this.entries.get(file);
    const entry = this.read(file);
    this.entries.set(file, entry);
    for (const name of entry.reading.wrappers ?? []) this.addWrapper(name, this.languageOf(file));
    for (const lender of entry.dependencies.files)
      remember(this.borrowers, lender, () => new Set()).add(file);
    return entry;
  }

  all(): IndexedFile[] {
    for (const file of this.stale) this.entry(file);
    return this.files().flatMap((file) => this.entry(file) ?? []);
  }

  toolsIn(file: string): readonly Tool[] {
    const own = this.entry(file)?.reading.tools ?? [];
    if (this.byFile.version !== this.version)
      this.byFile = { version: this.version, tools: new Map() };
    return own.length === 0
      ? own
      : remember(this.byFile.tools, file, () => withoutTwins(file, own, this));
  }

  tools(): Tool[] {
    return this.all().flatMap(({ source }) => this.toolsIn(source.file));
  }

  /** The files that a file's last reading took something from. */
  lastBorrowedBy(file: string): string[] {
    return [...(this.entries.get(file)?.dependencies.files ?? [])];
  }

  /** The manifests that readings have read, and the paths that they missed. */
  watchedFiles(): Set<string> {
    return new Set(
      [...this.entries.values()].flatMap(({ dependencies }) => [...dependencies.watched]),
    );
  }

  dependantsOf(file: string): IndexedFile[] {
    for (const other of this.stale) this.entry(other);
    const once = [...(this.borrowers.get(file) ?? [])].flatMap(
      (other) => this.entries.get(other) ?? [],
    );
    return once.filter(({ dependencies }) => dependencies.files.has(file));
  }

  toolsByName(): ReadonlyMap<string | undefined, readonly Tool[]> {
    if (this.byName?.version !== this.version) {
      const tools = this.tools();
      this.byName = {
        version: this.version,
        tools: Map.groupBy(tools, nameOf),
        namesakes: new Map(),
      };
    }
    return this.byName.tools;
  }

  /** For one of the lists of `toolsByName`. */
  namesakesOf(tools: readonly Tool[]): Namesakes {
    return remember(
      this.byName?.namesakes ?? new Map<readonly Tool[], Namesakes>(),
      tools,
      () => new Namesakes(tools),
    );
  }

  /** The known wrappers that a text mentions. */
  wrappersIn(file: string, text: string): string[] {
    const language = this.languageOf(file);
    const described = language === JSON_LANGUAGE ? [] : this.configs.of(file).wrapperForms.keys();
    const own = [...described].filter((name) => usesFunction(text, name));
    return [...new Set([...own, ...this.wrappers.usedIn(text, language)])];
  }

  /** Reads the one site at an offset as if some files had other texts. Nothing of it is kept. */
  preview(file: string, texts: ReadonlyMap<string, string>, only: number): Reading {
    const text = texts.get(file) ?? this.entry(file)?.source.text ?? "";
    const files = withOverlay(this.store.viewFrom(file, new Dependencies()), texts);
    const options = { files, wrappers: this.wrappersIn(file, text), only };
    return this.readAs({ file, text }, options, this.interests.get(file)?.named ?? false);
  }

  addWrapper(name: string, language: Language): void {
    if (!this.wrappers.add(name, language)) return;
    for (const [file, { source, reading }] of this.entries) {
      const isUser =
        this.languageOf(file) === language &&
        !reading.wrappers?.includes(name) &&
        usesFunction(source.text, name);
      if (isUser) this.markStale(file);
    }
  }

  private read(file: string): IndexedFile {
    const { named = false, openAs } = this.interests.get(file) ?? {};
    const loaded = this.texts.peek(file);
    if (loaded) this.texts.keep(file, loaded);
    const source = { file, text: loaded?.text ?? "" };
    const dependencies = new Dependencies();
    const isWhole = named || openAs !== undefined;
    const failed = (message: string): Reading => unreadable(source, message);
    const options: ReadOptions = {
      files: this.store.viewFrom(file, dependencies),
      wrappers: this.wrappersIn(file, source.text),
      previous: this.entries.get(file)?.reading,

      skipTests: !isWhole,
    };
    try {
      const reading =
        loaded?.error === undefined ? this.readAs(source, options, named) : failed(loaded.error);
      return { source, reading, dependencies, isWhole };
    } catch (error) {
      // TypeScript's parser has no limit of its own but the stack.
      const isTooDeep = error instanceof RangeError && error.message.includes("call stack");
      if (!isTooDeep) this.logFailure(`reading ${file}`, error);
      const reason = isTooDeep ? TOO_DEEP : `Slotlint failed to read this file: ${String(error)}.`;
      return { source, reading: failed(reason), dependencies, isWhole };
    }
  }

  /** A file that is in no known language is tried as JSON. */
  languageOf(file: string): Language {
    return languageOf(file) ?? this.interests.get(file)?.openAs ?? JSON_LANGUAGE;
  }

  private waitsForParser({ file, text }: SourceFile, wrappers: readonly string[]): boolean {
    const { load, mayHoldTools } = this.languageOf(file);
    const parser = load && (wrappers.length > 0 || mayHoldTools(text)) ? load() : undefined;
    if (!parser) return false;
    const loading = Promise.all([this.loading, parser]).then(() => {
      this.markStale(file);
      if (this.loading === loading) this.loading = undefined;
    });
    this.loading = loading;
    return true;
  }

  private readAs(source: SourceFile, options: ReadOptions, named: boolean): Reading {
    const { file } = source;
    if (isSampleFile(file) || isConfigFile(file)) return NOTHING;
    const language = this.languageOf(file);
    const { wrapperForms } = this.configs.of(file);
    if (this.waitsForParser(source, options.wrappers)) return NOTHING;
    if (language !== JSON_LANGUAGE) return language.read(source, { ...options, wrapperForms });
    const isSchemaFile = this.configs.of(file).isSchemaFile(file);
    const unsupported = isSchemaFile ? undefined : unsupportedLanguageOf(file);
    if (unsupported !== undefined)
      return unreadable(source, `${unsupported} is not supported. ${CHECK_A_DUMP}`);
    const pointedAt = named ? "schema" : undefined;
    return language.read(source, {
      ...options,
      bare: isSchemaFile ? "schema-or-shorthand" : pointedAt,
    });
  }
}
