import { dirname, join } from "node:path";
import { parse } from "jsonc-parser";
import satisfies from "semver/functions/satisfies";
import validRange from "semver/ranges/valid";
import type * as Yaml from "yaml";
import { firstOf, remember } from "../../model/collections";
import type { Json } from "../../model/json";
import type { SourceFile } from "../../model/span";
import { manifestsAbove, type Files } from "../files";

export interface PackageJson {
  readonly name?: unknown;
  readonly version?: unknown;
  readonly workspaces?: unknown;
  readonly main?: unknown;
  readonly module?: unknown;
  readonly exports?: Json;
  readonly dependencies?: Record<string, unknown>;
  readonly peerDependencies?: Record<string, unknown>;
  readonly devDependencies?: Record<string, unknown>;
}

export function parsePackageJson({ text }: SourceFile): PackageJson {
  return (parse(text) as PackageJson | null | undefined) ?? {};
}

export interface Package {
  readonly folder: string;
  /** What it, or the workspace around it, needs at run time. */
  readonly dependencies: readonly string[];
  /** The range that the manifests give for a dependency of any kind. */
  rangeOf(name: string): string | undefined;
}

export function packageOf(file: string, files: Files): Package | undefined {
  const sources = manifestsAbove(file, "package.json", files);
  const manifests = sources.map((source) => files.parsed(source, parsePackageJson));
  if (!sources[0]) return undefined;
  return {
    folder: dirname(sources[0].file),
    dependencies: manifests.flatMap((each) =>
      Object.keys({ ...each.dependencies, ...each.peerDependencies }),
    ),
    rangeOf: (name) =>
      firstOf(manifests, (each) => {
        const range =
          each.dependencies?.[name] ??
          each.devDependencies?.[name] ??
          each.peerDependencies?.[name];
        return typeof range === "string" ? range : undefined;
      }),
  };
}

const LOCK_FILES = ["package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"];

/** The versions that a package may have for a file, as a range: the installed one, or the locked ones, or the manifest's. */
export function versionsOf(name: string, file: string, files: Files): string {
  const written = packageOf(file, files)?.rangeOf(name) ?? "*";
  const range = validRange(fromCatalog(written, name, file, files).replace(/^npm:.*@/, "")) ?? "*";
  const [installed] = manifestsAbove(file, join("node_modules", name, "package.json"), files);
  const version = installed && files.parsed(installed, parsePackageJson).version;
  if (typeof version === "string") return version;
  const [lock] = LOCK_FILES.flatMap((each) => manifestsAbove(file, each, files));
  const locked = lock
    ? files
        .parsed(
          lock,
          lockedVersions,
        )(name)
        .filter((each) => satisfies(each, range))
    : [];
  return locked.length > 0 ? locked.join(" || ") : range;
}

/** pnpm and Bun let a manifest say `catalog:` or `catalog:NAME` for a range that the workspace gives. */
function fromCatalog(written: string, name: string, file: string, files: Files): string {
  const catalog = /^catalog:(.*)/.exec(written)?.[1]?.trim();
  if (catalog === undefined) return written;
  const holders = [
    ...manifestsAbove(file, "pnpm-workspace.yaml", files).map((each) =>
      files.parsed(each, parseYaml),
    ),
    ...manifestsAbove(file, "package.json", files).flatMap((each) => {
      const manifest = files.parsed(each, parsePackageJson);
      return [manifest, manifest.workspaces];
    }),
  ] as (Catalogs | undefined)[];
  const range = firstOf(holders, (holder) => {
    const isDefault = catalog === "" || catalog === "default";
    return (
      isDefault ? (holder?.catalog ?? holder?.catalogs?.default) : holder?.catalogs?.[catalog]
    )?.[name];
  });
  return range ?? "*";
}

interface Catalogs {
  readonly catalog?: Record<string, string>;
  readonly catalogs?: Partial<Record<string, Record<string, string>>>;
}

function parseYaml({ text }: SourceFile): unknown {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- loaded on first need
  const { parseDocument } = require("yaml") as typeof Yaml;
  return parseDocument(text, { schema: "failsafe" }).toJS();
}

/** Each kind of lock file has a package's name just before its version. */
function lockedVersions({ text }: SourceFile): (name: string) => string[] {
  const found = new Map<string, string[]>();
  return (name) =>
    remember(found, name, () => {
      const spelt = name.replaceAll(".", "\\.");
      const entry = new RegExp(
        String.raw`(?:node_modules/${spelt}": \{\s*"version": "|^"?${spelt}@[^\n]*\n\s+version:? "?|^  ['/]?${spelt}@|\["${spelt}@)(\d+\.\d+\.\d+[\w.-]*)`,
        "gm",
      );
      return [...new Set(Array.from(text.matchAll(entry), ([, version = ""]) => version))];
    });
}
