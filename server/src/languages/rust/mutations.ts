import { pointerSegments } from "../../model/pointer";
import { objectValue, stringOf, unknownValue, type Value } from "../../model/value";
import { opened, updated, type Update } from "../mutation";
import { evaluate } from "./evaluate";
import { Kind } from "./kind";
import { compactText, runAt, tokenAt, type Scope } from "./scope";
import type { Run } from "./tokens";

const PASSING = /^(as_object_mut|as_array_mut|unwrap|expect|and_then|as_mut)$/;
const READ_ONLY =
  /^(clone|get|len|iter|keys|values|pointer|to_\w+|is_\w+|contains\w*|as_[a-z\d]+)$/;
const ADDING = /^(insert|push|extend|entry|append)$/;
const REMOVING = /^(remove\w*|retain|clear|take|pop|truncate|drain|(swap|shift)_remove)$/;

/**
 * A `let mut` binding's value at its use. Whatever the code in between may have changed becomes
 * unknown, and whatever it may have added to becomes open.
 */
export function afterMutations(initial: Value, keyword: number, use: number, scope: Scope): Value {
  const { tokens } = scope;
  const name = tokens.text(keyword + 2);
  let value = initial;
  for (let token = tokens.seek(keyword, Kind.Semicolon); token < use; token++) {
    if (!tokens.is(token, name) || tokens.kind(token - 1) === Kind.Dot) continue;
    const mutation = mutationAt(token, tokens.parent(token) === tokens.parent(keyword), use, scope);
    if (mutation) value = updated(value, mutation.path, mutation.update) ?? value;
  }
  return value;
}

function mutationAt(
  token: number,
  unconditional: boolean,
  use: number,
  scope: Scope,
): { path: string[]; update: Update } | undefined {
  const { tokens } = scope;
  const path: string[] = [];
  const lost: Update = () => unknownValue(tokenAt(scope, token));
  let borrowed = tokens.is(token - 1, "mut");
  let next = token + 1;
  for (;;) {
    const method = tokens.isMethod(next + 1) ? tokens.text(next + 1) : "";
    const opener = method === "" ? next : next + 2;
    if (tokens.kind(next) === Kind.OpenBracket || /^(get|pointer)_mut$/.test(method)) {
      const key = stringOf(evaluate(tokens.inside(opener), scope));
      if (key === undefined) return { path, update: opened };
      path.push(...(method === "pointer_mut" ? pointerSegments(key) : [key]));
    } else if (!PASSING.test(method) && tokens.kind(next) !== Kind.Question) break;
    borrowed ||= method.endsWith("_mut");
    next = tokens.after(opener);
  }

  /** A new entry is known if it is always added. One that replaces another is not looked into. */
  const assigned =
    (from: number, to: number): Update =>
    (part) =>
      unconditional && !part
        ? evaluate({ from, to }, scope)
        : unknownValue(runAt(scope, { from, to }));
  if (tokens.kind(next) === Kind.Equals) {
    const end = tokens.seek(next, Kind.Semicolon);
    return { path, update: end > use ? (part) => part : assigned(next + 1, end) };
  }

  const method = tokens.isMethod(next + 1) ? tokens.text(next + 1) : "";
  const [key, item] = method === "insert" ? tokens.args(next + 2) : [];
  const name = key && stringOf(evaluate(key, scope));
  if (name !== undefined && item)
    return { path: [...path, name], update: assigned(item.from, item.to) };
  const tidied =
    borrowed || method === "remove" ? tidyingIn({ from: token, to: use }, scope) : undefined;
  if (tidied)
    return {
      path,
      update: (part) =>
        part?.kind === "object"
          ? objectValue(
              part,
              part.entries.filter(({ name: each }) => !tidied.includes(each)),
              part.open,
            )
          : part,
    };
  if (ADDING.test(method)) return { path, update: opened };
  if (method !== "" && !READ_ONLY.test(method)) return { path, update: lost };
  if (!borrowed) return undefined;

  // A `&mut` that goes to a function may change anything. One that is bound to a local is followed.
  const isAliased =
    tokens.kind(token - 1) === Kind.Equals || tokens.kind(token - 3) === Kind.Equals;
  const mayLose = !isAliased || tokens.someWord({ from: next, to: use }, REMOVING);
  return { path, update: mayLose ? lost : opened };
}

/** The annotations that some code takes off a derived schema, if it does nothing else to it. */
function tidyingIn(run: Run, scope: Scope): string[] | undefined {
  const calls = [
    ...compactText(run, scope).matchAll(
      /\.(\w+)\((?:"(\$schema|title|description)"\))?|\]=(?!=)|\(&mut/g,
    ),
  ];
  const removed = calls.flatMap(([, method, key]) => (method === "remove" ? (key ?? []) : []));
  const others = calls.filter(([, method = ""]) => !/^(as_object_mut|unwrap|expect)$/.test(method));
  return removed.length > 0 && removed.length === others.length ? removed : undefined;
}
