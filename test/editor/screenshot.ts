import { cpSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { startCodeServer } from "./code-server";

/** Takes the README's picture: `CODE_SERVER=PREFIX npx tsx test/editor/screenshot.ts`, after `npm run package`. */
async function main() {
  const home = mkdtempSync(join(tmpdir(), "slotlint-picture-"));
  const folder = join(home, "examples");
  cpSync("examples", folder, { recursive: true });
  const { page, visit, close } = await startCodeServer(
    process.env.CODE_SERVER,
    home,
    resolve("slotlint.vsix"),
  );
  await visit(folder, { openFile: join(folder, "src/catalogue.rs") });
  await page.locator(".codelens-decoration a", { hasText: "Validate sample args" }).first().click();
  await page.keyboard.press("Control+B");
  await page.locator(".codelens-decoration", { hasText: "Passes" }).first().waitFor();
  await page.waitForTimeout(1500);
  await page.locator(".view-line span span", { hasText: '"paperback"' }).hover();
  await page.locator(".monaco-hover:visible", { hasText: "repair line" }).waitFor();
  await page.screenshot({ path: "docs/screenshot.png" });
  await close();
  process.exit(0);
}

main();
