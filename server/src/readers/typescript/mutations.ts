import { remember } from "../../model/collections";

const PATH = String.raw`([\w$]+)((?:!?\.[\w$]+|\[[^\]\n]*\])*)`;
const CHANGE = String.raw`(?:(?:\?\?|\|\|)?=(?![=>])|\.(?:push|unshift|splice|pop|shift)\()`;

/** Starts at the operator and looks back, because most of a file's names are not assigned to. */
const MUTATION = new RegExp(
  String.raw`${CHANGE}(?<=${PATH} ?${CHANGE})|(?:delete |Object\.assign\()${PATH}`,
  "g",
);

/** For each name, the paths below it that code assigns to, deletes or pushes onto. */
export function findMutations(text: string): Map<string, string[][]> {
  const mutations = new Map<string, string[][]>();
  for (const [match, assigned, below, named, under] of text.matchAll(MUTATION)) {
    const steps = below ?? under ?? "";
    // A bare `name =` is the declaration itself.
    if (steps === "" && match.endsWith("=")) continue;
    const literal = /^(?:!?\.[\w$]+|\[["'][^"']*["']\])*/.exec(steps)?.[0] ?? "";
    remember(mutations, assigned ?? named ?? "", () => []).push(
      literal.match(/[^!.[\]"']+/g) ?? [],
    );
  }
  return mutations;
}
