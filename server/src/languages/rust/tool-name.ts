import type { Tool } from "../../model/tool";
import { unknownValue, type Value } from "../../model/value";
import { tokenAt, type Scope } from "./scope";
import type { Run } from "./tokens";

export function asName(value: Value | undefined, site: Run, scope: Scope): Tool["name"] {
  if (value?.kind === "string" || value?.kind === "unknown") return value;
  return unknownValue(value ?? tokenAt(scope, site.from));
}
