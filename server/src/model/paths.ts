import { dirname, isAbsolute, relative, sep } from "node:path";

export function isWithin(folder: string, file: string): boolean {
  const path = relativePath(folder, file);
  return path !== ".." && !path.startsWith("../") && !isAbsolute(path);
}

/** With forward slashes, as globs and reports want it. */
export function relativePath(folder: string, file: string): string {
  const isBelow = file.startsWith(folder + sep);
  return (isBelow ? file.slice(folder.length + 1) : relative(folder, file)).replaceAll(sep, "/");
}

/** The folder itself, and then each one above it. */
export function ancestorsOf(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestorsOf(parent)];
}

/** How many folders lie between two files. */
export function distance(a: string, b: string): number {
  return relativePath(dirname(a), dirname(b)).split("/").filter(Boolean).length;
}
