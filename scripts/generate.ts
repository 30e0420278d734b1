import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { wordGrammar } from "./generated/grammar";
import { withEditorSettings } from "./generated/manifest";
import { rulesPage } from "./generated/rules-page";
import { targetsPage } from "./generated/targets-page";

const FILES = {
  "docs/rules.md": rulesPage(),
  "docs/targets.md": targetsPage(),
  "package.json": JSON.stringify(withEditorSettings(), undefined, 2),
  "syntaxes/rust-tool-words.tmLanguage.json": JSON.stringify(wordGrammar()),
};

/** Writes the files that follow from the source. With `--check`, fails if one is stale instead. */
async function main(): Promise<void> {
  for (const [filepath, content] of Object.entries(FILES)) {
    const text = await format(content, { ...(await resolveConfig(filepath)), filepath });
    if (existsSync(filepath) && readFileSync(filepath, "utf8") === text) continue;
    if (process.argv.includes("--check")) {
      console.error(`${filepath} is stale. Run \`npm run generate\`.`);
      process.exitCode = 1;
    } else writeFileSync(filepath, text);
  }
}

void main();
