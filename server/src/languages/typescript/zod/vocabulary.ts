import { words } from "../../../model/phrasing";
import type { ZodStep } from "../../../model/zod-schema";

/** What a function of Zod takes. `value` is plain data, `callback` is never run, and `options` may be left out. */
export type Takes =
  | "schema"
  | "schemas"
  | "shape"
  | "value"
  | "options"
  | "regexp"
  | "callback"
  | "getter"
  | "checks";

function table(
  rows: readonly (readonly [names: string, ...takes: Takes[]])[],
): Map<string, readonly Takes[]> {
  return new Map(
    rows.flatMap(([names, ...takes]) => words(names).map((name) => [name, takes] as const)),
  );
}

const FORMATS =
  "email url uuid uuidv4 uuidv6 uuidv7 guid cuid cuid2 ulid nanoid emoji base64 base64url jwt ipv4 ipv6 cidrv4 cidrv6 e164";
const LIMITS = "gt gte lt lte multipleOf length startsWith endsWith includes";
const SIGNS = "positive negative nonnegative nonpositive";

/** Only what is listed here is ever called on the bundled Zod. */
export const CONSTRUCTORS = table([
  [
    `string number boolean null any unknown never void undefined nan bigint date symbol file int int32 uint32 int64 float32 float64
    httpUrl hostname hex stringbool json iso.datetime iso.date iso.time iso.duration coerce.string coerce.number coerce.boolean
    coerce.date coerce.bigint trim toLowerCase toUpperCase ${FORMATS} ${SIGNS}`,
    "options",
  ],
  [`literal enum nativeEnum minLength maxLength minimum maximum ${LIMITS}`, "value", "options"],
  ["object strictObject looseObject", "shape", "options"],
  ["array set optional nullable nullish readonly nonoptional", "schema", "options"],
  ["union xor", "schemas", "options"],
  ["tuple", "schemas", "schema"],
  ["discriminatedUnion", "value", "schemas", "options"],
  ["record partialRecord looseRecord map intersection pipe", "schema", "schema", "options"],
  ["preprocess", "callback", "schema"],
  ["custom refine transform", "callback"],
  ["lazy", "getter"],
  ["regex", "regexp", "options"],
]);

export const METHODS = table([
  [
    `optional nullable nullish nonoptional readonly brand array strict strip passthrough loose deepPartial keyof unwrap innerType
    removeDefault int safe finite nonempty trim toLowerCase toUpperCase lowercase uppercase datetime date time duration ip cidr
    ${FORMATS} ${SIGNS}`,
    "options",
  ],
  [
    `min max step default prefault catch describe meta pick omit partial required exclude extract ${LIMITS}`,
    "value",
    "options",
  ],
  ["extend safeExtend augment", "shape"],
  ["merge catchall or and pipe rest", "schema"],
  ["refine superRefine transform overwrite", "callback"],
  ["regex", "regexp", "options"],
  ["check", "checks"],
]);

/** These give a schema for another value than their receiver's. */
export const STARTS_ANEW = /^(array|or|and|keyof|unwrap|innerType|removeDefault)$/;

const CAUSES = new Map(
  Object.entries({
    "minimum minLength minItems": "min gte length nonempty nonnegative minimum minLength",
    "maximum maxLength maxItems": "max lte length nonpositive maximum maxLength",
    exclusiveMinimum: "gt positive",
    exclusiveMaximum: "lt negative",
    multipleOf: "multipleOf step",
    "pattern format allOf contentEncoding": `regex startsWith endsWith includes lowercase uppercase datetime date time duration ip cidr ${FORMATS}`,
    default: "default prefault catch",
    description: "describe meta",
    "title examples deprecated": "meta",
    readOnly: "readonly",
    additionalProperties: "strict strictObject passthrough loose catchall",
    enum: "enum nativeEnum",
    const: "literal",
  }).flatMap(([keywords, methods]) =>
    words(keywords).map((keyword) => [keyword, new Set(words(methods))] as const),
  ),
);

/** The step that asks for a keyword in so many words. */
export function causeOf(keyword: string, steps: readonly ZodStep[]): ZodStep | undefined {
  return steps.find(({ method }) => CAUSES.get(keyword)?.has(method));
}

/** The keywords that a method may publish. */
export function keywordsOf(method: string): string[] {
  return [...CAUSES].flatMap(([keyword, methods]) => (methods.has(method) ? keyword : []));
}
