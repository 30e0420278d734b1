import { basename, dirname, join } from "node:path";
import { firstOf } from "../../model/collections";
import { ancestorsOf, isWithin } from "../../model/paths";
import type { SourceFile } from "../../model/span";
import type { FileIndex, Files } from "../files";

export const MANIFESTS = ["pyproject.toml", "requirements.txt", "setup.py"];

export const TEST_FILES = /[\\/](test_[^\\/]*|[^\\/]*_test|conftest)\.py$/;

export const SOURCES: Omit<FileIndex, "keysIn"> = {
  takes: (file) => file.endsWith(".py") && !TEST_FILES.test(file),
  boundary: "pyproject.toml",
};

/** These are known by name. A project may well have a folder called `mcp` or `agents`, so only these very modules are. */
const KNOWN =
  /^(typing(_extensions)?|collections|enum|dataclasses|datetime|decimal|pathlib|uuid|functools|textwrap|inspect|json|logging|os|re|asyncio|annotated_types|pydantic|fastmcp|langchain(_core)?|langgraph|anthropic|claude_agent_sdk)(\.|$)|^mcp(\.types|\.server\.(fastmcp|mcpserver|lowlevel)\b.*)?$/;

/** The folder of the nearest manifest, or else the workspace's. */
export function packageFolderOf(file: string, files: Files): string {
  const folders = ancestorsOf(dirname(file)).filter((folder) => isWithin(files.root, folder));
  const hasManifest = (folder: string): boolean =>
    MANIFESTS.some((name) => files.readManifest(join(folder, name)));
  return folders.find(hasManifest) ?? files.root;
}

/** The file of the module at a path. */
export function moduleAt(path: string, files: Files): SourceFile | undefined {
  return files.read(`${path}.py`) ?? files.read(join(path, "__init__.py"));
}

/**
 * The path of the project's module or package that an import names. Which folders Python searches
 * is only known at run time, so each one above the importing file is tried, and its `src`.
 */
export function pathOfModule(module: string, from: string, files: Files): string | undefined {
  const dots = /^\.*/.exec(module)?.[0].length ?? 0;
  const segments = module.slice(dots).split(".");
  if (dots > 0) return join(from, ...Array<string>(dots).fill(".."), ...segments);
  if (KNOWN.test(module)) return undefined;
  const roots = ancestorsOf(dirname(from)).filter((folder) => isWithin(files.root, folder));
  return firstOf(roots, (folder) => {
    // Inside a package, a bare name is no neighbour.
    if (
      files.read(join(folder, "__init__.py")) &&
      basename(folder) !== "src" &&
      folder !== files.root
    )
      return undefined;
    const paths = [join(folder, ...segments), join(folder, "src", ...segments)];
    return paths.find((path) => {
      const file = moduleAt(path, files)?.file;
      // Only a package imports from itself.
      return file === undefined
        ? isNamespace(path, from)
        : file !== from || basename(from) === "__init__.py";
    });
  });
}

/** A folder with no `__init__.py` is a package too, which shows where the importing file lies in it. */
function isNamespace(path: string, from: string): boolean {
  return isWithin(path, from) && !/^(mcp|agents)$/.test(basename(path));
}
