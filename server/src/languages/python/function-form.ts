import { SOME_SERVER, type PythonFramework } from "../../frameworks/python";
import { isAliased, settingOf, type PythonField, type PythonModel } from "../../model/python-type";
import type { Span } from "../../model/span";
import type { FrameworkUse, Tool } from "../../model/tool";
import {
  booleanOf,
  computedAt,
  stringOf,
  stringsOf,
  stringValue,
  unknownValue,
  type StringValue,
  type Value,
} from "../../model/value";
import { opened } from "../mutation";
import { isDecorator } from "./calls";
import { parseAsLangChain, parseDocstring, withSectionsApart, type Docstring } from "./docstrings";
import { evaluate } from "./evaluate";
import { faultOf } from "./faults";
import { functionHandler } from "./handlers/handlers";
import { asDocstring } from "./literals";
import { modelOfClass, schemaOfModel } from "./pydantic/models";
import { publishModel } from "./pydantic/publish";
import { rewritten } from "./pydantic/rewrites";
import { frameworkOf, rowFor } from "./releases";
import { meaningOf, spanAt, type FunctionMeaning, type Registration, type Scope } from "./scope";
import { adapted, copied, parametersFor, type Parameter } from "./signature";
import { childOf, docstringNodeOf, sourceOf, undecorated } from "./syntax";

/** The tool that a framework makes of a function. */
export function toolOfFunction(
  registration: Registration,
  declaration: Span,
  scope: Scope,
): Tool | undefined {
  const { path, options, at } = registration;
  const plain = frameworkOf(path, scope);
  const fn = meaningOf(registration.fn, scope);
  if (!plain || fn?.kind === "parameter") return undefined;
  const given = givenName(registration, plain.nameKey);
  if (fn?.kind !== "function") {
    // What has been made into a tool already is listed where that was done.
    const isUnread = given?.kind === "string" || (!fn && !path.startsWith(SOME_SERVER));
    const unknown = unknownValue(registration.fn);
    const name = given?.kind === "string" ? given : unknown;
    return isUnread
      ? { declaration, name, schema: unknown, framework: { ...useOf(plain, at), runs: "unknown" } }
      : undefined;
  }
  const release = rowFor(plain.package, plain.releases, scope);
  const framework = withOptions({ ...plain, ...(release ?? plain.releases[0]) }, registration);
  const definition = undecorated(fn.node);
  const [nameNode = definition, parameterList = definition] = [
    childOf(definition, "name"),
    childOf(definition, "parameters"),
  ];
  const own = stringValue(
    computedAt(spanAt(fn.scope, nameNode)),
    sourceOf(nameNode, fn.scope.unit),
  );
  const name = given ?? (options?.isOpen || fn.isRenamed ? unknownValue(registration.fn) : own);
  const doc = docOf(fn);
  const docstring = docstringOf(doc, framework);
  const isMethod = !/\(\)\.tool$/.test(path) && !path.startsWith(SOME_SERVER);
  const parameters = parametersFor(fn, framework, stringsOf(options?.get("exclude_args"))).filter(
    ({ role }) => role !== "self" || !isMethod,
  );
  const fields = parameters
    .filter(
      ({ isHidden, role }) =>
        isHidden === false && (role !== "rest" || framework.quirks.includes("publishes-stars")),
    )
    .map((field) => {
      const words = docstring?.parameters.get(field.name.value);
      return adapted(field, framework, doc && words ? stringValue(doc, words) : undefined);
    });
  const argsSchema = options?.get("args_schema");
  const ownClass = meaningOf(argsSchema, scope);
  // An adapter has neither a name nor a schema until run time.
  if (name.kind !== "string" && argsSchema?.kind === "unknown" && ownClass?.kind !== "class")
    return undefined;
  const model = argsSchema
    ? ownClass?.kind === "class" && modelOfClass(ownClass, argsSchema)
    : modelOfSignature(own, stringOf(name) ?? own.value, fields, parameters, fn, framework);
  const root = { ...spanAt(fn.scope, parameterList), end: parameterList.start + 1 };
  const published = model
    ? publishFor(model, framework, argsSchema ?? root)
    : argsSchema?.kind === "object" && argsSchema;
  const readable = published || unknownValue(argsSchema ?? root);
  const isExact = release !== undefined && fn.wrapping !== "reshapes";
  const schema = isExact ? readable : (opened(readable) ?? readable);
  const runs = (model && "parser") || (published && "nothing") || "unknown";
  const alias = framework.quirks.includes("passes-aliases")
    ? fields.find(({ type }) => settingOf(type, "alias"))
    : undefined;
  const failure =
    alias && isAliased(alias)
      ? `${own.value}() got an unexpected keyword argument '${alias.key}'`
      : undefined;
  const pydantic = model
    ? {
        ...schemaOfModel(model, scope),
        parsesText: framework.parsesText,
        isSignature: !argsSchema,
        failure,
      }
    : undefined;
  return {
    declaration,
    name: name.kind === "string" ? name : unknownValue(name),
    description:
      options?.get(framework.descriptionKey) ??
      (doc && docstring ? stringValue(doc, docstring.summary) : doc),
    schema,
    derivedFrom: fn.wrapping === "reshapes" ? undefined : pydantic,
    framework: { ...useOf(framework, at), runs: isExact ? runs : "unknown" },
    fault: isExact
      ? faultOf({
          registration,
          framework,
          parameters,
          model: model || undefined,
          doc,
          docstring,
          name: own,
        })
      : undefined,
    handler: functionHandler(fn, schema, model ? model.fields : undefined),
  };
}

function useOf(
  { name, title, repair, runsJsonschema }: PythonFramework,
  at: Span,
): Omit<FrameworkUse, "runs"> {
  return { name, title, at, repair, runsJsonschema };
}

function givenName({ options, path, fn }: Registration, key: string): Value | undefined {
  const first =
    options?.get(key, isDecorator(path) ? 0 : 1) ??
    options?.get("name_or_fn") ??
    options?.get("name_or_callable");
  return first === fn || first?.kind === "null" ? undefined : first;
}

/** What the options of a registration, and of its server, change. */
function withOptions(
  framework: PythonFramework,
  { options, server }: Registration,
): PythonFramework {
  const is = (key: string, value: boolean): boolean =>
    booleanOf(options?.get(key) ?? server?.get(key)) === value;
  const isOff = {
    strict: is("strict_mode", false),
    inline: is("dereference_schemas", false),
  } as Record<string, boolean>;
  const readsDocstring =
    framework.docstring === "on-request"
      ? is("parse_docstring", true)
      : !is("use_docstring_info", false);
  return {
    ...framework,
    rewrites: framework.rewrites.filter((name) => !isOff[name]),
    docstring: readsDocstring ? framework.docstring : undefined,
    runsJsonschema: framework.runsJsonschema === true || is("strict_input_validation", true),
  };
}

function docOf({ node, scope }: FunctionMeaning): StringValue | undefined {
  const string = docstringNodeOf(undecorated(node));
  return asDocstring(string && evaluate(string, scope));
}

function docstringOf(
  doc: StringValue | undefined,
  { docstring, quirks }: PythonFramework,
): Docstring | undefined {
  if (!doc || !docstring) return undefined;
  if (docstring === "on-request") return parseAsLangChain(doc.value);
  return parseDocstring(
    quirks.includes("takes-tight-sections") ? withSectionsApart(doc.value) : doc.value,
  );
}

function modelOfSignature(
  fn: StringValue,
  tool: string,
  fields: PythonField[],
  parameters: readonly Parameter[],
  { wrapping }: FunctionMeaning,
  { modelName, checksCall, quirks }: PythonFramework,
): PythonModel {
  const takesAny = parameters.some(({ syntax }) => syntax.stars === 2);
  const byName = (field: PythonField): PythonField => {
    const isRequired = field.isRequired || (!field.assigned && field.default !== undefined);
    return {
      ...field,
      keys: [field.name.value],
      isRequired,
      default: isRequired ? undefined : field.default,
    };
  };
  return {
    name: stringValue(fn, modelName({ fn: fn.value, tool })),
    style: checksCall ? "call" : "model",
    fields: quirks.includes("copies-fields") ? fields.map(byName) : fields,
    extra: checksCall && !takesAny ? "forbid" : "ignore",
    isOpen:
      wrapping === "reshapes" ||
      parameters.some(
        ({ isHidden, role }) =>
          isHidden === undefined || (role === "rest" && !quirks.includes("publishes-stars")),
      ),
  };
}

export function publishFor(
  model: PythonModel,
  { quirks, rewrites }: PythonFramework,
  at: Span,
): Value {
  const own = quirks.includes("copies-fields")
    ? { ...model, extra: "ignore" as const, fields: model.fields.map(copied) }
    : model;
  return rewritten(publishModel(own, at), rewrites);
}
