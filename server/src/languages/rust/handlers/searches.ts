import type { RustFile } from "../file";
import { BRANCHES, calling, callingMethods } from "../indexes";
import { Kind } from "../kind";
import type { Item, Modules } from "../modules";
import type { Run } from "../tokens";

export interface Dispatcher extends Item {
  readonly branch: number;
}

/** The functions that branch on a tool's name, which is spelt as a string or as a constant. Its own file goes first. */
export function findDispatchers(spelling: string, from: string, modules: Modules): Dispatcher[] {
  const home = modules.file(from);
  const own = home ? dispatchersIn(home, spelling) : [];
  return own.some(({ branch, file }) => isCompared(branch, file))
    ? own
    : modules.withKey(BRANCHES, from, spelling).flatMap((file) => dispatchersIn(file, spelling));
}

function dispatchersIn(file: RustFile, spelling: string): Dispatcher[] {
  const { items } = file;
  return file.tokensSpelt(spelling).flatMap((branch) => {
    const isWanted =
      tableEntryOf(branch, file) ?? (isCompared(branch, file) || isNameOfImpl(branch, file));
    const keyword = isWanted && !items.isTest(branch) ? items.enclosingFunction(branch) : undefined;
    return keyword === undefined ? [] : { file, keyword, branch };
  });
}

function isCompared(token: number, { tokens }: RustFile): boolean {
  const first = tokens.pathStart(token);
  const whole = tokens.is(first - 2, "Some") ? first - 1 : token;
  const before = whole === token ? first - 1 : first - 3;
  return (
    /^[!=]=$/.test(tokens.text(before)) ||
    /^(==|!=|=>|\||if)$/.test(tokens.text(tokens.after(whole)))
  );
}

/** `fn name(&self) -> &str { "search" }` */
export function isNameOfImpl(token: number, { tokens, items }: RustFile): boolean {
  const fn = tokens.parent(token) === token - 1 ? items.keywordOf(token - 1, "fn") : undefined;
  return fn !== undefined && tokens.is(fn + 1, "name") && tokens.closes(token + 1);
}

/** The function or closure that a table gives for a name: `("search", search)`. */
export function tableEntryOf(token: number, { tokens }: RustFile): Run | undefined {
  const opener = tokens.parent(token);
  const parts =
    opener === token - 1 && tokens.kind(opener) === Kind.OpenParen ? tokens.args(opener) : [];
  const isEntry = tokens.kind(opener - 1) !== Kind.Word || tokens.isMethod(opener - 1);
  return isEntry && parts.length === 2 && tokens.kind(parts[1]?.from ?? 0) !== Kind.String
    ? parts[1]
    : undefined;
}

/** The function around each call of a name. */
export function findCallers(name: string, from: string, modules: Modules): Dispatcher[] {
  return modules.withKey(calling(name), from, name).flatMap((file) => callersIn(file, name));
}

function callersIn(file: RustFile, name: string): Dispatcher[] {
  return file.callsOf(name).flatMap((call) => {
    const keyword = file.items.isTest(call) ? undefined : file.items.enclosingFunction(call);
    return keyword === undefined ? [] : { file, keyword, branch: call };
  });
}

/** The function around each call of a handler, in the files that also ask a tool for its schema. */
export function findRegistries(
  handler: string,
  schema: string,
  from: string,
  modules: Modules,
): Dispatcher[] {
  const index = callingMethods(`${handler} ${schema}`);
  return modules
    .withKey(index, from, `${handler} ${schema}`)
    .flatMap((file) => (file.callsOf(schema).length > 0 ? callersIn(file, handler) : []));
}

/** The functions in a type's own `impl`s, in its file. */
export function methodsOf(type: string, { tokens, items }: RustFile): number[] {
  return tokens
    .matching(new RegExp(`\\bimpl\\s+${type}\\s*\\{`, "g"))
    .flatMap((keyword) =>
      [...items.members(keyword + 2).values()].filter((member) => tokens.is(member, "fn")),
    );
}
