import { cpSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { startCodeServer } from "./code-server";

/** Takes the README's picture: `CODE_SERVER=PREFIX npx tsx test/editor/screenshot.ts`, after `npm run package`. */
async function main() {
  const home = mkdtempSync(join(tmpdir(), "slotlint-picture-"));
  const folder = join(home, "examples");
  cpSync("examples", folder, { recursive: true });
  const call = (percent) => ({ name: "waive_fine", arguments: { card: "m-17", percent } });
  writeFileSync(
    join(folder, "src/fines.args.jsonc"),
    JSON.stringify([call(250), call("half")], undefined, 2),
  );
  const { page, visit, close } = await startCodeServer(
    process.env.CODE_SERVER,
    home,
    resolve("slotlint.vsix"),
  );
  await visit(folder, { openFile: join(folder, "src/fines.rs") });
  await page.locator(".codelens-decoration a", { hasText: "Validate sample args" }).first().click();
  await page.keyboard.press("Control+B");
  await page.locator(".codelens-decoration", { hasText: "Rejected" }).first().waitFor();
  await page.waitForTimeout(1500);
  await page.locator(".view-line span span", { hasText: '"half"' }).hover();
  await page.locator(".monaco-hover:visible", { hasText: "repair line" }).waitFor();
  await page.screenshot({ path: "docs/screenshot.png" });
  await close();
  process.exit(0);
}

main();
