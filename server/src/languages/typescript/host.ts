import { spanOf, unitOf, type SourceFile } from "../../model/span";
import type { Files } from "../files";
import type { Host } from "../host";
import { finderOf } from "../questions";
import { handlerByName, registeredHandler } from "./handlers/handlers";
import { Imports } from "./modules";
import { typeScriptResolver, type Definition } from "./names";
import { parseFile } from "./parse";
import { newScope } from "./scope";

export function typeScriptHost(source: SourceFile, files: Files): Host<Definition> {
  const file = files.parsed(source, parseFile);
  return {
    find: finderOf(typeScriptResolver(new Imports(file, files))),
    handlerOf({ name, schema, envelope }, lookups) {
      const unit = unitOf(source, 0, 0);
      const [at, scope] = [spanOf(unit), newScope(file, unit, lookups)];
      return envelope?.flavour === "vscode" && name.kind === "string"
        ? registeredHandler(name.value, schema, at, scope)
        : handlerByName(name, schema, at, scope);
    },
  };
}
