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
