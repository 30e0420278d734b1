/** One tool in four has a finding. */
function schemaOf(index) {
  return {
    type: "object",
    properties: {
      query: { type: "string", description: `What to look for in collection ${index}` },
      limit: {
        type: "integer",
        description: "How many results to give",
        ...(index % 4 === 0 && { maximum: 100 }),
      },
      order: { type: "string", enum: ["newest", "oldest", "relevance"] },
      exact: { type: "boolean", description: "Whether to match whole words only" },
    },
    required: ["query"],
  };
}

export function toolsOf(count) {
  return Array.from({ length: count }, (_, index) => ({
    name: `search_${index}`,
    description: `Searches collection ${index} and gives the best matches`,
    inputSchema: schemaOf(index),
  }));
}

const printed = (data, indent) =>
  JSON.stringify(data, undefined, 2).replaceAll("\n", `\n${indent}`);

const chain = ({ name, description, inputSchema }, wrap, handler) =>
  `    tool("${name}", "${description}")\n      .schema(${wrap(printed(inputSchema, "      "))})\n      .build(${handler}),\n`;

/** The same tools in each language, all in one list, which is the hardest layout to re-read in part. */
export const LANGUAGES = {
  JSON: { name: "tools.json", id: "json", write: (tools) => printed(tools, "") },
  Rust: {
    name: "tools.rs",
    id: "rust",
    write: (tools) =>
      `fn tools() -> Vec<Tool> {\n  vec![\n${tools.map((tool) => chain(tool, (schema) => `json!(${schema})`, "|args| async move { search(args).await }")).join("")}  ]\n}\n`,
  },
  TypeScript: {
    name: "tools.ts",
    id: "typescript",
    write: (tools) =>
      `export const tools = [\n${tools.map((tool) => chain(tool, (schema) => schema, "async (args) => search(args)")).join("")}];\n`,
  },
};

const zodTool = ({ name, description }, index) => `server.registerTool("${name}", {
  description: "${description}",
  inputSchema: {
    query: z.string().describe("What to look for in collection ${index}"),
    limit: z.number().int().max(100).optional().describe("How many results to give"),
    order: z.enum(["newest", "oldest", "relevance"]).optional(),
    exact: z.${index % 4 === 0 ? "coerce." : ""}boolean().optional().describe("Whether to match whole words only"),
  },
}, async (args) => search(args));
`;

const rmcpTool = (
  { name, description },
  index,
) => `#[tool(name = "${name}", description = "${description}")]
fn search${index}(&self, Parameters(args): Parameters<Args${index}>) -> String {
    search(args.query, args.limit, args.order, args.exact)
}

#[derive(Deserialize, JsonSchema)]
struct Args${index} {
    /// What to look for in collection ${index}
    query: String,
    /// How many results to give${index % 4 === 0 ? "\n    #[schemars(range(max = 100))]" : ""}
    limit: Option<i64>,
    order: Option<Order>,
    /// Whether to match whole words only
    exact: Option<bool>,
}
`;

const pythonTool = ({ name, description }, index) => `@mcp.tool(name="${name}")
def search${index}(
    query: str = Field(description="What to look for in collection ${index}"),
    limit: int = Field(10, ${index % 4 === 0 ? "maximum" : "le"}=100, description="How many results to give"),
    order: Literal["newest", "oldest", "relevance"] | None = None,
    exact: bool = Field(False, description="Whether to match whole words only"),
):
    """${description}"""
    return search(query, limit, order, exact)
`;

export const DERIVED = {
  Python: {
    name: "server.py",
    id: "python",
    write: (tools) =>
      `from typing import Literal\nfrom mcp.server.fastmcp import FastMCP\nfrom pydantic import Field\nmcp = FastMCP("bench")\n${tools.map(pythonTool).join("\n")}`,
  },
  Zod: {
    name: "zod.ts",
    id: "typescript",
    write: (tools) =>
      `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";\nimport { z } from "zod/v4";\nconst server = new McpServer(about);\n${tools.map(zodTool).join("\n")}`,
  },
  schemars: {
    name: "rmcp.rs",
    id: "rust",
    write: (tools) =>
      `#[derive(Deserialize, JsonSchema)]\nenum Order { Newest, Oldest, Relevance }\n${tools.map(rmcpTool).join("\n")}`,
  },
};

const oneTool = (count, property, rest = {}) =>
  printed(
    {
      name: "wide",
      inputSchema: {
        type: "object",
        properties: Object.fromEntries(
          Array.from({ length: count }, (_, index) => [`field_${index}`, property]),
        ),
        ...rest,
      },
    },
    "",
  );

/** Inputs whose cost once grew faster than their size. Each gives the files, and the command to run on them. */
export const WIDE = {
  "`check --examples`, 300 findings in one tool": (scale) => [
    { "a.json": oneTool(300 * scale, { type: "integer", maximum: 5 }) },
    "check",
    "--examples",
  ],
  "`check --fix`, 2,000 fixes in one tool": (scale) => [
    { "a.json": oneTool(2000 * scale, { type: "int" }) },
    "check",
    "--fix",
  ],
  "`check`, 2,000 undeclared `required` names": (scale) => [
    {
      "a.json": oneTool(
        2000 * scale,
        { type: "string" },
        { required: Array.from({ length: 2000 * scale }, (_, index) => `other_name_${index}`) },
      ),
    },
    "check",
  ],
  "`check`, 500 packages with a tool and a sample of one name": (scale) => [
    Object.fromEntries(
      Array.from({ length: 500 * scale }).flatMap((_, index) => [
        [`p${index}/tools.json`, printed(toolsOf(1), "")],
        [`p${index}/calls.args.json`, printed(callsOf(2, 1).slice(1), "")],
      ]),
    ),
    "check",
  ],
};

/** Logged calls, one in ten of them wrong. */
export function callsOf(count, toolCount) {
  return Array.from({ length: count }, (_, index) => ({
    name: `search_${index % toolCount}`,
    arguments: {
      query: `tide tables ${index}`,
      limit: index % 10 === 0 ? "ten" : index % 90,
      order: "newest",
    },
  }));
}
