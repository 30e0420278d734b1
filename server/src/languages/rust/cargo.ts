import { dirname, resolve } from "node:path";
import satisfies from "semver/functions/satisfies";
import validRange from "semver/ranges/valid";
import { parse, type TomlTable, type TomlValue } from "smol-toml";
import { remember } from "../../model/collections";
import type { SourceFile } from "../../model/span";
import type { Surroundings } from "../../model/tool";
import { manifestsAbove, type Files } from "../files";

export interface Crate {
  readonly folder: string;
  /** By the name that code uses. A binary's own library is among them. */
  readonly dependencies: ReadonlyMap<string, Dependency>;
  /** The packages that it, or its workspace, needs at run time. */
  readonly packages: readonly string[];
}

export interface Dependency {
  readonly package: string;
  readonly folder: string | undefined;
  readonly version: string | undefined;
}

function parseManifest({ text }: SourceFile): TomlTable {
  try {
    return parse(text);
  } catch {
    // Cargo reports a broken manifest. Until it is mended, the crate has no dependencies.
    return {};
  }
}

function table(value: TomlValue | undefined, ...keys: string[]): TomlTable {
  const own = typeof value === "object" ? (value as TomlTable) : {};
  const [key, ...rest] = keys;
  return key === undefined ? own : table(own[key], ...rest);
}

function text(value: TomlValue | undefined): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function crateOf(file: string, files: Files): Crate | undefined {
  const manifests = manifestsAbove(file, "Cargo.toml", files).map((source) => ({
    folder: dirname(source.file),
    toml: files.parsed(source, parseManifest),
  }));
  const [own] = manifests;
  if (!own) return undefined;
  const workspace = manifests.find(({ toml }) => toml.workspace);
  const byWorkspace = remember(crates, own.toml, () => new WeakMap());
  return remember(byWorkspace, (workspace ?? own).toml, () => crateIn(own, workspace));
}

interface Manifest {
  readonly folder: string;
  readonly toml: TomlTable;
}

/** By its own manifest, and then its workspace's. */
const crates = new WeakMap<TomlTable, WeakMap<TomlTable, Crate>>();

function crateIn(own: Manifest, workspace: Manifest | undefined): Crate {
  const shared = table(workspace?.toml, "workspace", "dependencies");
  const scopes = [own.toml, ...Object.values(table(own.toml, "target"))];
  const section = (name: string): [string, Dependency][] =>
    scopes
      .flatMap((scope) => Object.entries(table(scope, name)))
      .map(([key, written]) => {
        const isInherited = table(written).workspace === true;
        const entry = isInherited ? shared[key] : written;
        const path = text(table(entry).path);
        const base = (isInherited ? workspace : own)?.folder ?? "";
        const dependency = {
          package: text(table(entry).package) ?? key,
          folder: path === undefined ? undefined : resolve(base, path),
          version: text(entry) ?? text(table(entry).version),
        };
        return [key, dependency];
      });
  const name = text(table(own.toml, "lib").name) ?? text(table(own.toml, "package").name) ?? "";
  const atRunTime = section("dependencies");
  const itself: Dependency = { package: name, folder: own.folder, version: undefined };
  const all = [[name, itself] as const, ...section("dev-dependencies"), ...atRunTime];
  return {
    folder: own.folder,
    dependencies: new Map(all.map(([key, dependency]) => [key.replaceAll("-", "_"), dependency])),
    packages: [...atRunTime.map(([, dependency]) => dependency.package), ...Object.keys(shared)],
  };
}

export function runTimeSectionOf(manifest: string): TomlTable {
  return table(parseManifest({ file: "", text: manifest }), "dependencies");
}

/** The versions that each may have, as ranges. */
export type CrateVersions = Readonly<Record<"rmcp" | "schemars" | "rig" | "mcpSdk", string>>;

/** What a crate says about its tools. */
export interface CrateFacts {
  readonly surroundings: Surroundings;
  readonly usesRig: boolean;
  /** The file changes its tools' schemas in bulk, so more may be published than is written. */
  readonly rewritesSchemas: boolean;
  readonly usesRmcp: boolean;
  readonly versions: CrateVersions;
}

/** The locked versions that the manifest allows, or else the manifest's range. */
export function versionsOf(crate: Crate | undefined, file: string, files: Files): CrateVersions {
  const rangeOf = (name: RegExp): string => {
    const own = [...(crate?.dependencies.values() ?? [])].find((each) => name.test(each.package));
    if (!own) return "*";
    // Cargo reads a bare version as npm reads one with a caret.
    const range = validRange(own.version?.replaceAll(",", " ").replace(/^(?=\d)/, "^")) ?? "*";
    const [lock] = manifestsAbove(file, "Cargo.lock", files);
    const locked = lock ? files.parsed(lock, lockedVersions).get(own.package) : undefined;
    const allowed =
      locked?.map(([, , version = ""]) => version).filter((each) => satisfies(each, range)) ?? [];
    return allowed.length > 0 ? allowed.join(" || ") : range;
  };
  return {
    rmcp: rangeOf(/^rmcp$/),
    schemars: rangeOf(/^schemars$/),
    rig: rangeOf(/^rig(-core)?$/),
    mcpSdk: rangeOf(/^rust-mcp-sdk$/),
  };
}

function lockedVersions({ text: lock }: SourceFile): Map<string | undefined, RegExpExecArray[]> {
  return Map.groupBy(
    [
      ...lock.matchAll(
        /^name = "(rmcp|schemars|rig|rig-core|rust-mcp-sdk)"\r?\nversion = "(.*)"/gm,
      ),
    ],
    ([, name]) => name,
  );
}
