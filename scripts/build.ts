import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build, type BuildOptions } from "esbuild";
import { explainRule } from "../server/src/rules/explain";
import { RULES } from "../server/src/rules/registry";
import { SETTINGS } from "../server/src/workspace/config-definition";

const COMMON: BuildOptions = {
  bundle: true,
  platform: "node",
  target: "node20",
  // jsonc-parser's `main` loads its parts in a way that a bundler cannot follow.
  mainFields: ["module", "main"],
  external: ["vscode"],
  minify: !process.argv.includes("--debug"),
  sourcemap: process.argv.includes("--debug"),
  metafile: true,
  logLevel: "warning",
};

const LIBRARY = { entryPoints: ["server/src/runtime/library.ts"], minify: false };

const BUNDLES: BuildOptions[] = [
  { entryPoints: ["client/src/extension.ts"], outfile: "dist/extension.js" },
  { entryPoints: ["server/src/lsp/main.ts"], outfile: "dist/server.js" },
  {
    entryPoints: ["server/src/cli/main.ts"],
    outfile: "dist/cli.js",
    banner: { js: "#!/usr/bin/env node" },
  },
  { ...LIBRARY, outfile: "dist/library.js" },
  { ...LIBRARY, outfile: "dist/library.mjs", format: "esm" },
];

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
  const results = await Promise.all(BUNDLES.map((bundle) => build({ ...COMMON, ...bundle })));
  chmodSync("dist/cli.js", 0o755);
  writeFileSync(
    "dist/NOTICES.txt",
    licenceNotices(results.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}))),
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
}

void main();
