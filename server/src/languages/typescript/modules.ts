import { basename, dirname, join, resolve } from "node:path";
import type * as TS from "typescript";
import { KNOWN_PACKAGES } from "../../frameworks/typescript";
import { firstOf, only, remember } from "../../model/collections";
import { isJsonObject, type Json } from "../../model/json";
import { ancestorsOf, isWithin } from "../../model/paths";
import type { SourceFile } from "../../model/span";
import { manifestsAbove, type FileIndex, type Files } from "../files";
import { ts } from "./compiler";
import { packageOf, parsePackageJson } from "./packages";
import { parseFile, type ParsedFile } from "./parse";

/** Where an import leads: to a file of the workspace, or to a package. */
export type Module = { readonly source: SourceFile } | { readonly specifier: string };

const PACKAGES: FileIndex = {
  takes: (file) => basename(file) === "package.json",
  keysIn: (text) =>
    [parsePackageJson({ file: "", text }).name].filter((name) => typeof name === "string"),
};

/** Finds and parses the files that one reading imports. */
export class Imports {
  private readonly parsed = new Map<string, ParsedFile | undefined>();
  private readonly modules = new Map<string, Module | undefined>();
  private readonly options = new Map<string, TS.CompilerOptions>();
  private readonly host: TS.ModuleResolutionHost & TS.ParseConfigHost;

  constructor(
    home: ParsedFile,
    readonly files: Files,
  ) {
    this.parsed.set(home.file, home);
    const textOf = (path: string): string | undefined =>
      // A declaration file holds no values, and would hide the JavaScript beside it.
      /node_modules|\.d\.[cm]?ts$/.test(path) ? undefined : files.read(resolve(path))?.text;
    this.host = {
      fileExists: (path) => textOf(path) !== undefined,
      readFile: textOf,
      readDirectory: () => [],
      useCaseSensitiveFileNames: true,
    };
  }

  file(path: string): ParsedFile | undefined {
    return remember(this.parsed, path, () => {
      const source = this.files.read(path);
      return source && this.files.parsed(source, parseFile);
    });
  }

  /** Undefined for a path that leads nowhere. */
  resolve(specifier: string, from: string): Module | undefined {
    return remember(this.modules, `${dirname(from)} ${specifier}`, () => {
      const isPath = /^[.#~]|^@\//.test(specifier);
      const source = KNOWN_PACKAGES.test(specifier)
        ? undefined
        : (this.sourceOf(specifier, from) ??
          (isPath ? undefined : this.inWorkspace(specifier, from)));
      if (source) return { source };
      return isPath ? undefined : { specifier };
    });
  }

  /** The files of a file's package that have a key. */
  withKey(index: FileIndex, from: string, key: string): ParsedFile[] {
    const folder = packageOf(from, this.files)?.folder ?? this.files.root;
    return this.files.withKey(index, folder, key).flatMap(({ file }) => this.file(file) ?? []);
  }

  private sourceOf(specifier: string, from: string): SourceFile | undefined {
    const options = specifier.startsWith(".")
      ? {}
      : remember(this.options, dirname(from), () => this.optionsFor(from));
    const lenient = {
      ...options,
      allowJs: true,
      resolveJsonModule: true,
      module: ts.ModuleKind.Preserve,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
    };
    const path = ts.resolveModuleName(specifier, from, lenient, this.host).resolvedModule
      ?.resolvedFileName;
    return path === undefined ? undefined : this.files.read(resolve(path));
  }

  private optionsFor(from: string): TS.CompilerOptions {
    const folders = ancestorsOf(dirname(from)).filter((folder) =>
      isWithin(this.files.root, folder),
    );
    const config = firstOf(
      folders,
      (folder) =>
        this.files.read(join(folder, "tsconfig.json")) ??
        this.files.read(join(folder, "jsconfig.json")),
    );
    if (!config) return {};
    const json: unknown = ts.parseConfigFileTextToJson(config.file, config.text).config;
    return ts.parseJsonConfigFileContent(
      json ?? {},
      this.host,
      dirname(config.file),
      undefined,
      config.file,
    ).options;
  }

  /** A package of the same workspace is read from its source, since its build may be stale or missing. */
  private inWorkspace(specifier: string, from: string): SourceFile | undefined {
    const [, name = "", subpath = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)/.exec(specifier) ?? [];
    const above = manifestsAbove(from, "package.json", this.files);
    const isNested =
      above.length > 1 ||
      above.some((each) => this.files.parsed(each, parsePackageJson).workspaces);
    const isLinked = /^(workspace|file|link):|^\*$/.test(
      packageOf(from, this.files)?.rangeOf(name) ?? "",
    );
    const manifest =
      isNested || isLinked ? only(this.files.withKey(PACKAGES, this.files.root, name)) : undefined;
    if (!manifest) return undefined;
    const { exports, module, main } = this.files.parsed(manifest, parsePackageJson);
    const entries = [
      ...exportTargets(exports, `.${subpath}`),
      ...(subpath === "" ? [module, main] : []),
    ].filter((each) => typeof each === "string");
    const sources = entries.map((entry) =>
      entry
        .replace(/^(\.\/)?(dist|build|lib|out)\/((esm|cjs|src)\/)?/, "src/")
        .replace(/(\.d)?\.[cm]?[jt]s$/, ""),
    );
    return firstOf([...sources, `src${subpath}`, ...entries, `.${subpath}`], (path) =>
      this.sourceOf(`./${path}`, manifest.file),
    );
  }
}

/** Every path that `exports` gives for a subpath, under any condition. */
function exportTargets(
  exports: Json | undefined,
  subpath: string,
  isMatched = subpath === ".",
): string[] {
  if (typeof exports === "string") return isMatched ? [exports] : [];
  return Object.entries(isJsonObject(exports) ? exports : {}).flatMap(([key, inner]) => {
    if (!key.startsWith(".")) return exportTargets(inner, subpath, isMatched);
    const [before = "", after] = key.split("*");
    if (after === undefined) return key === subpath ? exportTargets(inner, subpath, true) : [];
    const star = subpath.slice(before.length, subpath.length - after.length);
    return before + star + after === subpath
      ? exportTargets(inner, subpath, true).map((path) => path.replace("*", star))
      : [];
  });
}
