import { fromDraft } from "../languages/drafts";
import { ITEMS, type Parse } from "../model/handler";
import { toJson, type Json } from "../model/json";
import { attributeOf, textOption, type RustType } from "../model/rust-type";
import { innermost } from "../model/serde-names";
import { isSourceOfSchema } from "../model/tool";
import { get, isComplete, isSettled, itemsOf } from "../model/value";
import { compile } from "../schema/conformant";
import { routesTo, type Route } from "../schema/routes";
import { typesOf } from "../schema/types";
import { oncePerTree } from "../schema/walk";
import type { ToolTree } from "../validators/tool-tree";
import { typeAt } from "../validators/serde";
import type { CallOutcome, Validator } from "../validators/validator";
import { callAround } from "./counterexamples";
import { ValidValues } from "../schema/valid-values";

/** A call that the schema allows, and what a type of the tool's makes of it. */
export interface Probe {
  readonly route: Route;
  /** The value that is tried at the route. */
  readonly value: Json;
  readonly args: Json;
  readonly outcome: CallOutcome;
  readonly validator: Validator;
}

const MOST_PROBES = 400;
const DEEPEST_PROBE = 5;

/** Tries each kind of value that the schema allows, in each place, on the types that the arguments are parsed into. */
export const probesOf = oncePerTree((tree: ToolTree): readonly Probe[] => {
  // What a framework derives from the very schema that it parses with has its own rules.
  const parsers = tree.validators.filter(
    ({ parse }) => parse && !isSourceOfSchema(parse, tree.tool),
  );
  if (parsers.length === 0 || tree.root.value.kind !== "object") return [];

  const base = new ValidValues(tree).first(tree.root);
  const routes = tree.nodes
    .flatMap((node) => routesTo(node, tree).slice(0, 1))
    .filter(({ isAlternative, path }) => !isAlternative && path.length <= DEEPEST_PROBE);
  const trials = routes
    .flatMap((route) => valuesFor(route, tree).map((value) => ({ route, value })))
    .slice(0, MOST_PROBES);
  return trials.flatMap(({ route, value }) => {
    const args = callAround(value, route, tree, base);
    const sent = fromDraft(args, tree.tool.schema);
    return parsers
      .filter(({ parse }) => parse && !dependsOnChoice(route.path, parse))
      .map((validator) => ({
        route,
        value,
        args,
        validator,
        outcome: validator.judge(sent, tree, () => ({ violations: [] })),
      }));
  });
});

/** A flat schema often stands for a union. What one variant makes of a value says nothing about the others. */
export function dependsOnChoice(whole: readonly string[], { parser, path: base }: Parse): boolean {
  const path = whole.slice(base.length);
  if (parser.kind === "zod") return parser.schema.choosesAbove(path);
  if (parser.kind === "pydantic") return path.length > 1;
  return path.some((_, length) => {
    const holder = typeAt(parser.type, path.slice(0, length));
    return holder !== undefined && isChoice(holder) && !isTagOf(holder, path[length]);
  });
}

function isChoice(type: RustType): boolean {
  const named = innermost(type);
  if (named.kind !== "named") return false;
  const { body } = named.definition;
  return (
    body.style === "enum" ||
    body.fields.some((field) => {
      const inner = innermost(field.type);
      return (
        attributeOf(field, "flatten") &&
        inner.kind === "named" &&
        inner.definition.body.style === "enum"
      );
    })
  );
}

function isTagOf(type: RustType, key: string | undefined): boolean {
  const named = innermost(type);
  return named.kind === "named" && textOption(attributeOf(named.definition, "tag")) === key;
}

function valuesFor({ node }: Route, tree: ToolTree): Json[] {
  if (!isSettled(node.value)) return [];
  const listed = get(node.value, "enum");
  if (listed) return itemsOf(listed).filter(isComplete).map(toJson);
  const types = typesOf(node.value, tree);
  const values = types || node.place === "root" ? new ValidValues(tree).all(node) : [];
  const number = values.find((value) => typeof value === "number");
  return number !== undefined && types?.includes("number") ? [...values, number + 0.5] : values;
}

/** Whether the schema really allows a probe's call. Asked only of those that show something. */
export function isAllowed({ args }: Probe, tree: ToolTree): boolean {
  return compile(tree)([args])[0]?.violations?.length === 0;
}

/** Whether a path in a call is the one that a route leads to. */
export function leadsToPath({ path }: Pick<Route, "path">, concrete: readonly string[]): boolean {
  return (
    path.length === concrete.length &&
    path.every((step, index) => step === ITEMS || step === concrete[index])
  );
}
