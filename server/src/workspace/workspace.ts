import { basename, dirname } from "node:path";
import { pathToFileURL } from "node:url";
import type { Config } from "../config/definition";
import type { Project } from "../features/project";
import { JSON_LANGUAGE } from "../languages/json/language";
import { languageOf } from "../languages/registry";
import type { Structure } from "../languages/structure";
import { remember } from "../model/collections";
import { applyEdits, type Edit } from "../model/edit";
import type { Finding } from "../model/finding";
import { lineNumberAt } from "../model/lines";
import { isWithin } from "../model/paths";
import type { Location } from "../model/span";
import { fileOf, type Tool } from "../model/tool";
import { lintAmong } from "../rules/lint";
import { isSampleFile } from "../samples/items";
import { judgeSamples, type Sample } from "../samples/judge";
import type { CheckContext, FailureLog } from "../validators/context";
import { Configs, isConfigFile } from "./configs";
import type { Loaded } from "./disk";
import { FileStore } from "./file-store";
import { Findings } from "./findings";
import { directoryFor } from "./sample-directory";
import { ownSampleFiles } from "./sample-files";
import { Scan } from "./scan";
import { Texts } from "./texts";
import { ToolIndex } from "./tool-index";
import { isNeverScanned, walkFolder } from "./walk";

/** The engine, as the editor and the command line both see it. Paths are absolute. */
export class Workspace implements Project {
  roots: readonly string[] = [];
  readonly texts = new Texts();
  readonly configs: Configs;
  readonly index: ToolIndex;
  private readonly store: FileStore;
  private readonly findings: Findings;
  private readonly scans = new Map<string, Scan>();
  private readonly judged = new Map<string, { version: number; samples: Sample[] }>();

  private last: { file: string; version: number; findings: readonly Finding[] } | undefined;

  private readonly structures = new Map<string, Structure>();

  constructor(
    private readonly logFailure: FailureLog,
    overrides: Partial<Config> = {},
    configs?: Configs,
  ) {
    const roots = (): readonly string[] => this.roots;
    this.configs = configs ?? new Configs(this.texts, logFailure, roots, overrides);
    this.store = new FileStore(this.texts, roots);
    this.index = new ToolIndex(this.texts, this.configs, this.store, logFailure);
    this.findings = new Findings(this.index, this.configs, this);
  }

  /** A workspace in which one file can be edited on trial. It has the files that use that one, and nothing of it comes back here. */
  draftOf(file: string): Workspace {
    const draft = new Workspace(this.logFailure, {}, this.configs);
    draft.roots = this.roots;
    for (const open of this.texts.openFiles())
      draft.texts.setBuffer(open, { text: this.textOf(open) });
    for (const each of [file, ...this.index.dependantsOf(file).map(({ source }) => source.file)]) {
      draft.index.setInterest(each, this.index.interestIn(each) ?? {});
      for (const name of this.index.wrappersIn(each, this.textOf(each)))
        draft.index.addWrapper(name, this.index.languageOf(each));
    }
    return draft;
  }

  /** Each of these three gives the other files whose tools the change bears on. */
  open(file: string, text: string, language = JSON_LANGUAGE): string[] {
    this.index.setInterest(file, { openAs: language });
    return this.setText(file, { text });
  }

  close(file: string): string[] {
    this.texts.dropBuffer(file);
    this.index.setInterest(file, { openAs: undefined });
    return this.changedOnDisk(file);
  }

  changedOnDisk(file: string): string[] {
    this.texts.forget(file);
    const scan = this.scanOver(file);
    const affected = this.changed(file, true);
    if (scan) this.consider(file, scan);
    return affected;
  }

  /** A folder was made, moved or deleted, which is announced for none of its files. Gives the files that it bears on. */
  folderChanged(folder: string): string[] {
    const known = [...this.texts.keptFiles(), ...this.index.watchedFiles()];
    const present = isNeverScanned(basename(folder))
      ? []
      : walkFolder(folder, { skipsFolder: (path) => !this.scanOver(path)?.enters(path) });
    const files = new Set([...known.filter((file) => isWithin(folder, file)), ...present]);
    return [...files].flatMap((file) => [file, ...this.changedOnDisk(file)]);
  }

  /** Catches up with the manifests that have changed. Gives the files that they bear on. */
  rereadManifests(): string[] {
    return this.store.changedManifests().flatMap((file) => this.changedOnDisk(file));
  }

  /** Catches up with those of some files that have changed on disk unannounced. Gives whether any had. */
  reread(files: readonly string[]): boolean {
    const changed = files.filter((file) => !this.texts.isCurrent(file));
    for (const file of changed) this.changedOnDisk(file);
    return changed.length > 0;
  }

  /** Whether the user named a file, or a scan took it in or would have. */
  covers(file: string): boolean {
    const isScanned = [...this.scans.values()].some(
      (scan) => isWithin(scan.root, file) && scan.admits(file),
    );
    return isScanned || this.index.interestIn(file)?.named === true;
  }

  /** Stands in for the disk's text until the file is closed. */
  setText(file: string, loaded: Loaded): string[] {
    this.texts.setBuffer(file, loaded);
    return this.changed(file, false);
  }

  /** The user has named a file, so it is checked whole, and may be a bare schema. */
  pointAt(file: string): void {
    this.index.setInterest(file, { named: true });
  }

  configurationChanged(): void {
    this.configs.clear();
    for (const file of this.index.files()) this.index.markStale(file);
    this.index.version++;
  }

  /** Finds the tools below a folder. It yields after each file, so that a caller can pause, stop, or wait for a parser. */
  *scan(
    root: string,
    onError: (folder: string, error: Error) => void,
  ): Generator<Promise<void> | undefined> {
    const scan = new Scan(root, this.configs, this.texts);
    this.scans.set(root, scan);
    const gone = new Set(this.index.files().filter((file) => isWithin(root, file)));
    const passed: string[] = [];
    let known = this.index.wrappers.count;
    for (const file of scan.candidates(onError)) {
      if (!this.consider(file, scan) && languageOf(file) !== JSON_LANGUAGE) passed.push(file);
      gone.delete(file);
      const { loading } = this.index;
      yield loading;
      if (loading) this.index.entry(file);
    }
    for (const file of gone) this.consider(file, scan);
    // A wrapper's name joins the markers, until no new one appears.
    while (known < this.index.wrappers.count) {
      known = this.index.wrappers.count;
      for (const file of passed) {
        const usesOne = this.index.wrappersIn(file, this.texts.glance(file)).length > 0;
        if (usesOne && !this.index.interestIn(file)) this.consider(file, scan);
        yield;
      }
      this.index.all();
    }
  }

  async scanAtOnce(root: string, onError: (folder: string, error: Error) => void): Promise<void> {
    for (const loading of this.scan(root, onError)) if (loading) await loading;
  }

  /** Finds the tools below a folder once, without taking its files for ones that the user asked about. */
  async survey(root: string): Promise<void> {
    await this.scanAtOnce(root, () => undefined);
    this.scans.delete(root);
  }

  forgetFolder(root: string): void {
    this.scans.delete(root);
    for (const file of this.index.files())
      if (isWithin(root, file)) this.index.setInterest(file, { scanned: false });
  }

  textOf(file: string): string {
    return this.texts.source(file)?.text ?? "";
  }

  structureOf(file: string, text?: string): Structure {
    const read = (): Structure =>
      this.index.languageOf(file).structureOf({ file, text: text ?? this.textOf(file) });
    return text === undefined ? remember(this.structures, file, read) : read();
  }

  addressOf({ file, start }: Location): string {
    return `${pathToFileURL(file).href}#L${lineNumberAt(this.textOf(file), start)}`;
  }

  contextOf(tool: Tool): CheckContext {
    return this.configs.of(fileOf(tool)).context;
  }

  tools(): Tool[] {
    return this.index.tools();
  }

  toolsIn(file: string): readonly Tool[] {
    return this.index.toolsIn(file);
  }

  toolsUsing(file: string): Tool[] {
    return [this.index.entry(file) ?? [], this.index.dependantsOf(file)]
      .flat()
      .flatMap(({ source }) => this.toolsIn(source.file).filter(({ references }) => references));
  }

  /** The findings of a file's tools that lie in other files. */
  findingsElsewhereFor(file: string): Finding[] {
    return this.findings.elsewhereFor(file);
  }

  findingsOf(tool: Tool): readonly Finding[] {
    return lintAmong(tool, this.toolsIn(fileOf(tool)), this.contextOf(tool));
  }

  afterEdits(tool: Tool, edits: readonly Edit[]): Tool | undefined {
    const { file, start } = tool.declaration.unit;
    const byFile = Map.groupBy(edits, (edit) => edit.file);
    const texts = new Map(
      [...byFile].map(([each, own]) => [each, applyEdits(this.textOf(each), own)]),
    );
    const growth = (byFile.get(file) ?? [])
      .filter((edit) => edit.end <= start)
      .reduce((sum, edit) => sum + edit.text.length - (edit.end - edit.start), 0);
    const siblings = (this.index.entry(file)?.reading.tools ?? []).filter(
      ({ declaration }) => declaration.unit === tool.declaration.unit,
    );
    return this.index.preview(file, texts, start + growth).tools[siblings.indexOf(tool)];
  }

  findingsIn(file: string): readonly Finding[] {
    // An editor asks for quick fixes straight after diagnostics, and again on each move of the cursor.
    if (this.last?.file !== file || this.last.version !== this.index.version) {
      const findings = this.findings.in(file, this.samplesIn(file));
      this.last = { file, version: this.index.version, findings };
    }
    return this.last.findings;
  }

  samplesIn(file: string): readonly Sample[] {
    const source = isSampleFile(file) ? this.index.entry(file)?.source : undefined;
    if (!source) return [];
    let kept = this.judged.get(file);
    if (kept?.version !== this.index.version) {
      const samples = judgeSamples(source, directoryFor(file, this));
      this.judged.set(file, (kept = { version: this.index.version, samples }));
    }
    return kept.samples;
  }

  samplesOf(tool: Tool): Sample[] {
    const files = new Set([...this.texts.openFiles(), ...ownSampleFiles(tool)]);
    return [...files].flatMap((file) =>
      this.samplesIn(file).filter(({ judgement }) => judgement?.tree.tool === tool),
    );
  }

  private changed(file: string, isOnDisk: boolean): string[] {
    this.judged.delete(file);
    this.structures.delete(file);
    this.last = undefined;
    if (isConfigFile(file)) this.configurationChanged();
    const affected = this.index.changed(file, isOnDisk);
    const scan = this.scanOver(file);
    if (!scan?.testModules.changed(file)) return affected;
    const modules = [...walkFolder(dirname(file), { skipsFolder: () => false })].filter((each) =>
      each.endsWith(".rs"),
    );
    for (const module of modules) this.consider(module, scan);
    return [...affected, ...modules];
  }

  private scanOver(file: string): Scan | undefined {
    return [...this.scans.values()].find(({ root }) => isWithin(root, file));
  }

  private consider(file: string, scan: Scan): boolean {
    const language = languageOf(file);
    const isSchemaFile =
      (language ?? JSON_LANGUAGE) === JSON_LANGUAGE && this.configs.of(file).isSchemaFile(file);
    const isWanted = isSampleFile(file) || isConfigFile(file) || (language && isSchemaFile);
    // A glob for a folder also matches its README.
    const mayHoldTools =
      language &&
      ((text: string) =>
        language.mayHoldTools(text) || this.index.wrappersIn(file, text).length > 0);
    const sieve = isSchemaFile ? startsAsJson : mayHoldTools;
    const loaded = sieve && this.texts.peek(file, isWanted ? undefined : sieve);
    const scanned = loaded !== undefined && scan.admits(file);
    if (scanned !== (this.index.interestIn(file)?.scanned ?? false))
      this.index.setInterest(file, { scanned });
    if (!scanned) return false;
    this.texts.keep(file, loaded);
    this.index.entry(file);
    return true;
  }
}

function startsAsJson(text: string): boolean {
  return /^[^\w\n]*(\{|\/[/*])/.test(text.trimStart());
}
