import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { ANY_CRATE, type Resolver } from "../languages/reading";
import { definedNames } from "../languages/rust/items";
import { withoutFinalTests } from "../languages/rust/test-code";
import { remember } from "../model/collections";
import type { SourceFile } from "../model/span";
import { pathDependencies } from "./path-dependencies";
import { isWithin, nearestWith } from "./paths";
import type { Texts } from "./texts";
import { walk } from "./walk";

/** What one reading asked for beyond its own file, whether or not it was found. */
export class Dependencies {
  readonly files = new Set<string>();
  readonly names = new Set<string>();
  /** Paths that lead outside the workspace. A link can change, so they are watched, but never read. */
  readonly refused = new Set<string>();
}

/** Answers the Rust reader's questions about other files. */
export class Crates {
  private readonly rootOf = new Map<string, string | undefined>();
  private readonly dependencies = new Map<string, Map<string, string>>();
  private readonly members = new Map<string, Set<string>>();
  private readonly names = new Map<string, ReadonlySet<string>>();

  constructor(
    private readonly texts: Texts,
    private readonly roots: () => readonly string[],
  ) {}

  resolver(asked: Dependencies): Resolver {
    const take = (file: string): SourceFile | undefined => {
      asked.files.add(file);
      return this.texts.source(file);
    };
    return {
      include: (from, path) => {
        const file = resolve(dirname(from), path);
        if (this.isInWorkspace(file, from)) return take(file);
        asked.refused.add(file);
        return undefined;
      },
      definers: (from, name, { crate, module }) => {
        asked.names.add(name);
        const endings =
          module === undefined ? [""] : [`${sep}${module}.rs`, `${sep}${module}${sep}mod.rs`];
        return this.cratesFor(from, crate)
          .flatMap((folder) => [...this.filesOf(folder)])
          .filter((file) => file !== from && endings.some((ending) => file.endsWith(ending)))
          .flatMap((file) => (this.namesIn(file).has(name) ? (take(file) ?? []) : []));
      },
    };
  }

  namesIn(file: string): ReadonlySet<string> {
    return remember(this.names, file, () =>
      definedNames(withoutFinalTests(this.texts.peek(file)?.text ?? "")),
    );
  }

  changed(file: string): void {
    this.names.delete(file);
    if (file.endsWith("Cargo.toml")) {
      for (const layout of [this.rootOf, this.dependencies, this.members]) layout.clear();
    }
    if (file.endsWith(".rs")) this.members.get(this.crateOf(file) ?? "")?.add(file);
  }

  /** A file outside every workspace folder can still include from its own crate. */
  private isInWorkspace(file: string, from: string): boolean {
    const roots = this.roots().some((root) => isWithin(root, from))
      ? this.roots()
      : [this.crateOf(from) ?? dirname(from)];
    const real = (path: string): string => (existsSync(path) ? realpathSync(path) : path);
    return roots.some((root) => isWithin(real(root), real(file)));
  }

  private crateOf(file: string): string | undefined {
    const folder = dirname(file);
    return remember(
      this.rootOf,
      folder,
      () =>
        nearestWith(folder, "Cargo.toml") ?? this.roots().find((root) => isWithin(root, folder)),
    );
  }

  private cratesFor(file: string, dependency: string | undefined): string[] {
    const own = this.crateOf(file);
    if (own === undefined || dependency === undefined) return own === undefined ? [] : [own];
    const all = remember(this.dependencies, own, () => pathDependencies(own));
    const folders =
      dependency === ANY_CRATE ? [...all.values()] : [all.get(dependency) ?? []].flat();
    return folders.filter((folder) => this.isInWorkspace(folder, file));
  }

  private filesOf(crate: string): ReadonlySet<string> {
    return remember(this.members, crate, () => {
      const skipsFolder = (folder: string, name: string): boolean =>
        name === "tests" || existsSync(join(folder, "Cargo.toml"));
      const open = this.texts.openFiles().filter((each) => this.crateOf(each) === crate);
      return new Set(
        [...walk(crate, { skipsFolder }), ...open].filter((each) => each.endsWith(".rs")),
      );
    });
  }
}
