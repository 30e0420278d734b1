import { dirname, join } from "node:path";
import { firstOf } from "../../model/collections";
import { ancestorsOf } from "../../model/paths";
import type { SourceFile } from "../../model/span";
import { manifestsAbove, type Files } from "../files";

/** By package, each as a range in npm's notation. */
type Versions = ReadonlyMap<string, string>;

function normalName(name: string): string {
  return name.toLowerCase().replace(/[_.]/g, "-");
}

/** Without what marks a pre-release. */
function release(version: string): string {
  const [major = "0", minor = "0", patch = "0"] =
    /^\d+(\.\d+)*/.exec(version)?.[0].split(".") ?? [];
  return [major, minor, patch].map(Number).join(".");
}

function locked({ text }: SourceFile): Versions {
  const entries = text.matchAll(/^name = "([\w.-]+)"\r?\nversion = "(\d[^"]*)"/gm);
  return new Map(
    Array.from(entries, ([, name = "", version = ""]) => [normalName(name), release(version)]),
  );
}

/** A requirement on a line or in a string of its own, or an entry of Poetry's table. */
const REQUIREMENT =
  /(?:^[ \t]*|["'])([A-Za-z][\w.-]*)(?:\[[\w, -]*\])?(?:\s*=\s*(?:\{.*?version\s*=\s*)?"(?=[\d^~<>=])|\s*\(?(?=[<>~!=]=|[<>]))([\d\w^~<>=!*., ]+)/gm;

export function declared({ text }: SourceFile): Versions {
  const entries = Array.from(
    text.matchAll(REQUIREMENT),
    ([, name = "", bounds = ""]) =>
      [normalName(name), bounds.split(",").map(rangeOf).join(" ")] as const,
  );
  return new Map(entries.reverse());
}

function rangeOf(bound: string): string {
  const [, operator = "", version = ""] = /^\s*([\^~<>=!]*)\s*(\S*)/.exec(bound) ?? [];
  if (operator === "!=" || !/^\d/.test(version)) return "";
  if (version.endsWith(".*")) return /^[\d.]+/.exec(version)?.[0].slice(0, -1) ?? "";
  if (operator === "~=")
    return `>=${release(version)} ${release(version)
      .split(".")
      .slice(0, Math.max(1, version.split(".").length - 1))
      .join(".")}.x`;
  return (/^([<>]=?|[\^~])$/.test(operator) ? operator : "") + release(version);
}

function installedAbove(file: string, files: Files): Versions {
  const folders = ancestorsOf(dirname(file)).flatMap((folder) =>
    [".venv", "venv"].map((name) => join(folder, name)),
  );
  const environment = folders.find((folder) => files.readManifest(join(folder, "pyvenv.cfg")));
  if (environment === undefined) return new Map();
  const libraries = files.namesIn(join(environment, "lib")).map((name) => join("lib", name));
  const names = ["Lib", ...libraries].flatMap((folder) =>
    files.namesIn(join(environment, folder, "site-packages")),
  );
  return new Map(
    names.flatMap((each) => {
      const [, name, version] = /^([\w.]+)-(\d.*)\.dist-info$/.exec(each) ?? [];
      return name && version ? [[normalName(name), release(version)] as const] : [];
    }),
  );
}

/** The versions that a file's project may have of each package: what is installed, or else locked, or else declared. */
export function versionsAround(file: string, files: Files): (name: string) => string {
  const read = (names: readonly string[], parse: (source: SourceFile) => Versions): Versions[] =>
    names
      .flatMap((name) => manifestsAbove(file, name, files))
      .sort((a, b) => dirname(b.file).length - dirname(a.file).length)
      .map((source) => files.parsed(source, parse));
  const sources = [
    installedAbove(file, files),
    ...read(["uv.lock", "poetry.lock", "pdm.lock", "pylock.toml"], locked),
    ...read(["requirements.txt", "pyproject.toml"], declared),
  ];
  return (name) => firstOf(sources, (versions) => versions.get(name))?.trim() || "*";
}
