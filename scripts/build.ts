import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build, type BuildOptions, type Metafile } from "esbuild";
import { SETTINGS } from "../server/src/config/definition";
import { explainRule } from "../server/src/rules/explain";
import { RULES } from "../server/src/rules/registry";
import { warmUp } from "./warm-up";

const DEBUG = process.argv.includes("--debug");

const COMMON = {
  bundle: true,
  platform: "node",
  target: "node20",
  // jsonc-parser's `main` loads its parts in a way that a bundler cannot follow.
  mainFields: ["module", "main"],
  external: ["vscode"],
  minify: !DEBUG,
  sourcemap: DEBUG,
  legalComments: "none",
  metafile: true,
  logLevel: "warning",
} satisfies BuildOptions;

async function bundle(entry: string, options: BuildOptions): Promise<Metafile> {
  return (await build({ ...COMMON, entryPoints: [entry], ...options, metafile: true })).metafile;
}

/** A program is a bundle, and a small launcher with the name that users know. */
async function program(name: string, entry: string): Promise<Metafile> {
  const outfile = `dist/${name}.js`;
  const banner = { js: "#!/usr/bin/env node" };
  if (DEBUG) return bundle(entry, { outfile, banner });
  const built = await bundle(entry, { outdir: "dist", entryNames: `${name}-[hash]` });
  const define = { BUNDLE: JSON.stringify(basename(Object.keys(built.outputs).join())) };
  await bundle("server/src/launcher.ts", { outfile, banner, define });
  return built;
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
  const library = "server/src/runtime/library.ts";
  const results = await Promise.all([
    program("server", "server/src/lsp/main.ts"),
    program("cli", "server/src/cli/main.ts"),
    bundle("client/src/extension.ts", { outfile: "dist/extension.js" }),
    bundle(library, { outfile: "dist/library.js", minify: false }),
    bundle(library, { outfile: "dist/library.mjs", minify: false, format: "esm" }),
  ]);
  chmodSync("dist/cli.js", 0o755);
  writeFileSync(
    "dist/NOTICES.txt",
    licenceNotices(results.flatMap(({ inputs }) => Object.keys(inputs))),
  );

  mkdirSync("dist/rules");
  for (const rule of RULES) writeFileSync(`dist/rules/${rule.name}.md`, `${explainRule(rule)}\n`);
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
  await warmUp();
}

void main();
