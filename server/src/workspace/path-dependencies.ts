import { join, resolve } from "node:path";
import { load } from "./disk";
import { ancestorsOf } from "./paths";

const DEPENDENCY = /^([\w-]+)(?:\.workspace)?\s*=\s*(.*)/gm;

/** The folders of the crates that one depends on by path, under the names that its code uses. */
export function pathDependencies(crate: string): Map<string, string> {
  const [own = [], ...above] = ancestorsOf(crate).map((folder) =>
    Array.from(
      (load(join(folder, "Cargo.toml"))?.text ?? "").matchAll(DEPENDENCY),
      ([, name = "", rest = ""]) => {
        const path = /\bpath\s*=\s*"([^"]+)"/.exec(rest)?.[1];
        return { name, folder: path === undefined ? undefined : resolve(folder, path) };
      },
    ),
  );
  // `name.workspace = true` takes its path from a manifest further up.
  const declared = [...own, ...above.flat()].filter(({ name }) =>
    own.some((each) => each.name === name),
  );
  return new Map(
    declared.flatMap(({ name, folder }) =>
      folder === undefined ? [] : [[name.replaceAll("-", "_"), folder]],
    ),
  );
}
