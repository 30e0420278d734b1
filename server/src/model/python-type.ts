import type { Span } from "./span";
import type { Entry, StringValue, Value } from "./value";

/** An annotation, as pydantic takes it. Both the published schema and the verdict on a call come from this. */
export type PythonType = Annotated &
  (
    | { readonly kind: "any" | "unknown" | "none" | "str" | "int" | "float" | "bool" }
    /** A class that pydantic has no schema for. */
    | { readonly kind: "arbitrary"; readonly name: string }
    /** A class that is read from a text, such as `datetime`. */
    | { readonly kind: "formatted"; readonly name: string; readonly format: string }
    | { readonly kind: "literal"; readonly values: readonly Value[] }
    | { readonly kind: "enum"; readonly definition: PythonEnum }
    | { readonly kind: "list"; readonly name: Collection; readonly item: PythonType }
    | { readonly kind: "tuple"; readonly items: readonly PythonType[] }
    | { readonly kind: "dict"; readonly key: PythonType; readonly value: PythonType }
    | { readonly kind: "union"; readonly options: readonly PythonType[] }
    | { readonly kind: "model"; readonly definition: PythonModel }
  );

export type Collection = "list" | "tuple" | "set" | "frozenset";

interface Annotated {
  readonly at: Span;
  /** The arguments of each `Field` that applies to it. A later one wins. */
  readonly settings?: readonly Entry[];
  /** Those of them that the first `Field` gave. */
  readonly firstField?: readonly Entry[] | undefined;
  /** The plain text in its `Annotated`. */
  readonly remark?: Value | undefined;
  /** It may have settings that cannot be read. */
  readonly isOpen?: boolean;
  readonly validator?: OwnValidator | undefined;
}

/** A function of the project's that pydantic runs. What it does is not known. */
export interface OwnValidator {
  readonly at: Span;
  /** It sees the value first, and so may mend one that the type would refuse. */
  readonly isBefore: boolean;
}

export interface PythonEnum {
  readonly name: StringValue;
  readonly doc: Value | undefined;
  readonly base: "str" | "int" | undefined;
  readonly values: readonly Value[];
}

export interface PythonField {
  readonly name: StringValue;
  /** Its `at` is the name's where there is no annotation. */
  readonly type: PythonType;
  readonly default: Value | undefined;
  readonly isRequired: boolean;
  readonly isKeywordOnly?: boolean;
  /** The whole parameter or statement, its annotation, and what stands after its `=`. */
  readonly at: Span;
  readonly annotation: Span | undefined;
  readonly assigned: Span | undefined;
  /** It is published, though it is there for the framework or for Python to fill. */
  readonly role?: "context" | "self" | "rest" | undefined;
  /** The key that is published, and those that a call may use. */
  readonly key: string;
  readonly keys: readonly string[];
}

export interface PythonModel {
  readonly name: StringValue;
  /** `call` is a function whose parameters pydantic checks by itself. */
  readonly style: "model" | "typed-dict" | "dataclass" | "call";
  readonly doc?: Value | undefined;
  /** It is filled in last, since a model may refer to itself. */
  readonly fields: PythonField[];
  readonly extra: "ignore" | "forbid" | "allow";
  /** It may have more fields, or a configuration that changes them. */
  readonly isOpen?: boolean;
  readonly isStrict?: boolean;
  readonly trimsTexts?: boolean | undefined;
  readonly allowsArbitrary?: boolean;
  readonly validator?: OwnValidator | undefined;
}

/** A model, and how it is given a call. */
export interface PydanticSchema {
  readonly model: PythonModel;
  /** Such as `2.14`, which the text of each error links to. */
  readonly release: string;
  /** Which arguments are replaced by the JSON that their text holds. */
  readonly parsesText?: "all" | "unless-str" | undefined;
  /** Its fields are a function's parameters, and that function is the handler. */
  readonly isSignature?: boolean;
  /** What Python raises when the function is then called, however valid the arguments are. */
  readonly failure?: string | undefined;
}

export function settingOf({ settings }: PythonType, name: string): Entry | undefined {
  return settings?.findLast((each) => each.name === name);
}

export function isAliased({ key, name }: PythonField): boolean {
  return key !== name.value;
}

export function optionsOfType(type: PythonType): readonly PythonType[] {
  return type.kind === "union" ? type.options : [type];
}

/** Undefined if that is not known. */
export function takesNone(type: PythonType): boolean | undefined {
  const answers = optionsOfType(type).map((option) => {
    if (option.kind === "unknown" || (option.validator ?? type.validator)?.isBefore)
      return undefined;
    if (option.kind === "literal") return option.values.some(({ kind }) => kind === "null");
    return option.kind === "none" || option.kind === "any";
  });
  return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
}

/** A type less its `None`. A `Field`'s constraints go with the rest. */
export function withoutNone(type: PythonType): PythonType {
  const options = optionsOfType(type).filter(({ kind }) => kind !== "none");
  const [first, second] = options;
  if (type.kind !== "union" || !first) return type;
  if (second) return { ...type, options };
  const constraints = type.settings?.filter(({ name }) => CONSTRAINTS.test(name)) ?? [];
  return { ...first, settings: [...(first.settings ?? []), ...constraints] };
}

export const CONSTRAINTS = /^([gl][et]|multiple_of|m(in|ax)_(length|items)|pattern|strict)$/;

/** Whether pydantic can hold a value of some type to a constraint. */
export function suits(constraint: string, { kind }: PythonType): boolean {
  if (constraint === "pattern") return kind === "str";
  return constraint.startsWith("m") && constraint !== "multiple_of"
    ? kind === "str" || kind === "list" || kind === "dict"
    : kind === "int" || kind === "float";
}

/** A model and each one below it, each once. */
export function modelsUnder(root: PythonModel): PythonModel[] {
  const models = new Set([root]);
  for (const { fields } of models)
    for (const type of fields.flatMap((field) => typesIn(field.type)))
      if (type.kind === "model") models.add(type.definition);
  return [...models];
}

/** A type and those inside it, short of a model's fields. */
export function typesIn(type: PythonType): PythonType[] {
  switch (type.kind) {
    case "list":
      return [type, ...typesIn(type.item)];
    case "dict":
      return [type, ...typesIn(type.value)];
    case "tuple":
      return [type, ...type.items.flatMap(typesIn)];
    case "union":
      return [type, ...type.options.flatMap(typesIn)];
    default:
      return [type];
  }
}
