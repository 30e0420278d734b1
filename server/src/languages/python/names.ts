import { join } from "node:path";
import { firstOf, remember } from "../../model/collections";
import { LIMITS } from "../../model/limits";
import type { Extent } from "../../model/span";
import type { Files } from "../files";
import type { Found } from "../lookups";
import type { Find, Search } from "../questions";
import { bindingsIn, isChangedIn, statementsIn, takesParameter, type Binding } from "./bindings";
import { findBranches } from "./handlers/searches";
import { moduleAt, pathOfModule } from "./modules";
import { headOf, outlineOf, statementAt, type Outline, type Statement } from "./outline";

/** What a name stands for. Of a class, a loop and a parameter's function, only the head is taken. */
export interface Definition extends Found {
  readonly kind: Exclude<Binding["kind"], "import"> | "parameter" | "module" | "external";
  readonly indent: string;
  /** The dotted name of what is external, or the path of a module. */
  readonly path?: string | undefined;
  /** Other code changes it in place, or binds the name as well. */
  readonly isChanged?: boolean;
  readonly isRebound?: boolean;
  /** Where a dispatcher spells a tool's name. */
  readonly branch?: Extent | undefined;
}

type Extras = Pick<Definition, "path" | "isChanged" | "isRebound" | "branch">;

export function definitionOf(
  kind: Definition["kind"],
  statement: Statement,
  { source }: Outline,
  extras: Extras = {},
): Definition {
  const { start, indent, head } = statement;
  const end = kind === "def" ? statement.end : head.end;
  const { path, isChanged, isRebound, branch } = extras;
  const key = [
    kind,
    indent.length,
    path,
    isChanged,
    isRebound,
    branch && branch.start - start,
  ].join();
  return { kind, source, start, end, indent, key, isFunction: true, ...extras };
}

/** Answers the questions of one reading. */
export class Names {
  private readonly known = new Map<Binding, Definition | undefined>();
  private readonly searches = new Map<string, readonly Definition[]>();
  private readonly outlines = new Map<string, Outline | undefined>();
  private readonly following = new Set<string>();

  constructor(
    home: Outline,
    private readonly files: Files,
  ) {
    this.outlines.set(home.source.file, home);
  }

  readonly find: Find<Definition> = (path, offset, question) => {
    const outline = this.outlineAt(path);
    if (!outline) return undefined;
    if (typeof question === "string") return this.resolve(question, offset, outline);
    const key = `${path} ${offset} ${question.kind} ${question.subject} ${question.module ?? ""}`;
    return remember(this.searches, key, () => this.search(question, offset, outline))[
      question.turn ?? 0
    ];
  };

  private outlineAt(path: string): Outline | undefined {
    return remember(this.outlines, path, () => {
      const source = this.files.read(path);
      return source && this.files.parsed(source, outlineOf);
    });
  }

  private search(
    { kind, subject, module = "" }: Search,
    offset: number,
    outline: Outline,
  ): Definition[] {
    const statement = statementAt(outline, offset);
    if (kind === "export") return [this.exported(module, subject, statement, outline) ?? []].flat();
    if (kind === "method")
      return subject === "" ? bodyOf(statement, outline) : memberOf(statement, subject, outline);
    return findBranches(kind, subject, outline, this.files).map(
      ({ definition, outline: own, branch }) =>
        definitionOf(definition.keyword ? "def" : "assignment", definition, own, { branch }),
    );
  }

  /** A function sees its own names, those of the functions around it, and the module's. Its head stands outside it. */
  private resolve(name: string, offset: number, outline: Outline): Definition | undefined {
    const { text } = outline.source;
    let isDeferred = false;
    for (
      let scope: Statement | undefined = statementAt(outline, offset);
      scope;
      scope = scope.parent
    ) {
      const { keyword } = scope;
      if (scope.parent && (!keyword || offset < scope.head.end)) continue;
      if (name === "#class" && keyword === "class") return definitionOf("class", scope, outline);
      if (keyword === "class" && isDeferred) continue;
      const binding = pick(
        bindingsIn(scope, outline).get(name) ?? [],
        isDeferred ? Infinity : offset,
        !scope.parent,
      );
      // A field such as `date: date` binds nothing.
      if (
        keyword === "class" &&
        binding?.kind === "assignment" &&
        !headOf(binding.statement, text).includes("=")
      )
        continue;
      if (keyword === "def" && takesParameter(scope, name, outline))
        return definitionOf(binding ? "other" : "parameter", scope, outline);
      if (binding) return this.bound(binding, name, scope, outline);
      isDeferred ||= keyword === "def";
    }
    return this.starred(name, outline);
  }

  private bound(
    binding: Binding,
    name: string,
    scope: Statement,
    outline: Outline,
  ): Definition | undefined {
    return remember(this.known, binding, () => {
      const { kind, statement, module = "" } = binding;
      if (kind === "import") return this.imported(module, binding.name, statement, outline);
      const rivals = bindingsIn(scope, outline).get(name) ?? [];
      const isRebound =
        rivals.filter((each) => each.kind !== "import").length > 1 && kind === "assignment";
      const isChanged =
        (kind === "assignment" || kind === "def") && isChangedIn(scope, name, outline);
      return definitionOf(kind, statement, outline, { isChanged, isRebound });
    });
  }

  private imported(
    module: string,
    name: string | undefined,
    statement: Statement,
    outline: Outline,
  ): Definition | undefined {
    const path = pathOfModule(module, outline.source.file, this.files);
    if (path !== undefined && name === undefined)
      return definitionOf("module", statement, outline, { path });
    const own =
      path === undefined || name === undefined
        ? undefined
        : this.exported(path, name, statement, outline);
    if (own ?? module.startsWith(".")) return own;
    return definitionOf("external", statement, outline, {
      path: name === undefined ? module : `${module}.${name}`,
    });
  }

  /** A name of the module at a path, or else a module inside it. */
  private exported(
    path: string,
    name: string,
    statement: Statement,
    from: Outline,
  ): Definition | undefined {
    const [outline, key] = [
      this.outlineAt(moduleAt(path, this.files)?.file ?? ""),
      `${path} ${name}`,
    ];
    let own: Definition | undefined;
    if (outline && !this.following.has(key) && this.following.size < LIMITS.imports) {
      this.following.add(key);
      own = this.resolve(name, Infinity, outline);
      this.following.delete(key);
    }
    const inner = join(path, name);
    return (
      own ??
      (moduleAt(inner, this.files) && definitionOf("module", statement, from, { path: inner }))
    );
  }

  private starred(name: string, outline: Outline): Definition | undefined {
    const stars = bindingsIn(outline.module, outline).get("*") ?? [];
    return firstOf(stars, ({ module = "", statement }) => {
      const definition = this.imported(module, name, statement, outline);
      const isGuess = definition?.kind === "external" && definition.path === `${module}.${name}`;
      return isGuess && !(module === "typing" && /^[A-Z]/.test(name)) ? undefined : definition;
    });
  }
}

/** The last binding before an offset. An import that is tried first wins over what stands in for it. */
function pick(
  bindings: readonly Binding[],
  offset: number,
  mayComeLater: boolean,
): Binding | undefined {
  const [first] = bindings;
  if (first?.kind === "import" && first.statement.parent?.parent) return first;
  return (
    bindings.findLast(({ statement }) => statement.head.end <= offset) ??
    (mayComeLater ? first : undefined)
  );
}

/** The statements of a class, with `other` for each that binds no name. */
function bodyOf(owner: Statement, outline: Outline): Definition[] {
  const bindings = [...bindingsIn(owner, outline).values()].flat();
  const kinds = new Map(bindings.map(({ statement, kind }) => [statement, kind]));
  return statementsIn(owner).map((statement) => {
    const kind = kinds.get(statement);
    return definitionOf(
      kind === "def" || kind === "assignment" ? kind : "other",
      statement,
      outline,
    );
  });
}

/** What a class binds under a name, or its `__init__` sets on `self`. */
function memberOf(owner: Statement, name: string, outline: Outline): Definition[] {
  const own = bindingsIn(owner, outline);
  const constructor = own.get("__init__")?.at(-1)?.statement;
  const set = constructor && bindingsIn(constructor, outline).get(`self.${name}`);
  const { kind, statement } = set?.at(-1) ?? own.get(name)?.at(-1) ?? {};
  if (!statement || !kind || kind === "import") return [];
  const isChanged = kind === "assignment" && isChangedIn(owner, `self.${name}`, outline);
  return [definitionOf(kind, statement, outline, { isChanged, isRebound: (set?.length ?? 0) > 1 })];
}
