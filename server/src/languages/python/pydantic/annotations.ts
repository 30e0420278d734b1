import type { Collection, OwnValidator, PythonType } from "../../../model/python-type";
import type { Span } from "../../../model/span";
import {
  booleanValue,
  computedAt,
  makeEntry,
  numberValue,
  stringValue,
  type Entry,
  type Value,
} from "../../../model/value";
import { lineageOf } from "../definitions";
import { evaluateQuoted } from "../evaluate";
import { meaningOf, pathOf, SOME_TEXT, type Scope } from "../scope";
import { typeOfClass } from "./models";

/** Reads an annotation's value as the type that pydantic takes it for. */

const STANDARD = /^(?:builtins|typing(?:_extensions)?|collections\.abc)\.(\w+)$/;
const PYDANTIC =
  /^(?:pydantic(?:\.(?:types|fields|networks|functional_validators|json_schema))?|annotated_types)\.(\w+(?:\(\))?)$/;

const PLAIN: Readonly<Record<string, "str" | "int" | "float" | "bool" | "any">> = {
  str: "str",
  LiteralString: "str",
  int: "int",
  float: "float",
  bool: "bool",
  Any: "any",
  object: "any",
};

const COLLECTIONS: Readonly<Record<string, Collection>> = {
  list: "list",
  List: "list",
  Sequence: "list",
  set: "set",
  Set: "set",
  frozenset: "frozenset",
  FrozenSet: "frozenset",
};

const FORMATS: Readonly<Record<string, string>> = {
  "datetime.datetime": "date-time",
  "datetime.date": "date",
  "datetime.time": "time",
  "datetime.timedelta": "duration",
  "uuid.UUID": "uuid",
  "pathlib.Path": "path",
  "builtins.bytes": "binary",
  "pydantic.AnyUrl": "uri",
  "pydantic.AnyHttpUrl": "uri",
  "pydantic.HttpUrl": "uri",
  "pydantic.EmailStr": "email",
};

/** pydantic's names for a type with one setting. */
const SHORTHANDS: Readonly<Record<string, readonly ["int" | "float" | "str" | "bool", string?]>> = {
  PositiveInt: ["int", "gt"],
  NegativeInt: ["int", "lt"],
  NonNegativeInt: ["int", "ge"],
  NonPositiveInt: ["int", "le"],
  PositiveFloat: ["float", "gt"],
  NegativeFloat: ["float", "lt"],
  NonNegativeFloat: ["float", "ge"],
  NonPositiveFloat: ["float", "le"],
  StrictInt: ["int", "strict"],
  StrictFloat: ["float", "strict"],
  StrictStr: ["str", "strict"],
  StrictBool: ["bool", "strict"],
  "conint()": ["int"],
  "confloat()": ["float"],
  "constr()": ["str"],
};

/** The markers of `annotated_types`, and the setting that each stands for. */
const MARKERS: Readonly<Record<string, string>> = {
  "Ge()": "ge",
  "Gt()": "gt",
  "Le()": "le",
  "Lt()": "lt",
  "MultipleOf()": "multiple_of",
  "MinLen()": "min_length",
  "MaxLen()": "max_length",
};

export function setting(name: string, value: Value, at: Span = value): Entry {
  return makeEntry(stringValue(computedAt(at), name), value);
}

export function typeOf(written: Value, scope: Scope): PythonType {
  let type: PythonType = { kind: "unknown", at: written };
  scope.evaluation.budget.nested(written, () => {
    type = readType(evaluateQuoted(written, scope), written, scope) ?? type;
    return written;
  });
  return type;
}

function readType(value: Value, at: Span, scope: Scope): PythonType | undefined {
  const known = meaningOf(value, scope);
  if (value.kind === "null") return { kind: "none", at };
  if (known?.kind === "class") return typeOfClass(known, at);
  if (known?.kind === "union")
    return unionOf(
      known.options.map((each) => typeOf(each, scope)),
      at,
    );
  const path = pathOf(value, scope);
  const format = FORMATS[path];
  if (format !== undefined)
    return { kind: "formatted", name: path.replace(/.*\./, ""), format, at };
  const [kind, name] = SHORTHANDS[PYDANTIC.exec(path)?.[1] ?? ""] ?? [];
  if (kind && known?.kind === "external") {
    const limit =
      name === "strict" ? booleanValue(computedAt(at), true) : numberValue(computedAt(at), "0");
    return withEntries(
      { kind, at },
      name === undefined ? (known.args?.entries() ?? []) : [setting(name, limit)],
    );
  }
  return standardType(
    STANDARD.exec(path)?.[1] ?? "",
    known?.kind === "generic" ? known.args : [],
    at,
    scope,
  );
}

function standardType(
  name: string,
  args: readonly Value[],
  at: Span,
  scope: Scope,
): PythonType | undefined {
  const inner = (index: number): PythonType =>
    args[index] ? typeOf(args[index], scope) : { kind: "any", at };
  const [plain, collection] = [PLAIN[name], COLLECTIONS[name]];
  if (typeof plain === "string") return { kind: plain, at };
  if (typeof collection === "string") return { kind: "list", name: collection, item: inner(0), at };
  switch (name) {
    case "dict":
    case "Dict":
    case "Mapping":
    case "MutableMapping":
      return { kind: "dict", key: inner(0), value: inner(1), at };
    case "tuple":
    case "Tuple":
      return args.length === 0 || pathOf(args[1], scope) === "builtins.Ellipsis"
        ? { kind: "list", name: "tuple", item: inner(0), at }
        : { kind: "tuple", items: args.map((_, index) => inner(index)), at };
    case "Optional":
      return unionOf([inner(0), { kind: "none", at }], at);
    case "Union":
      return unionOf(
        args.map((_, index) => inner(index)),
        at,
      );
    case "Literal": {
      const values = literalsIn(args, scope);
      return values.every(({ kind }) => kind !== "unknown" && kind !== "array")
        ? { kind: "literal", values, at }
        : undefined;
    }
    case "Annotated":
      return args.slice(1).reduce((type, each) => withMetadata(type, each, scope), inner(0));
    case "Required":
    case "NotRequired":
    case "ReadOnly":
    case "Final":
      return inner(0);
    default:
      return undefined;
  }
}

function literalsIn(args: readonly Value[], scope: Scope): Value[] {
  return args.flatMap((each) => {
    const known = meaningOf(each, scope);
    if (each.kind === "array" && !each.open) return each.items;
    return known?.kind === "generic" ? literalsIn(known.args, scope) : each;
  });
}

function unionOf(written: readonly PythonType[], at: Span): PythonType {
  const flat = written.flatMap((type) =>
    type.kind === "union" && !type.settings ? type.options : type,
  );
  const isBare = (type: PythonType): boolean =>
    Object.keys(type).length === 2 && type.kind !== "unknown";
  const options = flat.filter(
    (type, index) =>
      !isBare(type) || flat.findIndex((each) => isBare(each) && each.kind === type.kind) === index,
  );
  return options.length === 1 && options[0] ? options[0] : { kind: "union", options, at };
}

export function withEntries(type: PythonType, entries: readonly Entry[]): PythonType {
  return { ...type, settings: [...(type.settings ?? []), ...entries] };
}

export function isField(value: Value | undefined, scope: Scope): boolean {
  return /^(pydantic(\.fields)?\.Field|dataclasses\.field)\(\)$/.test(pathOf(value, scope));
}

/** A type with one more item of its `Annotated`, or with the `Field` that is its default. */
export function withMetadata(type: PythonType, item: Value, scope: Scope): PythonType {
  if (item.kind === "string" || pathOf(item, scope).startsWith(SOME_TEXT))
    return { ...type, remark: type.remark ?? item };
  const known = meaningOf(item, scope);
  const args = known?.kind === "external" ? known.args : undefined;
  const name = PYDANTIC.exec(pathOf(item, scope))?.[1] ?? "";
  const first = args?.positional[0]?.();
  if (args && (isField(item, scope) || /^(StringConstraints|Interval)\(\)$/.test(name))) {
    const entries = [...(first ? [setting("default", first)] : []), ...args.entries()];
    const isEllipsis = ({ name: key, value }: Entry): boolean =>
      key === "default" && pathOf(value, scope) === "builtins.Ellipsis";
    return {
      ...withEntries(
        type,
        entries.filter((entry) => !isEllipsis(entry)),
      ),
      firstField: type.firstField ?? entries,
      // pydantic takes a dataclass's `metadata` for more settings.
      isOpen: type.isOpen === true || args.isOpen || (args.keywords.has("metadata") && name === ""),
    };
  }
  const marker = MARKERS[name];
  if (marker !== undefined && first) return withEntries(type, [setting(marker, first, item)]);
  if (/^(Before|After|Wrap)Validator\(\)$/.test(name))
    return {
      ...type,
      validator: eitherOf(type.validator, { at: item, isBefore: !name.startsWith("After") }),
    };
  // pydantic passes over what it does not know, but a class of the project's may bring a schema of its own.
  return item.kind === "unknown"
    ? { kind: "unknown", at: type.at, settings: type.settings, remark: type.remark }
    : type;
}

export function eitherOf(a: OwnValidator | undefined, b: OwnValidator): OwnValidator {
  return a?.isBefore ? a : b;
}

/** The dotted names that an annotation is made of at its top: its options, and the items of an `Annotated`. */
export function pathsIn(written: Value, scope: Scope, entersUnions = true): string[] {
  const value = evaluateQuoted(written, scope);
  const known = meaningOf(value, scope);
  const path = pathOf(value, scope);
  const parts =
    known?.kind === "generic" && /\.(Optional|Union)$/.test(path)
      ? known.args
      : known?.kind === "union" && known.options;
  if (parts) return entersUnions ? parts.flatMap((each) => pathsIn(each, scope)) : [];
  if (known?.kind === "class") return lineageOf(known).foreign;
  if (known?.kind !== "generic" || !path.endsWith(".Annotated")) return [path];
  return known.args.flatMap((each, index) =>
    index === 0 ? pathsIn(each, scope, entersUnions) : pathOf(each, scope),
  );
}
