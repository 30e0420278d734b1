import { basename, dirname, join } from "node:path";
import { firstOf, lowest, only, remember } from "../../model/collections";
import { LIMITS } from "../../model/limits";
import { ancestorsOf, isWithin } from "../../model/paths";
import type { SourceFile } from "../../model/span";
import type { FileIndex, Files } from "../files";
import { crateOf, type Crate } from "./cargo";
import { lexWithoutTests, type RustFile } from "./file";
import { IMPLS } from "./indexes";
import { Kind } from "./kind";

export interface Item {
  readonly file: RustFile;
  readonly keyword: number;
}

export function isTypeName(name: string | undefined): boolean {
  return /^[A-Z]/.test(name ?? "");
}

/** The items of a file that a path could name, going by its last two segments. */
export function itemsAt({ items, tokens }: RustFile, path: readonly string[]): number[] {
  const owner = path.at(-2);
  const found = items.called(path.at(-1) ?? "").filter((keyword) => {
    const impl = items.implOf(tokens.parent(keyword));
    return !tokens.is(keyword, "mod") && (isTypeName(owner) ? impl?.type === owner : !impl);
  });
  // A type's own member hides a trait's of the same name.
  return lowest(found, (keyword) =>
    Number(items.implOf(tokens.parent(keyword))?.trait !== undefined),
  );
}

/** A module is named by the folder that its children's files would be in. */
function moduleOf(file: string): string {
  return /^(mod|lib|main)\.rs$/.test(basename(file)) ? dirname(file) : file.slice(0, -".rs".length);
}

/** Follows paths through modules, `use` declarations and path dependencies. */
export class Modules {
  private readonly lexed = new Map<string, RustFile | undefined>();
  private readonly moduleFiles = new Map<string, RustFile[]>();
  private readonly crates = new Map<string, Crate | undefined>();

  constructor(
    home: RustFile,
    private readonly files: Files,
  ) {
    this.lexed.set(home.source.file, home);
  }

  file(path: string): RustFile | undefined {
    return remember(this.lexed, path, () => {
      const source = this.files.read(path);
      return source && this.files.parsed(source, lexWithoutTests);
    });
  }

  crateOf(file: string): Crate | undefined {
    return remember(this.crates, dirname(file), () => crateOf(file, this.files));
  }

  /** The files of a file's crate that have a key, and with `everywhere` those of its path dependencies. */
  withKey(index: FileIndex, from: string, key: string, everywhere = false): RustFile[] {
    const crate = this.crateOf(from);
    const others = everywhere
      ? [...(crate?.dependencies.values() ?? [])].flatMap(({ folder }) => folder ?? [])
      : [];
    const found = [...new Set([crate?.folder ?? this.files.root, ...others])].flatMap((folder) =>
      this.files.withKey(index, folder, key),
    );
    return this.lexedAll(from, found);
  }

  private lexedAll(first: string, others: readonly SourceFile[]): RustFile[] {
    return [...new Set([first, ...others.map(({ file }) => file)])].flatMap(
      (path) => this.file(path) ?? [],
    );
  }

  /** The item that a path names, where it is not in sight in its own file. */
  resolve(from: RustFile, path: readonly string[]): Item | undefined {
    const asker = moduleOf(from.source.file);
    const seen = new Set<string>();

    const inFile = (
      file: RustFile,
      module: string,
      names: readonly string[],
      followsGlobs = true,
    ): Item | undefined => {
      const [head = "", ...rest] = names;
      const visit = `${file.source.file} ${names.join()}`;
      if (seen.has(visit) || names.length > LIMITS.imports || seen.size > LIMITS.imports ** 2)
        return undefined;
      seen.add(visit);
      const { items, tokens, imports } = file;
      const isInline = items
        .called(head)
        .some((each) => tokens.is(each, "mod") && tokens.kind(each + 2) === Kind.OpenBrace);
      if (rest.length === 0 || isTypeName(head) || isInline) {
        const own = sharedItems(file, names).filter(
          (each) => items.isPublic(each) || isWithin(module, asker),
        );
        const keyword = only(
          lowest(own, (each) =>
            Number(!isInline && items.keywordOf(tokens.parent(each), "mod") !== undefined),
          ),
        );
        if (keyword !== undefined) return { file, keyword };
      }
      const imported = imports.named.get(head);
      if (imported && (imported[0] !== head || rest.length === 0))
        return inFile(file, module, [...imported, ...rest], followsGlobs);
      const inner =
        rest.length > 0 && !isTypeName(head)
          ? this.modulesNamed(head, module, file.source.file)
          : [];
      return (
        firstOf(inner, (each) => inModule(each, rest)) ??
        (isInline ? inFile(file, module, rest) : undefined) ??
        (!followsGlobs || /^(crate|super|self)$/.test(head)
          ? undefined
          : firstOf(
              imports.globs.filter(([first]) => first !== head),
              (glob) => inFile(file, module, [...glob, ...names], false),
            ))
      );
    };

    const inModule = (module: string, names: readonly string[]): Item | undefined => {
      const files = this.filesOf(module);
      const [head = "", ...rest] = names;
      const isInner = rest.length > 0 && !isTypeName(head);
      // A macro may declare the module.
      return (
        firstOf(files, (file) => inFile(file, module, names, !isInner)) ??
        (isInner ? inModule(join(module, head), rest) : undefined)
      );
    };

    return inFile(from, asker, path) ?? this.memberAnywhere(from, path);
  }

  private filesOf(module: string): RustFile[] {
    return remember(this.moduleFiles, module, () =>
      [
        `${module}.rs`,
        ...["mod.rs", "lib.rs", "main.rs"].map((name) => join(module, name)),
      ].flatMap((each) => this.file(each) ?? []),
    );
  }

  /** Where the first segment of a path may lead. */
  private modulesNamed(name: string, module: string, file: string): string[] {
    if (name === "self") return [module];
    if (name === "super") return [dirname(module)];
    const crate = this.crateOf(file);
    if (name === "crate") {
      const folders = ancestorsOf(dirname(file)).filter((folder) =>
        isWithin(crate?.folder ?? this.files.root, folder),
      );
      const hasRoot = (folder: string): boolean =>
        basename(folder) === "src" || this.file(join(folder, "main.rs")) !== undefined;
      return [folders.find(hasRoot) ?? dirname(file), module];
    }
    const dependency = crate?.dependencies.get(name);
    const isDeclared = this.file(file)?.items.called(name).length;
    if (dependency && !isDeclared)
      return dependency.folder === undefined ? [] : [join(dependency.folder, "src")];
    // The root of an example or a binary has its modules beside it.
    return isDeclared ? [join(module, name), join(dirname(file), name)] : [];
  }

  /** A type's members may be in any file of its crate. */
  private memberAnywhere(from: RustFile, path: readonly string[]): Item | undefined {
    const owner = path.at(-2) ?? "";
    if (!isTypeName(owner) || isTypeName(path.at(-3))) return undefined;
    const home =
      from.items.called(owner).length > 0 ? from : this.resolve(from, path.slice(0, -1))?.file;
    if (!home) return undefined;
    const folder = this.crateOf(home.source.file)?.folder ?? this.files.root;
    const others = this.files
      .withKey(IMPLS, folder, owner)
      .filter(({ text }) => text.includes(` ${path.at(-1) ?? ""}`));
    const candidates = this.lexedAll(home.source.file, others);
    return only(
      candidates.flatMap((file) => sharedItems(file, path).map((keyword) => ({ file, keyword }))),
    );
  }
}

function sharedItems(file: RustFile, path: readonly string[]): number[] {
  const { items } = file;
  return itemsAt(file, path).filter(
    (keyword) => !items.isTest(keyword) && items.enclosingFunction(keyword) === undefined,
  );
}
