import { chmodSync, cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { runTests, runVSCodeCommand } from "@vscode/test-electron";
import { buildSync } from "esbuild";

/** Runs the suite against the installed VSIX: in desktop VS Code, or in the code-server that CODE_SERVER names. */
async function main() {
  const home = mkdtempSync(join(tmpdir(), "slotlint-editor-"));
  const [folder, results, vsix] = [
    join(home, "examples"),
    join(home, "results.json"),
    resolve("slotlint.vsix"),
  ];
  cpSync("examples", folder, { recursive: true });
  buildSync({
    entryPoints: [
      "test/editor/host/index.ts",
      "test/editor/host/extension.test.ts",
      "test/editor/code-server-launcher.ts",
    ],
    entryNames: "[name]",
    outdir: "out",
    bundle: true,
    platform: "node",
    packages: "external",
    banner: { js: "#!/usr/bin/env node" },
  });
  chmodSync("out/code-server-launcher.js", 0o755);
  if (!process.env.CODE_SERVER) await runVSCodeCommand(["--install-extension", vsix, "--force"]);

  await runTests({
    vscodeExecutablePath: process.env.CODE_SERVER && resolve("out/code-server-launcher.js"),
    extensionDevelopmentPath: resolve("test/editor/host"),
    extensionTestsPath: resolve("out/index.js"),
    extensionTestsEnv: {
      SLOTLINT_TEST_HOME: home,
      SLOTLINT_TEST_RESULTS: results,
      SLOTLINT_VSIX: vsix,
    },
    launchArgs: [folder],
  });

  // A crashed extension host exits with 0, so only the suite's own record counts.
  const outcomes = existsSync(results) ? JSON.parse(readFileSync(results, "utf8")) : [];
  rmSync(home, { recursive: true, force: true });
  for (const { title, error } of outcomes)
    console.log(error ? `✗ ${title}\n${error}` : `✓ ${title}`);
  const failed = outcomes.filter(({ error }) => error).length;
  console.log(`editor: ${outcomes.length - failed} passed, ${failed} failed`);
  process.exitCode = outcomes.length > 0 && failed === 0 ? 0 : 1;
}

main();
