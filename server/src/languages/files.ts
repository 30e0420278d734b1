import { dirname, join } from "node:path";
import { remember } from "../model/collections";
import { ancestorsOf } from "../model/paths";
import type { SourceFile } from "../model/span";

/** Finds files by what they seem to define or mention, without parsing them. */
export interface FileIndex {
  readonly takes: (file: string) => boolean;
  /** A folder with a file of this name is another package, and is left out. */
  readonly boundary?: string;
  readonly keysIn: (text: string) => Iterable<string>;
}

/** How a reader sees other files. Each read and each miss is recorded, so that a change makes its reading stale. */
export interface Files {
  /** The workspace folder that the reading belongs to. */
  readonly root: string;
  /** A file of the workspace. */
  read(path: string): SourceFile | undefined;
  /** A manifest or a lock file, which may lie outside it. */
  readManifest(path: string): SourceFile | undefined;
  /** What a folder of installed packages holds. */
  namesIn(folder: string): readonly string[];
  withKey(index: FileIndex, folder: string, key: string): readonly SourceFile[];
  /** What a parser makes of a file. It is kept until the text changes, and then handed to the parser. */
  parsed<T>(source: SourceFile, parse: (source: SourceFile, previous: T | undefined) => T): T;
}

/** The manifests of this name in a file's folder and above, nearest first. */
export function manifestsAbove(file: string, name: string, files: Files): SourceFile[] {
  return ancestorsOf(dirname(file)).flatMap(
    (folder) => files.readManifest(join(folder, name)) ?? [],
  );
}

/** The same files, some of them with other texts. */
export function withOverlay(files: Files, texts: ReadonlyMap<string, string>): Files {
  const overlaid = ({ file, text }: SourceFile): SourceFile => ({
    file,
    text: texts.get(file) ?? text,
  });
  const parses = new Map<unknown, Map<string, unknown>>();
  return {
    ...files,
    read(path) {
      const source = files.read(path);
      return source && overlaid(source);
    },
    withKey: (index, folder, key) => files.withKey(index, folder, key).map(overlaid),
    parsed: <T>(
      source: SourceFile,
      parse: (source: SourceFile, previous: T | undefined) => T,
    ): T =>
      texts.has(source.file)
        ? (remember(
            remember(parses, parse, () => new Map()),
            source.file,
            () => parse(source, undefined),
          ) as T)
        : files.parsed(source, parse),
  };
}

/** Makes an index for each key that is asked for, of the files that have all its texts. That is far cheaper than one of all keys. */
export function indexPerKey(
  sources: Omit<FileIndex, "keysIn">,
  textsOf: (key: string) => string | string[],
): (key: string) => FileIndex {
  const indexes = new Map<string, FileIndex>();
  return (key) =>
    remember(indexes, key, () => {
      const texts = [textsOf(key)].flat();
      return {
        ...sources,
        keysIn: (text) => (texts.every((each) => text.includes(each)) ? [key] : []),
      };
    });
}
