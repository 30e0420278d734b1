import { integerRange, JSON_TYPES, type RustType } from "../../../model/rust-type";
import { booleanValue, computedAt, unknownValue, type Value } from "../../../model/value";
import { made } from "./keywords";
import type { SchemarsSettings } from "./settings";

const FORMATS = new Map(
  Object.entries({
    Uuid: "uuid",
    Url: "uri",
    DateTime: "date-time",
    NaiveDate: "date",
    NaiveDateTime: "partial-date-time",
    NaiveTime: "partial-time",
    IpAddr: "ip",
    Ipv4Addr: "ipv4",
    Ipv6Addr: "ipv6",
  }),
);

/** The schema of a type that holds no other. */
export function primitiveSchema(type: RustType, { isLegacy }: SchemarsSettings): Value {
  const { at } = type;
  switch (type.kind) {
    case "bool":
    case "string":
    case "unit":
      return made(at, { type: JSON_TYPES[type.kind] ?? "null" });
    case "char":
      return made(at, { type: "string", minLength: 1, maxLength: 1 });
    case "json":
      return booleanValue(computedAt(at), true);
    case "float":
      return made(at, { type: "number", format: type.name === "f32" ? "float" : "double" });
    case "foreign":
      return made(at, {
        type: "string",
        format:
          isLegacy && type.name === "NaiveTime" ? "partial-date-time" : FORMATS.get(type.name),
      });
    case "integer": {
      const [, nonZero, sign = "", bits = ""] =
        /^(nonzero)?([iu])(\d*)/.exec(type.name.toLowerCase()) ?? [];
      const [least, most] = integerRange(type.name)?.map(Number) ?? [];
      const isRanged = !isLegacy && /^(8|16)$/.test(bits);
      return made(at, {
        type: "integer",
        format: `${sign === "u" ? "uint" : "int"}${bits}`,
        minimum: sign === "u" || isRanged ? least : undefined,
        maximum: isRanged ? most : undefined,
        not: nonZero && sign === "i" ? { const: 0 } : undefined,
      });
    }
    default:
      return unknownValue(at, "derived");
  }
}
