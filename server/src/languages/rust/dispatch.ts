import { NAMES_A_TOOL } from "../flow/dispatch";
import { isDispatcher } from "../flow/entrance";
import type { RustFile } from "./file";
import { BRANCHES, CALLS } from "./indexes";
import { Kind } from "./kind";
import type { Item, Modules } from "./modules";
import type { Run } from "./tokens";

export interface Dispatcher extends Item {
  readonly branch: number;
}

/** The functions that branch on a tool's name, which is spelt as a string or as a constant. Its own file goes first. */
export function findDispatchers(spelling: string, from: string, modules: Modules): Dispatcher[] {
  const home = modules.file(from);
  const own = home ? dispatchersIn(home, spelling) : [];
  return own.length > 0
    ? own
    : modules.withKey(BRANCHES, from, spelling).flatMap((file) => dispatchersIn(file, spelling));
}

function dispatchersIn(file: RustFile, spelling: string): Dispatcher[] {
  const { items, tokens } = file;
  return file.tokensSpelt(spelling).flatMap((branch) => {
    const entry = tableEntryOf(branch, file);
    const keyword =
      entry || branchesOnName(branch, file) ? items.enclosingFunction(branch) : undefined;
    const isWanted =
      keyword !== undefined &&
      (entry !== undefined || isDispatcher(tokens.text(keyword + 1))) &&
      !items.isTest(branch);
    return isWanted ? { file, keyword, branch } : [];
  });
}

function branchesOnName(token: number, { tokens }: RustFile): boolean {
  const first = tokens.pathStart(token);
  const near = (from: number, to: number): boolean =>
    tokens.someWord({ from: Math.max(from, 0), to }, NAMES_A_TOOL);
  if (/^[!=]=$/.test(tokens.text(first - 1))) return near(first - 7, first);
  if (tokens.is(token + 1, "==")) return near(token + 1, token + 7);
  const pattern = tokens.is(first - 2, "Some") ? first - 1 : token;
  const arms = tokens.parent(pattern);
  const isArm = /^(=>|\||if)$/.test(tokens.text(tokens.after(pattern)));
  if (!isArm || tokens.kind(arms) !== Kind.OpenBrace) return false;
  let keyword = arms;
  while (keyword > tokens.parent(arms) && !tokens.is(keyword, "match"))
    keyword = tokens.before(keyword);
  return near(keyword, arms);
}

/** The function or closure that a table gives for a name: `("search", search)`. */
export function tableEntryOf(token: number, { tokens }: RustFile): Run | undefined {
  const opener = tokens.parent(token);
  const parts =
    opener === token - 1 && tokens.kind(opener) === Kind.OpenParen ? tokens.args(opener) : [];
  const isEntry =
    tokens.kind(opener - 1) !== Kind.Word ||
    /^(insert|register\w*|add\w*|on|route)$/.test(tokens.text(opener - 1));
  return isEntry && parts.length === 2 && tokens.kind(parts[1]?.from ?? 0) !== Kind.String
    ? parts[1]
    : undefined;
}

/** The function around each call of a name. */
export function findCallers(name: string, from: string, modules: Modules): Dispatcher[] {
  return modules.withKey(CALLS, from, name).flatMap((file) =>
    file.callsOf(name).flatMap((call) => {
      const keyword = file.items.isTest(call) ? undefined : file.items.enclosingFunction(call);
      return keyword === undefined ? [] : { file, keyword, branch: call };
    }),
  );
}
