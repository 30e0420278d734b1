import { dirname, join } from "node:path";
import { parse } from "jsonc-parser";
import satisfies from "semver/functions/satisfies";
import validRange from "semver/ranges/valid";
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
  const range = validRange(written.replace(/^npm:.*@/, "")) ?? "*";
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
