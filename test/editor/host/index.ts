import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Mocha from "mocha";

export async function run() {
  const outcomes = [];
  const mocha = new Mocha({ timeout: 60_000 }).addFile(join(__dirname, "extension.test.js"));
  await new Promise((resolve) => {
    mocha
      .run(resolve)
      .on("pass", ({ title }) => outcomes.push({ title }))
      .on("fail", ({ title }, error) => outcomes.push({ title, error: error.stack }));
  });
  writeFileSync(process.env.SLOTLINT_TEST_RESULTS, JSON.stringify(outcomes));
}
