import type { Span } from "../model/span";
import type { Chain, Notation, Step, Tool } from "../model/tool";
import {
  arrayValue,
  computedAt,
  entryOf,
  get,
  isSettled,
  objectValue,
  unknownValue,
  type Value,
} from "../model/value";
import { FLAGS, notationOf, publish } from "./builder";
import { valueJson } from "./value-json";

/** The calls that the builder's final value comes from: the last `.schema()`, and those after it. */
export function liveSteps(steps: readonly Step[]): readonly Step[] {
  return steps.slice(
    Math.max(
      0,
      steps.findLastIndex((step) => step.kind === "schema"),
    ),
  );
}

function finalValue(steps: readonly Step[], at: Span): Value {
  const live = liveSteps(steps);
  const base = live[0]?.kind === "schema" ? live[0].value : objectValue(computedAt(at), []);
  const params = live.flatMap((step) =>
    step.kind === "param" ? [[step.name, step.type] as const] : [],
  );
  const written = valueJson.withEntries(base, params);
  const doubt = live.find((step) => step.kind === "unknown");
  if (!doubt) return written;
  return written.kind === "object" ? { ...written, open: true } : unknownValue(doubt.at);
}

/** Runs the builder on a chain that was read from source, where any part may be unknown. */
export function runChain(
  calls: Pick<Chain, "start" | "steps" | "build">,
  name: Span,
): Pick<Tool, "chain" | "schema"> {
  const written = finalValue(calls.steps, name);
  const notation = knownNotation(written);
  const chain = { ...calls, written, notation };
  if (notation === "unknown") {
    return { chain, schema: written.kind === "unknown" ? written : unknownValue(written) };
  }
  const schema = publish(valueJson, written);
  return { chain, schema: notation === "shorthand" ? withDoubts(schema, written) : schema };
}

export function knownNotation(written: Value): Notation {
  if (written.kind === "unknown") return "unknown";
  const notation = notationOf(valueJson, written);
  if (notation === "full" || notation === "non-object") return notation;
  const halfFull = entryOf(written, "type") ?? entryOf(written, "properties");
  const couldBeSchema = halfFull !== undefined && !isSettled(written);
  return couldBeSchema || get(written, "type")?.kind === "unknown" ? "unknown" : notation;
}

/** Shorthand with unknown parts may publish more properties, and may require other ones. */
function withDoubts(schema: Value, written: Value): Value {
  if (schema.kind !== "object" || written.kind !== "object") return schema;
  const undecided = ({ value }: { value: Value }): boolean =>
    !isSettled(value) || FLAGS.some((flag) => get(value, flag)?.kind === "unknown");
  const doubtful = new Set(written.entries.filter(undecided).map((entry) => entry.name));
  if (!written.open && doubtful.size === 0) return schema;
  const entries = schema.entries.map((entry) => {
    const { value } = entry;
    if (value.kind === "object") return { ...entry, value: { ...value, open: written.open } };
    if (value.kind !== "array") return entry;
    const certain = value.items.filter((name) => !doubtful.has(valueJson.string(name) ?? ""));
    return { ...entry, value: arrayValue(value, certain, true) };
  });
  return objectValue(schema, entries);
}
