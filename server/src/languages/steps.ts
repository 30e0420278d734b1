import { textOf } from "../model/span";
import type { MethodCall, Step } from "../model/tool";
import type { Value } from "../model/value";

/** A `.param()` or `.schema()` call. One that lacks an argument may be anything. */
export function stepOf(call: MethodCall, [first, second]: readonly Value[]): Step {
  if (first && textOf(call.method) === "schema") return { kind: "schema", call, value: first };
  return first && second
    ? { kind: "param", call, name: first, type: second }
    : { kind: "unknown", at: call.method };
}
