import { remember } from "../../model/collections";
import { matchesAt } from "../text";
import { tokenAround } from "../structure";
import { bracketAt, headOf, type Outline, type Statement } from "./outline";

/** The names that a scope's statements bind, as far as their first lines show that. */

export interface Binding {
  readonly statement: Statement;
  readonly kind: "def" | "class" | "assignment" | "loop" | "import" | "other";
  /** For an import: the module as it is written, and the name that is taken from it. */
  readonly module?: string;
  readonly name?: string;
}

const NAME = String.raw`[\p{ID_Continue}]+`;
const ASSIGNMENT = new RegExp(
  String.raw`^(?:type\s+)?((?:self\.)?${NAME})\s*(?:=(?!=)|:(?!=|\s*$))`,
  "u",
);
const LOOP = /^(?:async\s+)?for\s+(.+?)\s+in\b/s;
const UNPACKING = new RegExp(
  String.raw`^\(?(${NAME}(?:\s*,\s*${NAME})+)\)?\s*=|^(?:async\s+)?(?:with|except)\b.*\bas\s+(${NAME})`,
  "su",
);
const IMPORT = /^(?:from\s+([\w.]+)\s+)?import\b([^;]*)/;

function bindingsOf(statement: Statement, text: string): [string, Binding][] {
  if (statement.keyword) return [[statement.name ?? "", { statement, kind: statement.keyword }]];
  const line = headOf(statement, text);
  const [, from, imported] = IMPORT.exec(line) ?? [];
  if (imported !== undefined)
    return imported
      .replace(/#.*|[()\\]/g, " ")
      .split(",")
      .map((item) => {
        const [name = "", , alias] = item.trim().split(/\s+/);
        const [root = ""] = name.split(".");
        const source =
          from === undefined ? { module: alias ? name : root } : { module: from, name };
        return [alias ?? root, { statement, kind: "import", ...source }];
      });
  const [, assigned] = ASSIGNMENT.exec(line) ?? [];
  if (assigned !== undefined) return [[assigned, { statement, kind: "assignment" }]];
  const [, targets] = LOOP.exec(line) ?? [];
  const others = targets ?? UNPACKING.exec(line)?.slice(1).join() ?? "";
  const kind = targets === undefined ? "other" : "loop";
  return (others.match(/\p{ID_Continue}+/gu) ?? []).map((name) => [name, { statement, kind }]);
}

/** A scope's own statements, with those in its `if`, `try` and loops. */
export function statementsIn(scope: Statement): Statement[] {
  return scope.children.flatMap((each) =>
    each.children.length === 0 || each.keyword ? each : [each, ...statementsIn(each)],
  );
}

const tables = new WeakMap<Statement, Map<string, Binding[]>>();

/** In the order of the source. `*` has the imports of all of a module's names. */
export function bindingsIn(
  scope: Statement,
  { source: { text } }: Outline,
): ReadonlyMap<string, readonly Binding[]> {
  return remember(tables, scope, () => {
    const table = new Map<string, Binding[]>();
    for (const statement of statementsIn(scope))
      for (const [name, binding] of bindingsOf(statement, text))
        remember(table, name, () => []).push(binding);
    return table;
  });
}

const CHANGE =
  /(?:global|nonlocal) ([\w, ]+)|del ([\w.]+)\[|([\w.]+?)(?:\[[^\n=]*\])*(?:(?:(?<=\])|\.__name__)\s*=(?!=)|\s*[-+*/%|&^]{1,2}=|\.(?:append|extend|insert|update|pop|remove|setdefault|clear|add)\()/y;

const changed = new WeakMap<Statement, Set<string>>();

/** Whether any code in a scope changes what a variable holds. */
export function isChangedIn(scope: Statement, name: string, { source }: Outline): boolean {
  function collect({ children }: Statement, names: Set<string>): Set<string> {
    for (const statement of children) {
      CHANGE.lastIndex = statement.head.start;
      const match = CHANGE.exec(source.text);
      for (const each of match?.slice(1).join().split(/[ ,]+/) ?? []) names.add(each);
      collect(statement, names);
    }
    return names;
  }
  return remember(changed, scope, () => collect(scope, new Set())).has(name);
}

const AFTER_PARAMETER = /\s*[:=,)#]/y;
const BEFORE_PARAMETER = /(?<=[(,*](?:\s|#.*\n)*)/y;

/** Whether the head of a function has a parameter of this name. */
export function takesParameter({ head }: Statement, name: string, outline: Outline): boolean {
  // The parser makes up an empty name where a syntax error lacks one.
  if (name === "") return false;
  const { text } = outline.source;
  const line = text.slice(head.start, head.end);
  for (let index = line.indexOf(name); index >= 0; index = line.indexOf(name, index + 1)) {
    if (
      !matchesAt(AFTER_PARAMETER, line, index + name.length) ||
      !matchesAt(BEFORE_PARAMETER, line, index)
    )
      continue;
    const bracket = bracketAt(outline, head.start + index);
    if (
      bracket &&
      !bracket.parent &&
      text[bracket.start] === "(" &&
      !tokenAround(outline, head.start + index)
    )
      return true;
  }
  return false;
}
