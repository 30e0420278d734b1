import { PYTHON_FRAMEWORKS, SOME_SERVER, type PythonFramework } from "../../frameworks/python";
import { releaseAt, type Release } from "../../frameworks/releases";
import type { Scope } from "./scope";

/** The row of a table for the release that is being read with. Undefined if the project has none that is modelled. */
export function rowFor<R extends Release>(
  name: string,
  table: readonly R[],
  { evaluation }: Scope,
): R | undefined {
  const { release, isInDoubt } = releaseAt(
    evaluation.end,
    evaluation.facts.versions[name] ?? "*",
    table,
  );
  evaluation.isInDoubt ||= isInDoubt;
  return release;
}

/** The framework that a call belongs to. For a server that cannot be followed, that is the one that the project uses. */
export function frameworkOf(path: string, { evaluation }: Scope): PythonFramework | undefined {
  const own = PYTHON_FRAMEWORKS.find(
    ({ decorator, maker }) => decorator.test(path) || maker?.test(path),
  );
  if (!path.startsWith(SOME_SERVER)) return own;
  const { servers } = evaluation.facts;
  evaluation.isInDoubt ||= servers.length > 1;
  return PYTHON_FRAMEWORKS.find(
    (each) => each.package === servers.at(evaluation.end === "newest" ? 0 : -1),
  );
}
