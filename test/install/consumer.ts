import { tool, type CallResult } from "slotlint";

type Same<A, B> =
  (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

/** Compiles only when the value's type is exactly `Expected`. */
function exactly<Expected>() {
  return function <Actual>(
    value: Actual,
    ...proof: Same<Actual, Expected> extends true ? [] : [never]
  ) {
    return [value, proof];
  };
}

export const simple = tool("t", "d")
  .param("a", "str")
  .param("b", "u32")
  .param("trap", "usize")
  .build((args) => exactly<{ a: string; b: number; trap: string }>()(args));

export const extended = tool("t", "d")
  .param("lost", "string")
  .schema({ mode: { enum: ["x", "y"] }, limit: { type: "integer", default: 1 }, dropped: 3 })
  .param("on", "bool")
  .build((args) => exactly<{ mode: "x" | "y"; on: boolean; limit?: number | null }>()(args));

export const full = tool("t", "d")
  .schema({
    type: "object",
    properties: {
      id: { type: ["string", "null"] },
      tags: { type: "array", items: { type: "string" } },
    },
    required: ["id"],
  })
  .build((args) => exactly<{ id: string; tags?: unknown[] | null }>()(args));

export const result: Promise<CallResult<number>> = tool("t", "d")
  .build(async () => 1)
  .call({});
