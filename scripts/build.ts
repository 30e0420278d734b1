import { execFileSync } from "node:child_process";
import {
  chmodSync,
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { build, type BuildOptions, type Metafile, type Plugin } from "esbuild";
import { SETTINGS } from "../server/src/config/definition";
import { explainRule } from "../server/src/rules/explain";
import { RULES } from "../server/src/rules/registry";

const DEBUG = process.argv.includes("--debug");

const COMMON = {
  bundle: true,
  platform: "node",
  // The command shares its code with the language server, which runs on the editor's own Node.
  target: "node22",
  // jsonc-parser's `main` loads its parts in a way that a bundler cannot follow.
  mainFields: ["module", "main"],
  external: ["vscode"],
  supported: { "dynamic-import": false },
  minify: !DEBUG,
  sourcemap: DEBUG,
  legalComments: "none",
  metafile: true,
  logLevel: "warning",
} satisfies BuildOptions;

/** Each of these is a file of its own, so that a start does not pay for parsing what it may never need. */
const LAZY_PACKAGES = [
  "typescript",
  "web-tree-sitter",
  "yaml",
  "zod-to-json-schema",
  "zod/v3",
  "zod/v4",
  "zod41",
  "zod43",
  "zod44",
  "zod45",
  "zod46",
];

const BINARIES = [
  "web-tree-sitter/web-tree-sitter.wasm",
  "tree-sitter-python/tree-sitter-python.wasm",
];

const { resolve } = createRequire(__filename);

function fileOfPackage(name: string): string {
  return `${name.replace("/", "-")}.js`;
}

const apart: Plugin = {
  name: "lazy packages",
  setup(builder) {
    builder.onResolve({ filter: /\/mcp\/snapshot$/ }, () => ({
      path: "./snapshot.js",
      external: true,
    }));
    builder.onResolve({ filter: /\.wasm$/ }, ({ path }) => ({
      path: `./${basename(path)}`,
      external: true,
    }));
    builder.onResolve({ filter: new RegExp(`^(${LAZY_PACKAGES.join("|")})$`) }, ({ path, kind }) =>
      kind === "entry-point" ? undefined : { path: `./${fileOfPackage(path)}`, external: true },
    );
  },
};

/** Zod's translations are half of its size, and only its English is ever shown. */
const englishOnly: Plugin = {
  name: "english only",
  setup(builder) {
    builder.onLoad({ filter: /zod\w*[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: "export {};",
    }));
  },
};

async function bundle(entry: string, options: BuildOptions): Promise<Metafile> {
  return (
    await build({
      ...COMMON,
      entryPoints: [entry],
      plugins: [apart, englishOnly],
      ...options,
      metafile: true,
    })
  ).metafile;
}

/** Node caches only what is loaded after it is asked to, so each program's entry is these few lines. */
function program(name: string, entry: string): Promise<Metafile> {
  const lines = [
    "#!/usr/bin/env node",
    'require("node:module").enableCompileCache();',
    `require("./${name}-main.js");`,
  ];
  writeFileSync(`dist/${name}.js`, `${lines.join("\n")}\n`);
  return bundle(entry, { outfile: `dist/${name}-main.js` });
}

function licenceNotices(inputs: string[]): string {
  const packages = new Set(
    inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []),
  );
  return [...packages]
    .sort()
    .map((folder) => {
      const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
      const { name, license } = JSON.parse(
        readFileSync(`${folder}/package.json`, "utf8"),
      ) as Record<string, string>;
      return `${name ?? ""} (${license ?? ""})\n\n${file === undefined ? "" : readFileSync(`${folder}/${file}`, "utf8")}`;
    })
    .join("\n\n");
}

async function main(): Promise<void> {
  rmSync("dist", { recursive: true, force: true });
  mkdirSync("dist/rules", { recursive: true });
  const library = "server/src/runtime/library.ts";
  const results = await Promise.all([
    ...LAZY_PACKAGES.map((name) =>
      // Only its CommonJS build works without `import.meta`.
      bundle(name === "web-tree-sitter" ? resolve(name) : name, {
        outfile: `dist/${fileOfPackage(name)}`,
      }),
    ),
    bundle("server/src/mcp/snapshot.ts", { outfile: "dist/snapshot.js" }),
    program("server", "server/src/lsp/main.ts"),
    program("cli", "server/src/cli/main.ts"),
    bundle("client/src/extension.ts", { outfile: "dist/extension.js" }),
    bundle(library, { outfile: "dist/library.js", minify: false }),
    bundle(library, { outfile: "dist/library.mjs", minify: false, format: "esm" }),
  ]);
  for (const binary of BINARIES) copyFileSync(resolve(binary), `dist/${basename(binary)}`);
  chmodSync("dist/cli.js", 0o755);
  writeFileSync(
    "dist/NOTICES.txt",
    licenceNotices([
      ...results.flatMap(({ inputs }) => Object.keys(inputs)),
      ...BINARIES.map((binary) => `node_modules/${binary}`),
    ]),
  );

  for (const rule of RULES)
    writeFileSync(`dist/rules/${rule.name}.slotlint.md`, `${explainRule(rule)}\n`);
  const properties = { $schema: { type: "string" }, ...SETTINGS };
  const schema = {
    type: "object",
    properties,
    additionalProperties: false,
    allowComments: true,
    allowTrailingCommas: true,
  };
  writeFileSync("dist/slotlint.schema.json", JSON.stringify(schema, undefined, 2));

  execFileSync(
    process.execPath,
    ["node_modules/typescript/bin/tsc", "-p", "scripts/tsconfig.library.json"],
    { stdio: "inherit" },
  );
  writeFileSync("dist/library.d.mts", 'export * from "./types/library.js";\n');
}

void main();
