import { LANGCHAIN_BASE, PYTHON_LANGCHAIN } from "../../frameworks/python";
import { firstOf } from "../../model/collections";
import type { Tool } from "../../model/tool";
import { unknownValue, type Value } from "../../model/value";
import { looksLikeSchema } from "../envelope";
import { classMember, headOfClass, lineageOf } from "./definitions";
import { publishFor } from "./function-form";
import { dictionaryHandler, functionHandler } from "./handlers/handlers";
import { modelOfClass, schemaOfModel } from "./pydantic/models";
import { publishModel } from "./pydantic/publish";
import { meaningOf, pathOf, type ClassMeaning, type FunctionMeaning } from "./scope";

const HANDLER_METHODS = ["_run", "_arun", "execute", "run", "call", "__call__"];

/** A class with a `name`, and either an `args_schema` or a schema that is written out. */
export function toolOfClass(owner: ClassMeaning): Tool | undefined {
  const { scope } = owner;
  const declaration = headOfClass(owner);
  const member = (key: string): Value | undefined => {
    const value = classMember(owner, key, declaration);
    const known = meaningOf(value, scope);
    const isField = known?.kind === "external" && pathOf(value, scope).endsWith(".Field()");
    return isField ? known.args?.get("default", 0) : value;
  };
  const name = member("name");
  if (name?.kind !== "string" || name.value === "") return undefined;
  const methods = HANDLER_METHODS.map((key) => meaningOf(member(key), scope)).filter(
    (each): each is FunctionMeaning => each?.kind === "function",
  );
  // A base class's method goes on to the tool's own, by ways that differ.
  const fn = methods.find(
    ({ scope: { unit } }) => unit.file === scope.unit.file && unit.start > scope.unit.start,
  );
  const common = {
    declaration,
    name,
    description: member("description"),
    surroundings: scope.evaluation.facts.surroundings,
  } as const;
  const written = firstOf(["args_schema", "parameters", "input_schema", "inputSchema"], (key) => {
    const value = member(key);
    return value && (looksLikeSchema(value) || (key === "args_schema" && value.kind === "unknown"))
      ? value
      : undefined;
  });
  const known = meaningOf(written, scope);
  if (!written) return undefined;
  if (known?.kind !== "class")
    return { ...common, schema: written, handler: fn && dictionaryHandler(fn, written) };
  const model = modelOfClass(known, written);
  if (!model) return { ...common, schema: unknownValue(written, "derived") };
  const isLangChain = lineageOf(owner).foreign.some((path) => LANGCHAIN_BASE.test(path));
  const schema = isLangChain
    ? publishFor(model, PYTHON_LANGCHAIN, model.name)
    : publishModel(model);
  const { name: id, title, repair } = PYTHON_LANGCHAIN;
  return {
    ...common,
    schema,
    derivedFrom: schemaOfModel(model, scope),
    framework: isLangChain
      ? { name: id, title, repair, at: declaration, runs: "parser" }
      : undefined,
    handler:
      isLangChain && fn ? functionHandler(fn, schema, model.fields, methods.length > 1) : undefined,
  };
}
