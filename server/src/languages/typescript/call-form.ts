import type * as TS from "typescript";
import { firstOf } from "../../model/collections";
import { LIMITS } from "../../model/limits";
import {
  computedAt,
  entriesOf,
  entryOf,
  get,
  isSettled,
  objectValue,
  stringValue,
  unknownValue,
  type Value,
} from "../../model/value";
import { looksLikeSchema } from "../envelope";
import { answersInTurn } from "../questions";
import { ts } from "./compiler";
import {
  HANDLER_NAMES,
  isDerived,
  isShape,
  SCHEMA_NAMES,
  type DeclaredTool,
  type FormUse,
} from "./declared-tool";
import { evaluate } from "./evaluate";
import { evaluateObject } from "./objects";
import { isFunctionValue, kept, lookUp, meaningOf, nameAt, spanAt, type Scope } from "./scope";
import { holderOf, keyAbove, mayBeNamedOutside, optionsWithin } from "./sites";
import {
  argumentsOfCall,
  calleeOf,
  isCall,
  isFunction,
  plainNameOf,
  unwrapped,
  type Call,
} from "./syntax";

const WANTED = new RegExp(
  `^(${[...SCHEMA_NAMES, ...HANDLER_NAMES, "name|id|description|type|strict|outputSchema|input_examples|modelDescription|displayName|tags"].join("|")})$`,
);

/** Of an object with a schema among its keys, only what a tool needs is read. */
function evaluateOptions(node: TS.Node, scope: Scope): Value {
  const inner = unwrapped(node);
  const isOptions =
    ts.isObjectLiteralExpression(inner) &&
    inner.properties.some((member) => SCHEMA_NAMES.includes(plainNameOf(member) ?? ""));
  if (!isOptions) return evaluate(node, scope);
  const hasHandler = inner.properties.some((each) =>
    HANDLER_NAMES.includes(plainNameOf(each) ?? ""),
  );
  // Where no key is known to hold the handler, any name or call may give it.
  const mayBeFunction = (node: TS.Node): boolean =>
    isFunction(node) || (!hasHandler && (ts.isIdentifier(node) || isCall(node)));
  const methods = inner.properties
    .filter((member) =>
      mayBeFunction(ts.isPropertyAssignment(member) ? member.initializer : member),
    )
    .map(plainNameOf);
  return evaluateObject(inner, scope, (key) => WANTED.test(key) || methods.includes(key));
}

function nameOutside(node: TS.Node, scope: Scope, keysOnly: boolean): Value | undefined {
  const holder = mayBeNamedOutside(node) ? holderOf(node) : undefined;
  if (!holder?.name || (keysOnly && !ts.isPropertyAssignment(holder))) return undefined;
  if (ts.isComputedPropertyName(holder.name)) return evaluate(holder.name.expression, scope);
  return "text" in holder.name ? nameAt(scope, holder.name) : undefined;
}

/** The key that a set of tools lists a call's variable or function under. It stands at that name, beside its tool. */
function nameInToolSet(call: Call, scope: Scope): Value | undefined {
  const holder = mayBeNamedOutside(call) ? holderOf(call) : undefined;
  const own = plainNameOf(holder);
  if (!holder?.name || own === undefined) return undefined;
  if (!ts.isVariableDeclaration(holder) && !ts.isFunctionDeclaration(holder)) return undefined;
  const at = spanAt(scope, holder.name);
  const keys = answersInTurn("tool-key", own, LIMITS.namesakes, (asked) =>
    lookUp(scope, at, asked),
  );
  const names = (keys ?? []).flatMap(({ definition: { origin } }) =>
    origin.kind === "node" ? (plainNameOf(origin.node.parent) ?? []) : [],
  );
  const [first] = names;
  return first === undefined || names.includes(own) ? undefined : stringValue(at, kept(first));
}

/** An object with methods, such as `{ jsonSchema, parse }`, is the project's own holder of a schema. What it publishes is unknown. */
function schemaIn(value: Value | undefined, scope: Scope): Value | undefined {
  const hasMethods = entriesOf(value).some((entry) => isFunctionValue(entry.value, scope));
  return value && hasMethods && !looksLikeSchema(value) ? unknownValue(value, "derived") : value;
}

function declaredInOptions(
  object: Value | undefined,
  name: Value | undefined,
  rest: Pick<DeclaredTool, "holder" | "callee" | "use">,
  scope: Scope,
): DeclaredTool | undefined {
  const schemaKey = (rest.use?.form.schemaKeys ?? SCHEMA_NAMES).find((key) => entryOf(object, key));
  const own =
    name ?? get(object, "name") ?? (rest.callee === undefined ? undefined : get(object, "id"));
  if (!object || !own || (schemaKey === undefined && !rest.use)) return undefined;
  const isHidden = schemaKey === undefined && (object.kind !== "object" || object.open);
  return {
    ...rest,
    name: own,
    description: get(object, "description"),
    schema: isHidden ? unknownValue(object) : schemaIn(get(object, schemaKey ?? ""), scope),
    schemaKey,
    handler: firstOf(HANDLER_NAMES, (key) => get(object, key)),
    handlerKey: HANDLER_NAMES.find((key) => entryOf(object, key)),
    methods: entriesOf(object).map(({ value }) => value),
    object: object.kind === "object" ? object : undefined,
  };
}

function withOptions(outer: TS.Node, inner: TS.Node, scope: Scope): Value {
  const own = evaluate(outer, scope, (key) => WANTED.test(key));
  const options = evaluateOptions(inner, scope);
  const entries = [own, options].flatMap((each) =>
    entriesOf(each).filter(({ name }) => WANTED.test(name)),
  );
  return objectValue(computedAt(own), entries, !isSettled(options));
}

export function declaredInObject(node: TS.Node, scope: Scope): DeclaredTool | undefined {
  const inner = optionsWithin(node);
  const object = inner ? withOptions(node, inner, scope) : evaluateOptions(node, scope);
  const name = get(object, "name") ?? nameOutside(node, scope, true);
  const isAdapted = scope.adapted.length > 0;
  if (!get(object, "name") && !get(object, "description") && !isAdapted) return undefined;
  const rest = { holder: keyAbove(node), callee: undefined, use: undefined };
  return declaredInOptions(object, name, rest, scope);
}

export function declaredInCall(
  call: Call,
  use: FormUse | undefined,
  scope: Scope,
): DeclaredTool | undefined {
  const callee = calleeOf(call)?.text ?? "";
  const isToolish = use !== undefined || /tool$/i.test(callee);
  const nodes = argumentsOfCall(call);
  const isPositional = use ? !use.form.schemaKeys : callee === "tool" && nodes.length > 2;
  const args = nodes.map((arg) =>
    isPositional ? evaluate(arg, scope) : evaluateOptions(arg, scope),
  );
  // A helper may take the server before the name.
  const isNamedSecond = !use && args[1]?.kind === "string" && !!meaningOf(args[0], scope);
  const first = args[Number(isNamedSecond && args[2]?.kind === "object")];
  const last = args.length > 1 ? args.at(-1) : undefined;
  const name =
    first &&
    first.kind !== "object" &&
    args.length > 1 &&
    !isFunctionValue(first, scope) &&
    args[1]?.kind !== "array" &&
    isToolish
      ? first
      : undefined;
  const rest = { holder: "", callee, use };
  const options = isPositional
    ? undefined
    : args.find((arg) => SCHEMA_NAMES.some((key) => entryOf(arg, key)));
  const object =
    options ??
    (use?.form.schemaKeys
      ? (args.find(({ kind }) => kind === "object") ?? args[name ? 1 : 0])
      : undefined);
  if (object) {
    // A function that is given its schema makes many tools, and each is read where it is called.
    const isGeneric = [object, ...SCHEMA_NAMES.map((key) => get(object, key))].some(
      (value) => meaningOf(value, scope)?.kind === "parameter",
    );
    const outside =
      (use?.form.isNamedByKey && !isGeneric ? nameInToolSet(call, scope) : undefined) ??
      nameOutside(call, scope, !isToolish && scope.adapted.length === 0);
    const declared = declaredInOptions(
      object,
      get(object, "name") ?? name ?? get(object, "id") ?? outside,
      rest,
      scope,
    );
    const handler = declared?.handler ?? args.find((arg) => isFunctionValue(arg, scope));
    return declared && { ...declared, handler };
  }
  if (!name || !last || (!use && (name.kind !== "string" || args.length < 3))) return undefined;
  // A logger may have a `tool` method too, which ends in no handler.
  if (use?.isGuess && last.kind !== "unknown") return undefined;
  // `tool(name, description?, schema?, annotations?, handler)`
  const between = args.slice(1, -1);
  const isText = (arg: Value, index: number): boolean =>
    arg.kind === "string" ||
    (index === 0 && arg.kind === "unknown" && !isDerived(arg) && between.length > 1);
  const schema = between.find((arg, index) => !isText(arg, index) && !isAnnotations(arg));
  if (!use && !(schema && (isShape(schema, scope) || isDerived(schema)))) return undefined;
  return {
    ...rest,
    name,
    description: between.find(isText),
    schema,
    schemaKey: undefined,
    handler: last,
    object: undefined,
  };
}

function isAnnotations(value: Value): boolean {
  return (
    entriesOf(value).length > 0 &&
    entriesOf(value).every(
      ({ name, value: held }) => /Hint$|^title$/.test(name) && held.kind !== "unknown",
    )
  );
}
