import { describe, expect, test } from "vitest";
import { at, brief, open, schemasIn } from "../support/engine";

const crate = (version, source) => ({
  "src/lib.rs": source,
  "Cargo.toml": `[package]\nname = "farm"\n[dependencies]\nrust-mcp-sdk = "${version}"\n`,
});

const SOW = `#[mcp_tool(name = "sow", description = "Sow rows")]
#[derive(JsonSchema)]
pub struct Sow {
    /// Rows to sow.
    ///   At most nine.
    #[json_schema(minimum = 1, maximum = 9, default = 2)]
    pub rows: Option<u64>,
    #[serde(rename = "seedKind")]
    #[json_schema(title = "Seed", min_length = 2, format = "uri", maximum = 3)]
    pub seed_kind: String,
    #[json_schema(max_length = 4, description = "Beds")]
    pub beds: Vec<Bed>,
    pub depth: f32,
    pub is_wet: Option<bool>,
    pub way: Option<Way>,
    pub notes: Option<Vec<String>>,
}
#[derive(JsonSchema)]
pub struct Bed { pub name: String }
#[derive(JsonSchema)]
pub enum Way {
    #[serde(rename = "by_hand")]
    #[json_schema(description = "Slowly")]
    Hand,
    Drill(u8),
    Pair(u8, bool),
    Plane { height: i32 },
}
`;

/** What the macro of each release gave for these types. */
const PUBLISHED = {
  "0.7.0": {
    properties: {
      beds: {
        description: "Beds",
        items: { properties: { name: { type: "string" } }, required: ["name"], type: "object" },
        maxItems: 4,
        type: "array",
      },
      depth: { type: "number" },
      is_wet: { nullable: true, type: "boolean" },
      notes: { items: { type: "string" }, nullable: true, type: "array" },
      rows: {
        default: 2,
        description: "Rows to sow.\nAt most nine.",
        maximum: 9,
        minimum: 1,
        nullable: true,
        type: "integer",
      },
      seedKind: { format: "uri", minLength: 2, title: "Seed", type: "string" },
      way: {
        nullable: true,
        oneOf: [
          { description: "Slowly", enum: ["by_hand"] },
          { type: "integer" },
          {
            additionalItems: false,
            items: [{ type: "integer" }, { type: "boolean" }],
            type: "array",
          },
          { properties: { height: { type: "integer" } }, required: ["height"], type: "object" },
        ],
      },
    },
    required: ["seedKind", "beds", "depth"],
    type: "object",
  },
  "1.0.0": {
    properties: {
      beds: {
        description: "Beds",
        items: { properties: { name: { type: "string" } }, required: ["name"], type: "object" },
        maxItems: 4,
        type: "array",
      },
      depth: { type: "number" },
      is_wet: { type: ["boolean", "null"] },
      notes: { items: { type: "string" }, type: ["array", "null"] },
      rows: {
        default: 2,
        description: "Rows to sow.\nAt most nine.",
        maximum: 9,
        minimum: 1,
        type: ["integer", "null"],
      },
      seedKind: { format: "uri", minLength: 2, title: "Seed", type: "string" },
      way: {
        anyOf: [
          {
            oneOf: [
              { description: "Slowly", enum: ["by_hand"] },
              { type: "integer" },
              {
                additionalItems: false,
                items: [{ type: "integer" }, { type: "boolean" }],
                type: "array",
              },
              { properties: { height: { type: "integer" } }, required: ["height"], type: "object" },
            ],
          },
          { type: "null" },
        ],
      },
    },
    required: ["seedKind", "beds", "depth"],
    type: "object",
  },
};

describe("#[mcp_tool]", () => {
  test.each(Object.entries(PUBLISHED))("publishes what release %s derives", (version, schema) => {
    expect(schemasIn(crate(version, SOW))).toEqual({ sow: schema });
  });

  const findings = (fields, methods = "", lead = "") =>
    brief(
      open(
        crate(
          "1",
          `#[mcp_tool(name = "sow", description = "d")]
           #[derive(Deserialize, JsonSchema)] ${lead}
           pub struct Sow { ${fields} }
           impl Sow { ${methods} }`,
        ),
      ).findingsIn(at("src/lib.rs")),
    );

  test("has the faults of its options", () => {
    expect(findings('#[json_schema(default = "2")] pub rows: Option<u64>')).toEqual([
      'mistyped-value "2"',
    ]);
  });

  test("does not publish `rename_all`, which serde goes by", () => {
    expect(findings("pub row_count: u8", "", '#[serde(rename_all = "camelCase")]')).toEqual([
      "demanded-field row_count",
    ]);
  });

  test.each([
    "fn call_tool(&self) -> Result<CallToolResult, Error> { sow(self.rows) }",
    "async fn run(params: Self, farm: &Farm) -> Result<CallToolResult, Error> { sow(params.rows) }",
  ])("is joined to %s", (method) => {
    const fields = "pub rows: u8, pub depth: u8";
    expect(findings(fields, `fn label(&self) -> u8 { self.depth } ${method}`)).toEqual([
      "unread-param depth",
    ]);
  });
});
