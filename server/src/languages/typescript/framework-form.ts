import { FRAMEWORKS } from "../../frameworks/typescript";
import { only } from "../../model/collections";
import type { FormUse } from "./declared-tool";
import { GLOBALS } from "./definitions";
import type { ProjectFacts } from "./project-facts";
import { spanAt, type Meaning, type Scope } from "./scope";
import { argumentsOfCall, calleeOf, receiverOf, type Call } from "./syntax";

/** The framework that a call belongs to: by what it resolves to, or for an unknown receiver by what the project has. */
export function formUseOf(
  call: Call,
  known: Meaning | undefined,
  facts: ProjectFacts,
  scope: Scope,
): FormUse | undefined {
  const at = spanAt(scope, calleeOf(call) ?? call);
  const uses = (
    frameworks: ProjectFacts["frameworks"],
    fits: (call: string) => boolean,
  ): FormUse[] =>
    frameworks.flatMap(([framework, versions]) =>
      framework.forms
        .filter((form) => fits(form.call))
        .map((form) => ({ framework, form, versions, at })),
    );
  const isUnresolved = !known || (known.kind === "package" && known.specifier === GLOBALS);
  if (known?.kind === "package" && !isUnresolved) {
    const path = known.path.filter((step) => step !== "new").join(".");
    return uses(
      FRAMEWORKS.filter(({ from }) => from.test(known.specifier)).map((each) => [
        each,
        known.versions,
      ]),
      (name) => name === path,
    )[0];
  }
  if (!isUnresolved || !receiverOf(call)) return undefined;
  const guess = only(
    uses(facts.frameworks, (name) => name.endsWith(`.${calleeOf(call)?.text ?? ""}`)),
  );
  const fits = guess && argumentsOfCall(call).length > Number(guess.form.isNamedFirst ?? false);
  return fits ? { ...guess, isGuess: true } : undefined;
}
