/** Every form of declaration has its language's marker, so a file without one is not parsed. */

export const RUST_MARKER =
  /\btool\s*\(|(?:Tool|FunctionDe)\w*::new(?:_with_raw)?\s*\(|input(?:_s|S)chema\b|parameters?(?:_schema|JsonSchema)\b|parameters(?:"\s*:|\s*[:(,}])|tool\]|_tool\(/g;

export const TYPESCRIPT_MARKER =
  /\btool\s*\(|\b(?:input(?:_s|S)chema|parameters(?:JsonSchema)?)["']?\s*[:,}]/g;

export const JSON_MARKER = /"(?:input(?:S|_s)chema|parameters(?:JsonSchema)?)"\s*:?\s*[{/]/;

export function hasMarker(text: string, marker: RegExp): boolean {
  return text.search(marker) >= 0;
}
