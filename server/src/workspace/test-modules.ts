import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { TEST_ATTRIBUTE } from "../languages/rust/test-code";
import { remember } from "../model/collections";
import type { Texts } from "./texts";
import { walkFolder } from "./walk";

const DECLARATION = new RegExp(String.raw`(${TEST_ATTRIBUTE.source}[^;{]*)?\bmod (\w+);`, "g");

/** Finds the Rust files that are declared as `#[cfg(test)] mod name;`, or lie inside such a module. */
export class TestModules {
  private readonly declared = new Map<string, ReadonlyMap<string, boolean>>();
  private readonly movers = new Map<string, string[]>();

  constructor(private readonly texts: Texts) {}

  /** Forgets a file that has changed. Gives whether other files' place in or out of the tests may have changed with it. */
  changed(file: string): boolean {
    if (!file.endsWith(".rs")) return false;
    this.movers.delete(dirname(file));
    const before = this.declared.get(file);
    this.declared.delete(file);
    return before !== undefined && !isDeepStrictEqual(before, this.declaredIn(file));
  }

  has(file: string): boolean {
    if (!file.endsWith(".rs") || /[\\/](lib|main)\.rs$/.test(file)) return false;
    const module = basename(file) === "mod.rs" ? dirname(file) : file.slice(0, -".rs".length);
    const [folder, name] = [dirname(module), basename(module)];
    const usual = [
      `${folder}.rs`,
      ...["mod.rs", "lib.rs", "main.rs"].map((each) => join(folder, each)),
    ];
    const parent = usual.find((each) => this.declaredIn(each).has(name));
    if (parent !== undefined) return this.declaredIn(parent).get(name) === true || this.has(parent);
    return this.moversIn(folder).some((each) => this.declaredIn(each).get(name));
  }

  /** For each module that a file declares, whether it is for tests. */
  private declaredIn(file: string): ReadonlyMap<string, boolean> {
    return remember(this.declared, file, () => {
      const matches = this.texts.glance(file).matchAll(DECLARATION);
      return new Map(
        Array.from(matches, ([, attribute, name = ""]) => [
          /\bpath = "(\w+)\.rs"/.exec(attribute ?? "")?.[1] ?? name,
          attribute !== undefined,
        ]),
      );
    });
  }

  /** With `#[path]`, any file of a folder can declare its neighbour. */
  private moversIn(folder: string): string[] {
    return remember(this.movers, folder, () =>
      [...walkFolder(folder, { skipsFolder: () => true })].filter(
        (file) => file.endsWith(".rs") && this.texts.glance(file).includes("#[path = "),
      ),
    );
  }
}
