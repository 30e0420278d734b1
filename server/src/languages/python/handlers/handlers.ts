import type { Handler } from "../../../model/handler";
import { LIMITS } from "../../../model/limits";
import type { PythonField } from "../../../model/python-type";
import { spanOf, textOf, type Span } from "../../../model/span";
import { entryOf, get, type Value } from "../../../model/value";
import { SCHEMA_KEYS } from "../../envelope";
import type { Caller } from "../../flow/callers";
import { SPLAT } from "../../flow/code";
import { dispatchedHandler, entranceOf, type Candidate, type Finder } from "../../flow/dispatch";
import { constrainedIn } from "../../flow/entering";
import { handlerOf } from "../../flow/handler";
import { Links, type Linked } from "../../flow/links";
import { answersInTurn, type Search } from "../../questions";
import { classAround } from "../definitions";
import { evaluate } from "../evaluate";
import type { Node } from "../parser";
import { lookUp, meaningOf, type FunctionMeaning, type Resolved, type Scope } from "../scope";
import { childOf, parametersOf, sourceOf, treeOf, undecorated } from "../syntax";
import { PYTHON_DIALECT } from "./dialect";
import { PythonLinker } from "./linker";

/** Finds the code that takes one tool's calls. */
class HandlerFinder implements Finder {
  readonly program: Finder["program"];
  readonly linker: PythonLinker;
  private readonly scope: Scope;

  constructor(
    schema: Value,
    private readonly at: Span,
    scope: Scope,
    isValidated = false,
  ) {
    this.linker = new PythonLinker(scope);
    this.scope = { ...scope, evaluation: scope.evaluation.apart() };
    this.program = {
      dialect: PYTHON_DIALECT,
      links: new Links(this.linker),
      schemaKeys: SCHEMA_KEYS,
      schema,
      depth: LIMITS.helpers,
      constrained: isValidated ? new Set() : constrainedIn(schema),
      isQuestioned: !isValidated,
    };
  }

  search(kind: Search["kind"], subject: string): Candidate[] {
    const answers = answersInTurn(kind, subject, LIMITS.namesakes, (search) =>
      lookUp(this.scope, this.at, search),
    );
    return (answers ?? []).flatMap((resolved) => this.candidateAt(resolved) ?? []);
  }

  callersOf({ code }: Linked): Caller[] {
    return this.search("caller", code.name).flatMap(({ callee, branch }) =>
      branch ? { callee, call: branch } : [],
    );
  }

  private candidateAt({ definition, scope }: Resolved): Candidate | undefined {
    const { unit } = scope;
    const { root, error } = treeOf(unit, definition.indent);
    if (!definition.branch || error !== undefined) return undefined;
    const branch = spanOf(
      unit,
      definition.branch.start - unit.start,
      definition.branch.end - unit.start,
    );
    const entry = tableEntryAt(branch, root);
    const known =
      entry?.type === "lambda"
        ? { kind: "function" as const, node: entry, scope }
        : entry && meaningOf(evaluate(entry, scope), scope);
    if (entry ?? definition.kind !== "def")
      return known?.kind === "function"
        ? { callee: this.linker.linked(known), branch: undefined }
        : undefined;
    const isMethod = sourceOf(parametersOf(undecorated(root))[0]?.name, unit) === "self";
    const owner = isMethod ? classAround(scope) : undefined;
    return {
      callee: this.linker.linked({
        kind: "function",
        node: root,
        scope,
        self: owner && { ...owner, kind: "instance" },
      }),
      branch,
    };
  }
}

/** The value of the pair whose key stands at a place. */
function tableEntryAt(at: Span, outer: Node): Node | undefined {
  const inner = outer.children.find(({ start, end }) => start <= at.start && at.end <= end);
  return outer.type === "pair" && inner?.field === "key"
    ? childOf(outer, "value")
    : inner && tableEntryAt(at, inner);
}

/** A function that is called with each argument under its name. With `isShared`, other code gets them too. */
export function functionHandler(
  fn: FunctionMeaning,
  schema: Value,
  parsed: readonly PythonField[] | undefined,
  isShared = false,
): Handler {
  const isValidated =
    parsed?.every(
      ({ type }) =>
        !type.settings?.some(({ name }) => /^(enum|m..imum|json_schema_extra)$/.test(name)),
    ) ?? false;
  const finder = new HandlerFinder(schema, schema, fn.scope, isValidated);
  const callee = finder.linker.linked(fn);
  const labels = callee.code.parameters.map(({ label = "" }) => label);
  const keyOf = (label: string): string =>
    parsed?.find(({ name }) => name.value === label)?.key ?? label;
  const fields = labels.map((label) =>
    entryOf(get(schema, "properties"), keyOf(label)) ? keyOf(label) : undefined,
  );
  const main = { callee, args: [String(labels.indexOf(SPLAT))], fields };
  return handlerOf(
    {
      main,
      beside: [],
      isSeenFromStart: parsed !== undefined,
      isPartial: isShared || fn.wrapping !== undefined,
    },
    finder.program,
  );
}

/** A function that the project's own code calls, either with the arguments by name or with one dictionary of them. */
export function dictionaryHandler(fn: FunctionMeaning, schema: Value): Handler | undefined {
  const finder = new HandlerFinder(schema, schema, fn.scope);
  const callee = finder.linker.linked(fn);
  const isByName = callee.code.parameters.some(({ label = "" }) =>
    entryOf(get(schema, "properties"), label),
  );
  const main = isByName ? undefined : entranceOf(callee, undefined, schema, finder);
  if (isByName) return functionHandler(fn, schema, undefined);
  return (
    main && handlerOf({ main, beside: [], isPartial: fn.wrapping !== undefined }, finder.program)
  );
}

/** The handler of a tool that is declared without one: wherever the code branches on its name. */
export function handlerByName(
  name: Value,
  schema: Value,
  at: Span,
  scope: Scope,
): Handler | undefined {
  if (name.kind !== "string") return undefined;
  const constant = /\b[A-Z]\w*(?=(\.value)?$)/.exec(name.via ? textOf(name.via) : "")?.[0];
  const finder = new HandlerFinder(schema, at, scope);
  const candidates = [name.value, constant ?? []]
    .flat()
    .flatMap((spelling) => finder.search("dispatcher", spelling));
  return dispatchedHandler(name.value, schema, candidates, finder);
}
