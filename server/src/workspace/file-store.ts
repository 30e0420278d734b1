import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { FileIndex, Files } from "../languages/files";
import { PACKAGE_MANIFESTS } from "../languages/registry";
import { remember } from "../model/collections";
import { ancestorsOf, isWithin } from "../model/paths";
import type { SourceFile } from "../model/span";
import { IGNORES_CASE, namesIn, nearestWith, pathOnDisk, stampOf } from "./disk";
import { isInTests } from "./scan";
import type { Texts } from "./texts";
import { isNeverScanned, walkFolder } from "./walk";

/** What one reading asked for beyond its own file. */
export class Dependencies {
  /** The files that it may have taken text from. */
  readonly files = new Set<string>();
  /** Manifests, and paths that were missing or outside the workspace. */
  readonly watched = new Set<string>();
  readonly keys = new Map<FolderIndex, Set<string>>();
}

/** One `FileIndex` over one folder. */
class FolderIndex {
  readonly filesByKey = new Map<string, string[]>();
  private readonly keysByFile = new Map<string, ReadonlySet<string>>();

  constructor(
    private readonly index: FileIndex,
    private readonly folder: string,
    private readonly texts: Texts,
  ) {
    const skipsFolder = (path: string, name: string): boolean => this.isOutOfBounds(path, name);
    for (const file of walkFolder(folder, { skipsFolder })) if (index.takes(file)) this.add(file);
    for (const file of texts.openFiles()) this.update(file);
  }

  /** Gives the keys that the file now has. */
  update(file: string): ReadonlySet<string> | undefined {
    if (!this.index.takes(file) || !isWithin(this.folder, file)) return undefined;
    const between = ancestorsOf(dirname(file)).filter(({ length }) => length > this.folder.length);
    if (between.some((path) => this.isOutOfBounds(path, basename(path)))) return undefined;
    for (const key of this.keysByFile.get(file) ?? [])
      this.filesByKey.set(key, this.filesByKey.get(key)?.filter((other) => other !== file) ?? []);
    return this.add(file);
  }

  private add(file: string): ReadonlySet<string> {
    const keys = new Set(this.index.keysIn(this.texts.glance(file)));
    this.keysByFile.set(file, keys);
    for (const key of keys) remember(this.filesByKey, key, () => []).push(file);
    return keys;
  }

  private isOutOfBounds(path: string, name: string): boolean {
    const { boundary } = this.index;
    return (
      /^(\.|dist$)/.test(name) ||
      isNeverScanned(name) ||
      isInTests(`${name}/`) ||
      (boundary !== undefined && existsSync(join(path, boundary)))
    );
  }
}

/** A file or a folder that says what is installed. */
interface Manifest {
  readonly source: SourceFile | undefined;
  readonly stamp: string;
  readonly names?: readonly string[];
}

/** Gives readers their view of other files, and owns what is kept of them. It knows no language. */
export class FileStore {
  private readonly indexes = new Map<FileIndex, Map<string, FolderIndex>>();
  private readonly parses = new Map<unknown, Map<string, { text: string; result: unknown }>>();
  private readonly manifests = new Map<string, Manifest>();
  private readonly isReadable = new Map<string, boolean>();

  constructor(
    private readonly texts: Texts,
    private readonly roots: () => readonly string[],
  ) {}

  viewFrom(home: string, asked: Dependencies): Files {
    const inside = this.roots().find((root) => isWithin(root, home));
    // A file outside every workspace folder can still read from its own package.
    const root = inside ?? nearestWith(dirname(home), ...PACKAGE_MANIFESTS) ?? dirname(home);
    const roots = inside === undefined ? [root] : this.roots();
    const read = (written: string): SourceFile | undefined => {
      const path = IGNORES_CASE && existsSync(written) ? pathOnDisk(written) : written;
      const isReadable = remember(this.isReadable, `${root}\0${path}`, () =>
        this.liesIn(roots, path),
      );
      const source = isReadable ? this.texts.source(path) : undefined;
      if (path !== home) (source ? asked.files : asked.watched).add(path);
      return source;
    };
    return {
      root,
      read,
      readManifest: (path) => {
        asked.watched.add(path);
        return remember(this.manifests, path, () => {
          const stamp = stampOf(path);
          const text = this.texts.peek(path)?.text;
          return { source: text === undefined ? undefined : { file: path, text }, stamp };
        }).source;
      },
      namesIn: (folder) => {
        asked.watched.add(folder);
        const list = (): Manifest => ({
          source: undefined,
          stamp: stampOf(folder),
          names: namesIn(folder),
        });
        return remember(this.manifests, folder, list).names ?? [];
      },
      withKey: (index, folder, key) => {
        const within = roots.some((each) => isWithin(each, folder)) ? folder : root;
        const byFolder = remember(this.indexes, index, () => new Map());
        const built = remember(byFolder, within, () => new FolderIndex(index, within, this.texts));
        remember(asked.keys, built, () => new Set()).add(key);
        return (built.filesByKey.get(key) ?? []).toSorted().flatMap((path) => read(path) ?? []);
      },
      parsed: <T>(
        source: SourceFile,
        parse: (source: SourceFile, previous: T | undefined) => T,
      ): T => {
        const byFile = remember(this.parses, parse, () => new Map());
        const kept = byFile.get(source.file);
        if (kept?.text === source.text) return kept.result as T;
        byFile.delete(source.file);
        const result = parse(source, kept?.result as T | undefined);
        byFile.set(source.file, { text: source.text, result });
        return result;
      },
    };
  }

  changedManifests(): string[] {
    return [...this.manifests].flatMap(([file, kept]) =>
      stampOf(file) === kept.stamp ? [] : file,
    );
  }

  /** Gives a test of whether the change bears on a reading. */
  changed(file: string, isOnDisk: boolean): (asked: Dependencies) => boolean {
    this.manifests.delete(file);
    for (const [key, isReadable] of this.isReadable) {
      if ((isOnDisk || !isReadable) && key.endsWith(`\0${file}`)) this.isReadable.delete(key);
    }
    const indexes = [...this.indexes.values()].flatMap((byFolder) => [...byFolder.values()]);
    const keys = new Map(indexes.map((index) => [index, index.update(file)]));
    return (asked) =>
      asked.files.has(file) ||
      asked.watched.has(file) ||
      [...asked.keys].some(([index, wanted]) =>
        [...wanted].some((key) => keys.get(index)?.has(key)),
      );
  }

  /** Whether a file lies in a root, once symbolic links are resolved. */
  private liesIn(roots: readonly string[], path: string): boolean {
    if (this.texts.isOpen(path)) return roots.some((root) => isWithin(root, path));
    if (!existsSync(path) || !statSync(path).isFile()) return false;
    const real = realpathSync.native(path);
    return roots.some(
      (root) =>
        isWithin(root, real) || (existsSync(root) && isWithin(realpathSync.native(root), real)),
    );
  }
}
