import {
  arrayValue,
  makeEntry,
  nullValue,
  objectValue,
  stringValue,
  unknownValue,
  type Entry,
  type Value,
} from "../../model/value";
import { evaluate } from "./evaluate";
import { Kind } from "./kind";
import { decodeString } from "./literals";
import { keptText, runAt, tokenAt, type Scope } from "./scope";
import type { Run } from "./tokens";

/** A value in the syntax of `json!`, where any Rust expression may stand for a value or a key. */
export function evaluateJson(run: Run, scope: Scope): Value {
  const { tokens, budget } = scope;
  const at = runAt(scope, run, "rust-macro");
  if (tokens.after(run.from) === run.to) {
    const kind = tokens.kind(run.from);
    if (kind === Kind.String) return stringValue(at, decodeString(keptText(scope, run.from)));
    if (kind === Kind.OpenBrace) return budget.nested(at, () => jsonObject(run.from, scope));
    if (tokens.is(run.from, "null")) return nullValue(at);
    if (kind === Kind.OpenBracket) {
      const items = (): Value[] => tokens.args(run.from).map((item) => member(item, scope));
      return budget.nested(at, () => arrayValue(at, items()));
    }
  }
  return evaluate(run, scope, "rust-macro");
}

/** No expression has a colon, or a second literal, straight after a literal. */
function member(run: Run, scope: Scope): Value {
  const { tokens, budget } = scope;
  if (run.to <= run.from)
    return budget.fail("syntax", runAt(scope, run), "A value is missing here.");
  for (let token = tokens.after(run.from); token < run.to; token = tokens.after(token)) {
    const kind = tokens.kind(token);
    if (kind === Kind.Pipe) break;
    const followsValue = tokens.kind(token - 1) === Kind.String || tokens.closes(token - 1);
    if (kind === Kind.Colon || (kind === Kind.String && followsValue)) {
      budget.fail("syntax", tokenAt(scope, token), "A comma is missing before this.");
      return unknownValue(runAt(scope, run), "syntax");
    }
  }
  return evaluateJson(run, scope);
}

function jsonObject(opener: number, scope: Scope): Value {
  const { tokens, budget } = scope;
  const entries: Entry[] = [];
  let open = false;
  for (const run of tokens.args(opener)) {
    const colon = tokens.seek(run.from, Kind.Colon, Kind.Colon, run.to);
    const keyRun = { from: run.from, to: colon };
    const written = runAt(scope, run);
    if (
      colon === run.to ||
      (colon > run.from + 1 &&
        tokens.kind(colon - 2) === Kind.String &&
        tokens.kind(colon - 1) === Kind.String)
    ) {
      budget.fail("syntax", written, "This entry needs a key, a colon and a value.");
      open = true;
      continue;
    }
    const key = evaluateJson(keyRun, scope);
    if (key.kind !== "string") {
      open = true;
      continue;
    }
    const isLiteral = colon === run.from + 1 && tokens.kind(run.from) === Kind.String;
    const at = runAt(scope, keyRun);
    const here = isLiteral ? key : { ...stringValue(at, key.value), via: at };
    entries.push(makeEntry(here, member({ from: colon + 1, to: run.to }, scope), written.end));
  }
  return objectValue(tokenAt(scope, opener, "rust-macro"), entries, open);
}
