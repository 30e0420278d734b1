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
