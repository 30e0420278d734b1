import type { DeclarationForm, Framework } from "../../frameworks/framework";
import type { Span } from "../../model/span";
import { entriesOf, type ObjectValue, type Value } from "../../model/value";
import { PARAMETER_KEYS, SCHEMA_KEYS } from "../envelope";
import { meaningOf, type Scope } from "./scope";

/** What a declaration gives, before its schema is published or its handler is read. */
export interface DeclaredTool {
  readonly name: Value;
  readonly description: Value | undefined;
  /** Undefined for a tool that declares none. */
  readonly schema: Value | undefined;
  readonly schemaKey: string | undefined;
  readonly handler: Value | undefined;
  /** The member that holds the handler, by which the project's own code calls it. */
  readonly handlerKey?: string | undefined;
  /** The other members of its object or class, which may take its arguments too. */
  readonly methods?: readonly Value[];
  /** The options or the envelope that it was read from. */
  readonly object: ObjectValue | undefined;
  readonly holder: string;
  /** The call that it is given to, if it is given to one. */
  readonly callee: string | undefined;
  readonly use: FormUse | undefined;
  /** The configuration says that it is a tool. */
  readonly isDeclared?: boolean;
}

export interface FormUse {
  readonly framework: Framework;
  readonly form: DeclarationForm;
  readonly versions: string;
  readonly at: Span;
  /** The receiver could not be resolved, and only the method's name and the project's dependencies point to it. */
  readonly isGuess?: boolean;
}

export const SCHEMA_NAMES = [
  ...SCHEMA_KEYS,
  ...PARAMETER_KEYS,
  "schema",
  "argsShape",
  "argsSchema",
  "paramsSchema",
  "zodSchema",
];

export const HANDLER_NAMES = [
  "execute",
  "handler",
  "run",
  "func",
  "call",
  "_call",
  "callback",
  "invoke",
  "handle",
];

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
