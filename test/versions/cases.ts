/** Fields, each with the values that are sent for it. `undefined` leaves it out. */
export const FIELDS = {
  'z.string().min(1).max(2).describe("d")': ["ab", "", "😀😀", 1, null, undefined],
  "z.number().int().min(1).max(7)": [3, 0, 1.5, "3"],
  "z.number().positive().multipleOf(0.1)": [0.3, 0, 0.25],
  'z.enum(["c", "f"])': ["c", "k", undefined],
  'z.literal("x")': ["x", "y"],
  "z.boolean()": [true, "true"],
  "z.string().max(3).optional()": ["a", null, undefined],
  "z.string().nullable()": ["a", null, undefined],
  "z.string().nullish()": [null, undefined],
  "z.number().default(5)": [null, undefined],
  "z.number().default(1).optional()": [undefined],
  "z.number().catch(5)": ["x", undefined],
  "z.any()": [1, undefined],
  "z.unknown()": [1, undefined],
  "z.string().datetime()": [
    "2027-01-02T10:00:00Z",
    "2027-01-02T10:00Z",
    "2027-01-02T10:00:00+02:00",
  ],
  "z.string().email()": ["a@b.co", "a..b@c.co"],
  "z.string().url()": ["https://example.com", "example"],
  "z.string().uuid()": [
    "123e4567-e89b-42d3-a456-426614174000",
    "123e4567-e89b-02d3-0456-426614174000",
  ],
  'z.string().startsWith("a")': ["ab", "b"],
  "z.string().regex(/^[A-Z]+$/)": ["A", "a"],
  "z.array(z.string()).max(1)": [["a"], [2], ["a", "b"]],
  "z.tuple([z.string(), z.number()])": [["a", 1], ["a"]],
  "z.object({ b: z.number() })": [{ b: 1, c: 1 }, {}],
  "z.object({ b: z.number() }).strict()": [{ b: 1, c: 1 }],
  "z.object({ b: z.number() }).passthrough()": [{ b: 1, c: 1 }],
  "z.object({ b: z.number() }).and(z.object({ c: z.number() }))": [{ b: 1, c: 1 }, { b: 1 }],
  "z.record(z.number())": [{ b: 1 }, { b: "1" }],
  "z.record(z.string(), z.number())": [{ b: 1 }, { b: "1" }],
  'z.record(z.enum(["x", "y"]), z.number())': [{ x: 1, y: 1 }, { x: 1 }],
  "z.union([z.string(), z.object({ b: z.number() })])": [{ b: 1 }],
  "z.array(z.object({ b: z.number() })).optional().default([])": [[{ b: 1 }], undefined],
  "z.union([z.string(), z.number()])": [1, true],
  'z.discriminatedUnion("k", [z.object({ k: z.literal("a") }), z.object({ k: z.literal("b") })])': [
    { k: "a" },
    { k: "c" },
  ],
  "z.string().transform((text) => text)": ["a", 1],
  "z.preprocess((value) => value, z.number())": [1],
  "z.string().refine(() => true)": ["a", 1],
  "z.string().pipe(z.string().min(2))": ["ab", "a"],
  "z.coerce.number()": ["3", undefined],
  "z.coerce.string()": [3, undefined],
  "z.coerce.date()": ["2027-01-02T10:00:00.000Z"],
};

const THREE = "3.25.76";
const FOUR = "4.7.4";
const each = (name, versions, ...zods) =>
  versions.split(" ").flatMap((version) => zods.map((zod) => [name, version, zod]));

/** The first and the last release of each range that is modelled. */
export const RELEASES = [
  ...each(
    "sdk",
    "1.32.3",
    ..."4.0.0 4.0.17 4.1.0 4.1.12 4.1.13 4.2.0 4.2.1 4.3.0 4.3.6 4.4.0 4.4.2 4.4.3 4.5.0 4.5.4 4.6.0 4.6.7 4.7.0".split(
      " ",
    ),
    THREE,
    FOUR,
  ),
  ...each("sdkTool", "1.3.0 1.20.2 1.21.0", THREE),
  ...each("sdk", "1.23.0 1.29.0 1.30.0", THREE, FOUR),
  ...each("sdk2", "2.0.0 2.6.0", FOUR),
  ...each("fastmcp", "3.35.0 4.3.0", THREE, "4.1.13", "4.2.0", FOUR),
  // It does not start with a later SDK.
  ["fastmcp", "1.23.1", THREE, { "@modelcontextprotocol/sdk": "1.17.5" }],
  ...each("fastmcp", "4.3.2 4.20.16", THREE, FOUR),
  // It needs Zod 4 for itself. The quick suite gives it schemas of Zod 3.
  ["fastmcp", "4.36.7", FOUR],
  ...each("aiOldKey", "4.0.0 4.3.19", THREE, "4.1.13"),
  ...each("ai", "5.0.0 5.0.304 6.0.357 7.1.24", THREE, FOUR),
  ...each(
    "ai",
    "5.0.110 5.0.120 5.0.220 5.0.260 6.0.0 6.0.3 6.0.20 6.0.250 6.0.300 7.0.0 7.0.60 7.0.120",
    FOUR,
  ),
  ...each("agents", "0.1.0 0.1.11 0.2.0 0.2.1 0.3.9", THREE),
  ...each("agents", "0.4.0 0.8.5 0.9.0 0.20.0", "4.3.6", FOUR),
  ...each("langchain", "0.3.80 1.1.49 1.5.7", THREE, FOUR),
  ...each("anthropic", "0.63.0 1.25.0", FOUR),
  ...each("claude", "0.1.77 0.3.142 0.3.358", THREE),
  ...each("claude", "0.3.142 0.3.358", FOUR),
];
