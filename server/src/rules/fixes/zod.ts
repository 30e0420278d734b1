import { cut, insertAfter, insertBefore, rewrite, type Change } from "../../model/change";
import type { Fix } from "../../model/finding";
import { code } from "../../model/phrasing";
import { spanOf, textOf } from "../../model/span";
import { stepsOf } from "../../model/value";
import { stepNamed, type ZodStep } from "../../model/zod-schema";
import type { SchemaNode } from "../../schema/walk";

const FILLS_IN = /^(default|prefault|catch)$/;

/** Makes all of an object's optional fields required and nullable, or none. The handler's types stay as they are. */
export function optionalsAsNullable(optionals: readonly SchemaNode[]): Fix[] {
  const changes = optionals.flatMap(({ value }): Change[] => {
    const steps = stepsOf(value);
    const step = stepNamed(steps, /^(optional|nullish)$/);
    if (!step || step.isConstructor || stepNamed(steps, FILLS_IN)) return [];
    if (stepNamed(steps, /^nullable$/)) return [cut(step.whole)];
    const conversion =
      step.method === "optional" ? ".transform((value) => value ?? undefined)" : "";
    return [rewrite(step.whole, `.nullable()${conversion}`)];
  });
  const title =
    "Make the optional fields nullable: callers must then send `null` for an absent one";
  return changes.length === optionals.length ? [{ title, changes, retypes: true }] : [];
}

/** Calls another constructor with the same arguments. */
export function renameConstructor({ at, namespace }: ZodStep, method: string): Change[] {
  return namespace ? [rewrite(spanOf(at.unit, namespace.end, at.end), `.${method}`)] : [];
}

/** For each type that JSON cannot carry: what to take in its place, and how to make it of that. */
const CARRIERS = new Map<string, (z: string, major: 3 | 4) => [takes: string, schema: string]>([
  [
    "date",
    (z, major) => [
      "an ISO date and time",
      `${z}${major === 4 ? "iso" : "string()"}.datetime({ offset: true }).transform((text) => new Date(text))`,
    ],
  ],
  [
    "bigint",
    (z) => [
      "a string of digits",
      `${z}string().regex(/^-?\\d+$/).transform((text) => BigInt(text))`,
    ],
  ],
]);

/** Takes a JSON value and converts it, so that the schema's own checks and the handler get what they did. */
export function asJsonType(steps: readonly ZodStep[], major: 3 | 4): Fix[] {
  const [start, ...methods] = steps.toReversed();
  if (!start?.namespace || stepNamed(steps, FILLS_IN)) return [];
  const type = start.method.replace("coerce.", "");
  const [takes, carrier] = CARRIERS.get(type)?.(`${textOf(start.namespace)}.`, major) ?? [];
  const wrapper = methods.findIndex(({ method }) => WRAPS.test(method));
  const checks = wrapper < 0 ? methods : methods.slice(0, wrapper);
  const chain = [start, ...checks];
  const isOneExpression = checks.every(({ receiver }, index) => {
    const { unit, end } = chain[index]?.whole ?? start.whole;
    return receiver?.unit === unit && receiver.end === end;
  });
  if (takes === undefined || carrier === undefined || !isOneExpression) return [];
  const { unit, start: from } = start.whole;
  const all = spanOf(unit, from, chain.at(-1)?.whole.end);
  return [
    {
      title: `Take ${takes}, and convert it to a ${code(type)}`,
      changes: [
        insertBefore(all, `${carrier}.pipe(`),
        ...renameConstructor(start, type),
        insertAfter(all, ")"),
      ],
      retypes: true,
    },
  ];
}

/** The methods that any schema has, and that say something of the published field. */
const WRAPS = /^(optional|nullable|nullish|describe|meta)$/;
