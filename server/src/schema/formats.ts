/** A valid string of each format that can be checked. */
export const STRING_FORMATS: ReadonlyMap<string, string> = new Map([
  ["date-time", "2025-01-31T09:30:00Z"],
  ["date", "2025-01-31"],
  ["time", "09:30:00Z"],
  ["duration", "P1D"],
  ["email", "user@example.com"],
  ["idn-email", "user@example.com"],
  ["hostname", "example.com"],
  ["idn-hostname", "example.com"],
  ["ipv4", "192.0.2.1"],
  ["ipv6", "2001:db8::1"],
  ["uri", "https://example.com"],
  ["url", "https://example.com"],
  ["iri", "https://example.com"],
  ["uri-reference", "/path"],
  ["iri-reference", "/path"],
  ["uri-template", "/path/{id}"],
  ["uuid", "123e4567-e89b-42d3-a456-426614174000"],
  ["json-pointer", "/path"],
  ["relative-json-pointer", "0/path"],
  ["regex", "a+"],
]);

/** The integer formats of OpenAPI and schemars that rule out everyday numbers. */
export const INTEGER_FORMATS: ReadonlyMap<string, readonly [min: number, max: number]> = new Map([
  ["int8", [-(2 ** 7), 2 ** 7 - 1]],
  ["int16", [-(2 ** 15), 2 ** 15 - 1]],
  ["int32", [-(2 ** 31), 2 ** 31 - 1]],
  ["uint8", [0, 2 ** 8 - 1]],
  ["uint16", [0, 2 ** 16 - 1]],
  ["uint32", [0, 2 ** 32 - 1]],
  ["uint64", [0, Infinity]],
  ["uint", [0, Infinity]],
]);

/** Formats that only say how a value is stored or shown. */
export const LABEL_FORMATS: ReadonlySet<string> = new Set([
  "binary",
  "double",
  "enum",
  "float",
  "int",
  "int64",
  "password",
]);
