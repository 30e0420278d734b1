import type * as TS from "typescript";
import type { DeclarationForm, Framework } from "../../frameworks/framework";
import { FRAMEWORKS } from "../../frameworks/typescript";
import { firstOf, only } from "../../model/collections";
import type { Span } from "../../model/span";
import type { Surroundings } from "../../model/tool";
import {
  entriesOf,
  entryOf,
  get,
  unknownValue,
  type ObjectValue,
  type Value,
} from "../../model/value";
import { looksLikeSchema, PARAMETER_KEYS, SCHEMA_KEYS } from "../envelope";
import { baseClassOf, classMember } from "./classes";
import { ts } from "./compiler";
import { GLOBALS } from "./definitions";
import { evaluate } from "./evaluate";
import { evaluateObject } from "./objects";
import { meaningOf, nameAt, spanAt, type ClassMeaning, type Meaning, type Scope } from "./scope";
import { holderOf, keyAbove, mayBeNamedOutside } from "./sites";
import {
  argumentsOfCall,
  calleeOf,
  hasModifier,
  ownDescendants,
  plainNameOf,
  receiverOf,
  unwrapped,
  type Call,
} from "./syntax";

/** What a declaration gives, before its schema is published or its handler is read. */
export interface DeclaredTool {
  readonly name: Value;
  readonly description: Value | undefined;
  /** Undefined for a tool that declares none. */
  readonly schema: Value | undefined;
  readonly schemaKey: string | undefined;
  readonly handler: Value | undefined;
  /** The options or the envelope that it was read from. */
  readonly object: ObjectValue | undefined;
  readonly holder: string;
  /** The call that it is given to, if it is given to one. */
  readonly callee: string | undefined;
  readonly use: FormUse | undefined;
}

export interface FormUse {
  readonly framework: Framework;
  readonly form: DeclarationForm;
  readonly versions: string;
  readonly at: Span;
  /** The receiver could not be resolved, and only the method's name and the project's dependencies point to it. */
  readonly isGuess?: boolean;
}

/** What the project says about calls that cannot be resolved. */
export interface ProjectFacts {
  readonly surroundings: Surroundings;
  /** The frameworks that it depends on, and their versions. */
  readonly frameworks: readonly (readonly [Framework, string])[];
  readonly hasLowLevelServer: boolean;
  /** It hands tools to `McpServer` in a loop, so their JSON Schemas may become Zod on the way. */
  readonly registersInBulk: boolean;
  /** What the file itself imports, of the packages that change what a literal means. */
  readonly imports: readonly string[];
}

const SCHEMA_NAMES = [
  ...SCHEMA_KEYS,
  ...PARAMETER_KEYS,
  "schema",
  "argsShape",
  "argsSchema",
  "paramsSchema",
  "zodSchema",
];
const HANDLER_NAMES = ["execute", "handler", "run", "func", "_call", "callback", "invoke"];
const WANTED = new RegExp(
  `^(${[...SCHEMA_NAMES, ...HANDLER_NAMES, "name|id|description|type|strict|outputSchema|input_examples|modelDescription|displayName|tags"].join("|")})$`,
);

/** Of an object with a schema among its keys, only what a tool needs is read. */
function evaluateOptions(node: TS.Node, scope: Scope): Value {
  const inner = unwrapped(node);
  const isOptions =
    ts.isObjectLiteralExpression(inner) &&
    inner.properties.some((member) => SCHEMA_NAMES.includes(plainNameOf(member) ?? ""));
  return isOptions ? evaluateObject(inner, scope, WANTED) : evaluate(node, scope);
}

function nameOutside(node: TS.Node, scope: Scope, keysOnly: boolean): Value | undefined {
  const holder = mayBeNamedOutside(node) ? holderOf(node) : undefined;
  if (!holder?.name || (keysOnly && !ts.isPropertyAssignment(holder))) return undefined;
  if (ts.isComputedPropertyName(holder.name)) return evaluate(holder.name.expression, scope);
  return "text" in holder.name ? nameAt(scope, holder.name) : undefined;
}

function declaredInOptions(
  object: Value | undefined,
  name: Value | undefined,
  rest: Pick<DeclaredTool, "holder" | "callee" | "use">,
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
    schema: isHidden ? unknownValue(object) : get(object, schemaKey ?? ""),
    schemaKey,
    handler: firstOf(HANDLER_NAMES, (key) => get(object, key)),
    object: object.kind === "object" ? object : undefined,
  };
}

export function declaredInObject(node: TS.Node, scope: Scope): DeclaredTool | undefined {
  const object = evaluateOptions(node, scope);
  const name = get(object, "name") ?? nameOutside(node, scope, true);
  const isAdapted = scope.adapted.length > 0;
  if (!get(object, "name") && !get(object, "description") && !isAdapted) return undefined;
  return declaredInOptions(object, name, {
    holder: keyAbove(node),
    callee: undefined,
    use: undefined,
  });
}

/** The framework that a call belongs to: by what it resolves to, or for an unknown receiver by what the project has. */
export function formUseOf(
  call: Call,
  known: Meaning | undefined,
  facts: ProjectFacts,
  scope: Scope,
): FormUse | undefined {
  const at = spanAt(scope, calleeOf(call) ?? call);
  const uses = (
    frameworks: ProjectFacts["frameworks"],
    fits: (call: string) => boolean,
  ): FormUse[] =>
    frameworks.flatMap(([framework, versions]) =>
      framework.forms
        .filter((form) => fits(form.call))
        .map((form) => ({ framework, form, versions, at })),
    );
  const isUnresolved = !known || (known.kind === "package" && known.specifier === GLOBALS);
  if (known?.kind === "package" && !isUnresolved) {
    const path = known.path.filter((step) => step !== "new").join(".");
    return uses(
      FRAMEWORKS.filter(({ from }) => from.test(known.specifier)).map((each) => [
        each,
        known.versions,
      ]),
      (name) => name === path,
    )[0];
  }
  if (!isUnresolved || !receiverOf(call)) return undefined;
  const guess = only(
    uses(facts.frameworks, (name) => name.endsWith(`.${calleeOf(call)?.text ?? ""}`)),
  );
  const fits = guess && argumentsOfCall(call).length > Number(guess.form.isNamedFirst ?? false);
  return fits ? { ...guess, isGuess: true } : undefined;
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
  const [first] = args;
  const isFunctionValue = (value: Value): boolean => meaningOf(value, scope)?.kind === "function";
  const last = args.length > 1 ? args.at(-1) : undefined;
  const name =
    first &&
    first.kind !== "object" &&
    args.length > 1 &&
    !isFunctionValue(first) &&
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
    const outside =
      isToolish || scope.adapted.length > 0
        ? nameOutside(call, scope, false)
        : nameOutside(call, scope, true);
    const declared = declaredInOptions(
      object,
      get(object, "name") ?? name ?? get(object, "id") ?? outside,
      rest,
    );
    return declared && { ...declared, handler: declared.handler ?? args.find(isFunctionValue) };
  }
  if (!name || !last || (!use && (name.kind !== "string" || args.length < 3))) return undefined;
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

export function isDerived(value: Value | undefined): boolean {
  return value?.kind === "unknown" && value.why === "derived";
}

/** `{ city: z.string() }`, which some frameworks take where a schema would stand. */
export function isShape(value: Value | undefined, scope: Scope): boolean {
  const fields = entriesOf(value);
  return (
    fields.some((field) => isDerived(field.value)) &&
    fields.every(
      ({ value: held }) => held.kind === "unknown" && meaningOf(held, scope)?.kind !== "function",
    )
  );
}

export function declaredInClass(
  node: TS.ClassLikeDeclaration,
  scope: Scope,
): DeclaredTool | undefined {
  if (hasModifier(node, ts.SyntaxKind.AbstractKeyword)) return undefined;
  const self: ClassMeaning = { kind: "instance", node, scope };
  const at = spanAt(scope, node.name ?? node);
  const member = (names: readonly string[]): Value | undefined => {
    const all = names
      .flatMap((name) => classMember(self, name, at) ?? [])
      .filter((value) => meaningOf(value, scope)?.kind !== "package");
    return (
      all.find(({ kind }) => kind !== "unknown") ??
      all.find((value) => meaningOf(value, scope) ?? isDerived(value)) ??
      all[0]
    );
  };
  const constructor = node.members.find(ts.isConstructorDeclaration);
  const call =
    constructor &&
    ownDescendants(constructor, ts.isCallExpression).find(
      ({ expression }) => expression.kind === ts.SyntaxKind.SuperKeyword,
    );
  const args = call?.arguments.map((arg) => evaluate(arg, { ...scope, self })) ?? [];
  const given = args.findIndex((arg) => looksLikeSchema(arg) || isShape(arg, scope));
  const schemaKey = SCHEMA_NAMES.find((key) =>
    node.members.some((each) => plainNameOf(each) === key),
  );
  const schema = args[given] ?? (schemaKey === undefined ? undefined : member([schemaKey]));
  const texts = args.slice(0, Math.max(given, 0));
  const name = texts[0] ?? member(["name", "toolName", "Name"]);
  const description = texts.length > 1 ? (texts[2] ?? texts[1]) : member(["description"]);
  if (!schema || !name || !description) return undefined;
  const base = baseClassOf(self);
  const framework =
    base?.kind === "package" ? FRAMEWORKS.find(({ from }) => from.test(base.specifier)) : undefined;
  const use =
    base?.kind === "package" && framework?.forms[0]
      ? { framework, form: framework.forms[0], versions: base.versions, at }
      : undefined;
  return {
    name,
    description,
    schema,
    schemaKey,
    handler: member(HANDLER_NAMES),
    object: undefined,
    holder: "",
    callee: "class",
    use,
  };
}
