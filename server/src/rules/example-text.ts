export const CITY = '"city": { "type": "string" }';
export const CLOSED = '"additionalProperties": false';

/** An input schema for a rule's example, with these properties and root keywords. */
export function schemaWith(properties: string, ...keywords: string[]): string {
  const entries = ['"type": "object"', `"properties": {\n    ${properties}\n  }`, ...keywords];
  return `{\n  ${entries.join(",\n  ")}\n}`;
}

/** A Rust tool for a handler rule's example. */
export function chainWith(schema: string, body: string): string {
  return `fn search() -> Tool {
    tool("search", "Search the notes")
        .schema(json!({ ${schema} }))
        .build(|args| async move {
            ${body.replaceAll("\n", "\n            ")}
        })
}`;
}

/** A call for a sample rule's example, with one argument beside the required one. */
export function callWith(argument: string): string {
  return `{ "name": "search", "arguments": { "query": "tea", ${argument} } }`;
}

/** A Rust tool whose handler takes raw JSON. */
export function implWith(properties: string, body: string, ...keywords: string[]): string {
  return toolImpl(
    properties,
    keywords,
    `async fn execute(&self, args: Value) -> Result<Value> {\n        ${body.replaceAll("\n", "\n        ")}\n    }`,
  );
}

/** A Rust tool whose arguments are parsed into a struct with these fields. */
export function typedWith(properties: string, fields: string, ...keywords: string[]): string {
  const members =
    "type Args = Args;\n    async fn call(&self, args: Args) -> Result<Value> {\n        Ok(Value::Null)\n    }";
  return `#[derive(Deserialize)]\nstruct Args {\n    ${fields}\n}\n\n${toolImpl(properties, keywords, members)}`;
}

function toolImpl(properties: string, keywords: readonly string[], members: string): string {
  return `impl Tool for Search {
    const NAME: &str = "search";
    fn parameters(&self) -> Value {
        json!(${schemaWith(properties, ...keywords).replaceAll("\n", "\n        ")})
    }
    ${members}
}`;
}

/** A tool of the MCP SDK, with this schema in Zod 3 or 4. */
export function zodWith(schema: string, major = 4): string {
  return `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod/v${major}";

new McpServer(about).registerTool("search", { inputSchema: ${schema} }, run);`;
}

/** A tool of another framework, by its import and the call that takes its options. */
export function frameworkWith(imported: string, call: string, schema: string): string {
  return `import ${imported};
import { z } from "zod/v4";

${call}({ name: "search", description: "Search the notes", parameters: ${schema}, execute });`;
}

/** A tool of rmcp whose arguments are a struct with these fields. */
export function rmcpWith(fields: string): string {
  return `#[derive(Deserialize, JsonSchema)]
struct Args {
    ${fields}
}

#[tool(description = "Search the notes")]
fn search(&self, Parameters(args): Parameters<Args>) -> String {
    find(args)
}`;
}

/** A tool of the MCP SDK for Python, with these parameters. */
export function pythonWith(parameters: string, decorator = "mcp.tool()"): string {
  const names = parameters.match(/(?<=^|, )\w+(?=:| =|$)/g) ?? [];
  return `from mcp.server.fastmcp import ${parameters.includes("Context") ? "Context, " : ""}FastMCP
${parameters.includes("Field") ? "from pydantic import Field\n" : ""}
mcp = FastMCP("notes")

@${decorator}
def search(${parameters}):
    return find(${names.join(", ")})`;
}
