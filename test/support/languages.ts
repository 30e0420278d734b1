import { CHECKING_TOOL, SAMPLE_TOOL } from "../../server/src/rules/rule";

const indent = (text, by) => text.replaceAll("\n", `\n${by}`);

const inPython = (json) =>
  json.replace(
    /"(?:\\.|[^"\\])*"|true|false|null|\/\//g,
    (token) => ({ true: "True", false: "False", null: "None", "//": "#" })[token] ?? token,
  );

/** One input schema as each language and form declares it. */
export const DECLARATIONS = {
  "tools.jsonc": (schema) =>
    `[\n  {\n    "name": "search",\n    "inputSchema": ${indent(schema, "    ")}\n  }\n]\n`,
  "chain.rs": (schema) => rustChain(`.schema(json!(${schema}))`),
  "impl.rs": (schema) => `impl Tool for Search {
    fn name(&self) -> &str {
        "search"
    }

    fn input_schema(&self) -> Value {
        json!(${indent(schema, "        ")})
    }
}
`,
  "chain.ts": (schema) => typeScriptChain(`.schema(json!(${schema}))`),
  "envelope.py": (schema) =>
    `search = {\n  "name": "search",\n  "inputSchema": ${indent(inPython(schema), "  ")},\n}\n`,
  "envelope.ts": (schema) =>
    `export const search = {\n  name: "search",\n  inputSchema: ${indent(schema, "  ")},\n} as const;\n`,
};

export const rustChain = (calls) => `use serde_json::json;

fn search() -> Tool {
    tool("search", "Search the notes")
        ${indent(calls, "        ")}
        .build(run)
}
`;

export const typeScriptChain = (calls) => `export const search = tool("search", "Search the notes")
  ${indent(calls.replace(/json!\(([^]*?)\)\)/g, "$1)"), "  ")}
  .build(run);
`;

/** A rule's example in each language that it applies to: the file to look at, and all the files. */
export function exampleFiles(form, text, dependencies?) {
  const manifest = dependencies && { "package.json": JSON.stringify({ dependencies }) };
  const single = (name, content) => ({ name, files: { [name]: content, ...manifest } });
  switch (form) {
    case "schema":
      return Object.entries(DECLARATIONS).map(([name, declare]) => ({
        name,
        // The slot validator is never assumed of Python.
        files: {
          [name]: declare(text),
          ...(name.endsWith(".py") && { "slotlint.json": '{ "validator": "slots" }' }),
        },
      }));
    case "chain":
      return [single("chain.rs", rustChain(text)), single("chain.ts", typeScriptChain(text))];
    case "handled":
      return [
        { name: "calls.args.json", files: { "tools.ts": CHECKING_TOOL, "calls.args.json": text } },
      ];
    case "sample":
      return [
        { name: "calls.args.json", files: { "tools.json": SAMPLE_TOOL, "calls.args.json": text } },
      ];
    default:
      return [
        single(
          {
            python: "search.py",
            rust: "search.rs",
            typescript: "search.ts",
            json: "tools.jsonc",
            config: "slotlint.json",
          }[form],
          text,
        ),
      ];
  }
}
