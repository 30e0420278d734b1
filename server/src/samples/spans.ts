import { firstOf } from "../model/collections";
import { childAt } from "../model/pointer";
import { get, stringOf, type ObjectValue, type Value } from "../model/value";
import { fromAttributes } from "./attributes";
import { bareCall, type Call } from "./calls";
import { FLAT_ARGUMENTS, FLAT_IDS, FLAT_NAME } from "./log-forms";

/** The calls that a tracer has flattened into attributes. It leaves out the arguments unless it is told to record content. */
export function flattenedCalls(attributes: ObjectValue): Call[] {
  return attributes.entries.flatMap(({ name: key, value: name }) => {
    const prefix = key.includes(".") ? FLAT_NAME.exec(key)?.[1] : undefined;
    if (prefix === undefined || name.kind !== "string") return [];
    const args = firstOf(FLAT_ARGUMENTS, (ending) => get(attributes, prefix + ending));
    const owner = prefix.replace(/function\.$/, "");
    const id = firstOf(FLAT_IDS, (ending) => stringOf(get(attributes, owner + ending)));
    return args ? { ...bareCall(args), item: attributes, name, id, isMarked: true } : [];
  });
}

/** OpenInference has a tool's arguments as the input of its span. Exporters write the attributes flat or nested. */
export function callOfSpan(span: Value): Call | undefined {
  const written = get(span, "attributes") ?? span;
  const attributes = written.kind === "array" ? fromAttributes(written) : written;
  const at = (key: string): Value | undefined =>
    get(attributes, key) ?? key.split(".").reduce(childAt, attributes);
  const args = at("input.value");
  if (!args) return undefined;
  const isTool = stringOf(at("openinference.span.kind") ?? get(span, "span_kind")) === "TOOL";
  const name = at("tool.name") ?? (isTool ? get(span, "name") : undefined);
  return name?.kind === "string"
    ? {
        ...bareCall(args),
        item: span,
        name,
        id: stringOf(at("tool.id") ?? at("tool_call.id")),
        isMarked: true,
      }
    : undefined;
}
