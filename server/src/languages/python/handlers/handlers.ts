import type { Handler } from "../../../model/handler";
import type { PythonField } from "../../../model/python-type";
import { textOf, type Span } from "../../../model/span";
import { entriesOf, get, type Value } from "../../../model/value";
import { dispatchedHandler, entranceOf } from "../../flow/dispatch";
import { handlerOf } from "../../flow/handler";
import { classAround } from "../definitions";
import { type FunctionMeaning, type Scope } from "../scope";
import { HandlerFinder } from "./finder";

/** A function that a framework calls with each field under its name. With `isShared`, other code gets them too. */
export function functionHandler(
  fn: FunctionMeaning,
  schema: Value,
  parsed: readonly PythonField[] | undefined,
  isShared = false,
): Handler {
  const finder = new HandlerFinder(
    schema,
    schema,
    fn.scope,
    parsed !== undefined && !hasCopiedKeyword(schema),
  );
  const main = finder.entranceWith(
    finder.linker.linked(fn),
    (label) => parsed?.find(({ name }) => name.value === label)?.key ?? label,
  );
  const route = {
    main,
    beside: [],
    isSeenFromStart: true,
    isPartial: isShared || fn.wrapping !== undefined,
  };
  return handlerOf(route, finder.program);
}

/** pydantic leaves those to the handler. */
function hasCopiedKeyword(schema: Value): boolean {
  return entriesOf(get(schema, "properties")).some(({ value }) =>
    entriesOf(value).some(({ key }) => key.isCopied),
  );
}

/** A function that the project's own code calls, either with the arguments by name or with one dictionary of them. */
export function dictionaryHandler(fn: FunctionMeaning, schema: Value): Handler | undefined {
  const finder = new HandlerFinder(schema, schema, fn.scope);
  const main = entranceOf(finder.linker.linked(fn), undefined, schema, finder);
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

/** Of the methods of the class around a declaration, the one that does most with the arguments. */
export function handlerInClass(schema: Value, scope: Scope): Handler | undefined {
  const owner = classAround(scope);
  if (!owner) return undefined;
  const finder = new HandlerFinder(schema, schema, scope);
  return dispatchedHandler("", schema, finder.methodsOf(owner), finder);
}
