import { LIMITS } from "../../../model/limits";
import type {
  OwnValidator,
  PydanticSchema,
  PythonEnum,
  PythonField,
  PythonModel,
  PythonType,
} from "../../../model/python-type";
import type { Span } from "../../../model/span";
import {
  booleanOf,
  computedAt,
  entriesOf,
  numberValue,
  stringOf,
  stringValue,
  type Entry,
  type StringValue,
  type Value,
} from "../../../model/value";
import { answersInTurn } from "../../questions";
import { basesOf, hasDecorator, headOfClass, lineageOf } from "../definitions";
import { evaluate } from "../evaluate";
import { asDocstring } from "../literals";
import type { Node } from "../parser";
import {
  lookUp,
  meaningOf,
  nodeOf,
  pathOf,
  spanAt,
  type ClassMeaning,
  type Resolved,
  type Scope,
} from "../scope";
import { childOf, decoratorsOf, sourceOf, undecorated } from "../syntax";
import { eitherOf } from "./annotations";
import { fieldOf } from "./fields";
import { publishModel } from "./publish";

/** Reads the project's classes as types. */

const NEWEST_PYDANTIC = "2.14";

export function schemaOfModel(model: PythonModel, { evaluation }: Scope): PydanticSchema {
  return {
    model,
    release:
      /^2\.\d+(?=\.\d+$)/.exec(evaluation.facts.versions.pydantic ?? "")?.[0] ?? NEWEST_PYDANTIC,
  };
}

export function modelOfClass(owner: ClassMeaning, at: Span): PythonModel | undefined {
  const type = typeOfClass(owner, at);
  return type?.kind === "model" ? type.definition : undefined;
}

/** What `model_json_schema()` gives. */
export function schemaOfClass(owner: ClassMeaning, at: Span): Value | undefined {
  const model = modelOfClass(owner, at);
  const schema = model && publishModel(model);
  if (model && schema)
    owner.scope.evaluation.published.set(schema.unit, schemaOfModel(model, owner.scope));
  return schema;
}

const NEUTRAL_BASES =
  /^(builtins\.(object|str|int)|abc\.ABC|enum\.\w+|pydantic(\.main)?\.BaseModel|typing(_extensions)?\.TypedDict)$/;

export function typeOfClass(owner: ClassMeaning, at: Span): PythonType | undefined {
  const { unit, evaluation } = owner.scope;
  const done = evaluation.definitions.get(unit);
  if (done)
    return "fields" in done
      ? { kind: "model", definition: done, at }
      : { kind: "enum", definition: done, at };
  const { classes, foreign } = lineageOf(owner);
  const has = (base: RegExp): boolean => foreign.some((path) => base.test(path));
  const bodies = classes.map(bodyOf);
  const isHooked = bodies.some(({ isIrregular }) => isIrregular);
  if (
    isHooked ||
    !foreign.every((path) => NEUTRAL_BASES.test(path)) ||
    evaluation.definitions.size > LIMITS.types
  )
    return undefined;
  const [own] = bodies;
  const nameNode = childOf(undecorated(owner.node), "name");
  if (!own || !nameNode) return undefined;
  const name = stringValue(computedAt(spanAt(owner.scope, nameNode)), sourceOf(nameNode, unit));
  if (has(/^enum\./))
    return enumOf(
      name,
      own,
      has(/\.(str|StrEnum)$/) ? "str" : has(/\.(int|IntEnum)$/) && "int",
      at,
    );
  const style =
    (has(/BaseModel$/) && "model") ||
    (has(/TypedDict$/) && "typed-dict") ||
    (hasDecorator(owner, /dataclass$/) && "dataclass");
  if (!style)
    return foreign.length === 0 && decoratorsOf(owner.node).length === 0
      ? { kind: "arbitrary", name: name.value, at }
      : undefined;
  return { kind: "model", definition: modelOf(name, style, bodies.toReversed(), owner.scope), at };
}

interface Body {
  readonly owner: ClassMeaning;
  readonly doc: Value | undefined;
  readonly assignments: readonly {
    readonly node: Node;
    readonly name: Node;
    readonly scope: Scope;
  }[];
  readonly methods: readonly Resolved[];
  /** It has a hook of pydantic's or of `Enum`'s, or binds several names at once. */
  readonly isIrregular: boolean;
  /** Those of an inner `class Config`, and of `model_config`. */
  readonly config: readonly Entry[] | undefined;
}

function bodyOf(owner: ClassMeaning): Body {
  const members =
    answersInTurn("method", "", LIMITS.types, (search) =>
      lookUp(owner.scope, headOfClass(owner), search),
    ) ?? [];
  const assignments = members.flatMap((member) => {
    const node = member.definition.kind === "assignment" ? nodeOf(member) : undefined;
    const name = childOf(node, "left");
    return node && name ? { node, name, scope: member.scope } : [];
  });
  const [first] = members;
  const docNode = first && /^[ru]?["']/i.test(first.scope.unit.text) ? nodeOf(first) : undefined;
  const doc = first && docNode && evaluate(docNode, first.scope);
  const settings = assignments
    .filter(({ name, scope }) => sourceOf(name, scope.unit) === "model_config")
    .map(({ node, scope }) => {
      const value = evaluate(childOf(node, "right") ?? node, scope);
      const known = meaningOf(value, scope);
      if (value.kind === "object") return entriesOf(value);
      return known?.kind === "external" && known.path.endsWith(".ConfigDict()")
        ? known.args?.entries()
        : undefined;
    });
  const inner = lookUp(owner.scope, headOfClass(owner), { kind: "method", subject: "Config" });
  const innerNode = inner?.definition.kind === "class" ? nodeOf(inner) : undefined;
  const legacy =
    inner && innerNode
      ? bodyOf({ kind: "class", node: innerNode, scope: inner.scope }).assignments
      : [];
  const all = [basesOf(owner).entries(), legacy.map(entryOfAssignment), ...settings];
  return {
    owner,
    doc: asDocstring(doc),
    assignments,
    methods: members.filter(({ definition }) => definition.kind === "def"),
    isIrregular: members.some(({ scope }) => IRREGULAR.test(scope.unit.text)),
    config:
      !isConfiguredOutside(owner) && all.every((each) => each !== undefined)
        ? all.flat()
        : undefined,
  };
}

const IRREGULAR = /\bdef (__get_|_[a-z]+(_[a-z]+)*_\()|^\(?\w+(\s*,\s*\w+)+\)?\s*=/;

/** Any decorator but a plain `dataclass` may give a class a configuration. */
function isConfiguredOutside({ node, scope }: ClassMeaning): boolean {
  return decoratorsOf(node).some(
    (each) => !/^[\w.]*(dataclass(?![^]*config)|final$)/.test(sourceOf(each, scope.unit)),
  );
}

function entryOfAssignment({ node, name, scope }: Body["assignments"][number]): Entry {
  const key = stringValue(computedAt(spanAt(scope, name)), sourceOf(name, scope.unit));
  return {
    name: key.value,
    key,
    value: evaluate(childOf(node, "right") ?? node, scope),
    end: node.end,
  };
}

function enumOf(
  name: StringValue,
  { owner, doc, assignments }: Body,
  base: PythonEnum["base"] | false,
  at: Span,
): PythonType | undefined {
  const members = assignments.map(entryOfAssignment).filter((each) => !each.name.startsWith("_"));
  const isStrEnum = basesOf(owner).positional.some(
    (get) => pathOf(get(), owner.scope) === "enum.StrEnum",
  );
  const values = members.map(({ key, value }, index) => {
    if (pathOf(value, owner.scope) !== "enum.auto()") return value;
    if (isStrEnum) return stringValue(key, key.value.toLowerCase());
    return base === "str"
      ? stringValue(key, String(index + 1))
      : numberValue(key, String(index + 1));
  });
  if (values.length === 0 || values.some((value) => !("value" in value))) return undefined;
  const definition = { name, doc, base: base || undefined, values };
  owner.scope.evaluation.definitions.set(owner.scope.unit, definition);
  return { kind: "enum", definition, at };
}

/** Settings that change neither the schema nor which calls pass, and those that are modelled. */
const KNOWN_CONFIG =
  /^(extra|total|strict|(populate|validate)_by_name|arbitrary_types_allowed|validate_assignment|use_enum_values|frozen|from_attributes|protected_namespaces|json_encoders|defer_build|str_strip_whitespace)$/;

/** The bodies start with the furthest base. */
function modelOf(
  name: StringValue,
  style: PythonModel["style"],
  bodies: readonly Body[],
  { unit, evaluation }: Scope,
): PythonModel {
  const outer = evaluation.extra;
  const inherited = style === "model" ? "ignore" : outer;

  const config = bodies.flatMap((body) => body.config ?? []);
  const option = (key: string): Value | undefined =>
    config.findLast((entry) => entry.name === key)?.value;
  const extra = stringOf(option("extra"));
  const validators = bodies.flatMap(({ methods, assignments }) =>
    [...methods, ...assignments].flatMap(validatorOf),
  );
  const names = bodies.flatMap(({ assignments }) =>
    assignments.map(({ name, scope }) => sourceOf(name, scope.unit)),
  );
  // Which of several bases gives a field has changed between releases of pydantic.
  const isContested =
    new Set(names).size < names.length &&
    bodies.some(({ owner }) => basesOf(owner).positional.length > 1);
  const model: PythonModel = {
    name,
    style,
    doc: bodies.at(-1)?.doc,
    fields: [],
    extra: extra === "forbid" || extra === "allow" ? extra : inherited,
    isOpen:
      isContested ||
      bodies.some((body) => !body.config) ||
      config.some((entry) => !KNOWN_CONFIG.test(entry.name)),
    isStrict: booleanOf(option("strict")),
    trimsTexts: booleanOf(option("str_strip_whitespace")),
    allowsArbitrary: booleanOf(option("arbitrary_types_allowed")),
    validator: validators.reduce<OwnValidator | undefined>(eitherOf, undefined),
  };
  evaluation.definitions.set(unit, model);
  evaluation.extra = model.extra;
  const takesNames = booleanOf(option("populate_by_name") ?? option("validate_by_name"));
  const fields = new Map(
    bodies.flatMap((body) => fieldsOf(body, style)).map((field) => [field.name.value, field]),
  );
  for (const field of fields.values())
    model.fields.push(takesNames ? { ...field, keys: [...field.keys, field.name.value] } : field);
  evaluation.extra = outer;
  return model;
}

function fieldsOf({ assignments, config }: Body, style: PythonModel["style"]): PythonField[] {
  const isTotal = booleanOf(config?.find(({ name }) => name === "total")?.value) ?? true;
  return assignments.flatMap(({ node, name, scope }) => {
    const type = childOf(node, "type");
    const [text, annotation] = [sourceOf(name, scope.unit), sourceOf(type, scope.unit)];
    if (
      !type ||
      /^(\w+\.)?(ClassVar|KW_ONLY)\b/.test(annotation) ||
      (style === "model" && /^(\w+\.)?Final\b/.test(annotation) && childOf(node, "right")) ||
      (style === "model" && /^(_|model_config$)/.test(text))
    )
      return [];
    const field = fieldOf({ node, name, type, value: childOf(node, "right") }, scope);
    const [, marked] = /\b(Not)?Required\[/.exec(annotation) ?? [
      undefined,
      isTotal ? undefined : "Not",
    ];
    return style === "typed-dict" ? { ...field, isRequired: marked === undefined } : field;
  });
}

/** A method up to its parameters, or an assignment. */
function validatorOf({ scope: { unit } }: Pick<Resolved, "scope">): OwnValidator[] {
  const [head = unit.text] = /^[^]*?\bdef \w+/.exec(unit.text) ?? [];
  const found = /(?<=@|= *)[\w.]*validator\b|def (model_post_init|__post_init__|__init__)/.exec(
    head,
  );
  const isBefore = /mode\s*=\s*["'](before|wrap|plain)|pre\s*=\s*True|__init__/.test(head);
  return found
    ? [{ at: { unit, start: found.index, end: found.index + found[0].length }, isBefore }]
    : [];
}
