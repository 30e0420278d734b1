import type { Config } from "../config/definition";
import type { Cursor, Project } from "../features/project";
import { languageOf, MAY_HOLD_TOOLS, type Language } from "../languages/languages";
import type { Finding } from "../model/finding";
import { spanOf, touches } from "../model/span";
import type { Tool } from "../model/tool";
import { isSampleFile } from "../samples/calls";
import { judgeSamples, type Sample } from "../samples/judge";
import type { Host } from "../schema/outline";
import { Configs, isConfigFile } from "./configs";
import { Crates } from "./crates";
import type { Loaded } from "./disk";
import { Findings } from "./findings";
import type { Parts } from "./parts";
import { isWithin } from "./paths";
import { directoryFor, fileOf } from "./sample-directory";
import { ownSampleFiles } from "./sample-files";
import { Scan } from "./scan";
import { Texts } from "./texts";
import { ToolIndex } from "./tool-index";

/** The engine, as the editor and the command line both see it. Paths are absolute. */
export class Workspace implements Project {
  roots: readonly string[] = [];
  readonly texts = new Texts();
  readonly configs: Configs;
  readonly index: ToolIndex;
  private readonly findings: Findings;
  private readonly scans = new Map<string, Scan>();
  private readonly judged = new Map<string, { version: number; samples: Sample[] }>();

  private last: { file: string; version: number; findings: readonly Finding[] } | undefined;

  constructor(parts: Parts, overrides: Partial<Config> = {}) {
    const roots = (): readonly string[] => this.roots;
    this.configs = new Configs(this.texts, parts, roots, overrides);
    this.index = new ToolIndex(this.texts, this.configs, new Crates(this.texts, roots), parts);
    this.findings = new Findings(this.index, this.configs, this.texts);
  }

  /** Each of these three gives the other files whose tools the change bears on. */
  open(file: string, text: string, language: Language = "json"): string[] {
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
    const scan = [...this.scans.values()].find(({ root }) => isWithin(root, file));
    if (scan) this.consider(file, scan);
    return this.changed(file);
  }

  /** Stands in for the disk's text until the file is closed. */
  setText(file: string, loaded: Loaded): string[] {
    this.texts.setBuffer(file, loaded);
    return this.changed(file);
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

  /** Finds the tools below a folder. It yields after each file, so that a caller can pause or stop. */
  *scan(root: string, onError: (folder: string, error: Error) => void): Generator<string> {
    const scan = new Scan(root, this.configs, this.texts);
    this.scans.set(root, scan);
    const gone = new Set(this.index.files().filter((file) => isWithin(root, file)));
    for (const file of scan.candidates(onError)) {
      this.consider(file, scan);
      gone.delete(file);
      yield file;
    }
    for (const file of gone) this.consider(file, scan);
  }

  forgetFolder(root: string): void {
    this.scans.delete(root);
    for (const file of this.index.files())
      if (isWithin(root, file)) this.index.setInterest(file, { scanned: false });
  }

  textOf(file: string): string {
    return this.texts.source(file)?.text ?? "";
  }

  hostOf(tool: Tool): Host {
    return this.configs.of(fileOf(tool)).host;
  }

  tools(): Tool[] {
    return this.index.all().flatMap(({ reading }) => reading.tools);
  }

  toolsIn(file: string): readonly Tool[] {
    return this.index.entry(file)?.reading.tools ?? [];
  }

  toolsBorrowing({ file, offset }: Cursor): Tool[] {
    return [this.index.entry(file) ?? [], this.index.dependantsOf(file)]
      .flat()
      .flatMap(({ reading }) =>
        [...(reading.units?.byStart.values() ?? [])].flatMap(({ tool, lookups }) =>
          tool && lookups.some(({ answer }) => answer && touches(spanOf(answer.unit), file, offset))
            ? [tool]
            : [],
        ),
      );
  }

  findingsOf(tool: Tool): readonly Finding[] {
    return this.findings.ofTool(tool, this.hostOf(tool));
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
      const samples = judgeSamples(source, directoryFor(file, this.index, this.configs));
      this.judged.set(file, (kept = { version: this.index.version, samples }));
    }
    return kept.samples;
  }

  samplesOf(tool: Tool): Sample[] {
    const files = new Set([...this.texts.openFiles(), ...ownSampleFiles(tool)]);
    return [...files].flatMap((file) =>
      this.samplesIn(file).filter(({ judgement }) => judgement?.outline.tool === tool),
    );
  }

  private changed(file: string): string[] {
    this.judged.delete(file);
    this.last = undefined;
    if (isConfigFile(file)) this.configurationChanged();
    return this.index.changed(file);
  }

  private consider(file: string, scan: Scan): void {
    const language = languageOf(file);
    const isWanted =
      isSampleFile(file) ||
      isConfigFile(file) ||
      (language === "json" && this.configs.of(file).isSchemaFile(file));
    const loaded =
      language && this.texts.peek(file, isWanted ? undefined : MAY_HOLD_TOOLS[language]);
    const scanned = loaded !== undefined && scan.admits(file);
    if (scanned !== (this.index.interestIn(file)?.scanned ?? false))
      this.index.setInterest(file, { scanned });
    if (!scanned) return;
    this.texts.keep(file, loaded);
    this.index.entry(file);
  }
}
