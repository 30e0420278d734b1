import { unitOf, type SourceFile } from "../../model/span";
import type { Files } from "../files";
import type { Host } from "../host";
import { finderOf } from "../questions";
import { lexWithoutTests } from "./file";
import { HandlerFinder } from "./handlers/handlers";
import { Modules } from "./modules";
import { rustResolver, type Definition } from "./names";
import { factsAbout } from "./reader";
import { newScope } from "./scope";

export function rustHost(source: SourceFile, files: Files): Host<Definition> {
  const file = files.parsed(source, lexWithoutTests);
  const modules = new Modules(file, files);
  const facts = factsAbout(file, modules, files);
  return {
    find: finderOf(rustResolver(modules, files)),
    handlerOf({ name, schema }, lookups) {
      const scope = newScope(file, unitOf(source, 0, 0), lookups, facts);
      return new HandlerFinder(schema, 0, scope).byName(name);
    },
  };
}
