import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { slotlint } from "../support/command";
import { folderWith } from "../support/engine";

const readme = readFileSync("README.md", "utf8");
const block = (language) => new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``).exec(readme)[1];

test("the README's first example gives the finding that it shows", () => {
  const { stdout } = slotlint(folderWith({ "a.rs": block("rust") }), ["check"]);
  expect(stdout).toContain(block("text"));
});
