import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

/** Each folder of the server imports only from those before it. */
const LAYERS = [
  "model",
  "runtime",
  "schema",
  "validators",
  "targets",
  "frameworks",
  "languages",
  "edits",
  "samples",
  "rules",
  "features",
  "config",
  "workspace",
];
const SHELLS = ["lsp", "cli", "mcp"];

function forbid(folder, folders, ...modules) {
  const patterns = [
    { regex: `^(\\.\\./)+(${folders.join("|")})(/|$)`, message: "That folder is a later layer." },
    ...modules,
  ];
  return {
    files: [`server/src/${folder}/**`],
    rules: { "no-restricted-imports": ["error", { patterns }] },
  };
}

const NO_PROTOCOL = {
  regex: "^(vscode-languageserver(/node)?|commander)$",
  message: "Only a shell knows this.",
};
const NO_IO = {
  regex: "^node:(?!vm$|path$|util$)",
  message: "Only the workspace and the shells do I/O.",
};

export default defineConfig(
  { ignores: ["dist", "out", "**/node_modules", "examples", ".vscode-test"] },
  js.configs.recommended,
  {
    files: ["client/**/*.ts", "server/**/*.ts", "scripts/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "no-nested-ternary": "error",
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  {
    files: ["test/**/*.{ts,mts}"],
    extends: [typescript.configs.recommended],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: 'ExpressionStatement > CallExpression[callee.object.name="fc"]',
          message: "A property that is not awaited passes before it has run.",
        },
      ],
    },
  },
  ...LAYERS.map((layer, index) => {
    const later = [...LAYERS.slice(index + 1), ...SHELLS];
    return forbid(layer, later, NO_PROTOCOL, ...(layer === "workspace" ? [] : [NO_IO]));
  }),
  forbid("lsp", ["cli"]),
  forbid("cli", ["lsp"]),
);
