import intersects from "semver/ranges/intersects";

/** Some releases of a library that behave alike. */
export interface Release {
  readonly range: string;
}

/** Where a project may have several releases, it is read once with each end of them. */
export type End = "oldest" | "newest";

/**
 * The row of a table, which starts with the oldest, for one end of some versions. `isInDoubt` says
 * that the other end has another. A project that names no version has the newest.
 */
export function releaseAt<R extends Release>(
  end: End,
  versions: string,
  table: readonly R[],
): { release: R | undefined; isInDoubt: boolean } {
  const possible =
    versions === "*" ? table.slice(-1) : table.filter(({ range }) => intersects(versions, range));
  return {
    release: end === "oldest" ? possible[0] : possible.at(-1),
    isInDoubt: possible.length > 1,
  };
}
