import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/** Installs some releases side by side, once for each machine, and gives a function that imports from them. */
export async function installed(dependencies) {
  const name = Object.entries(dependencies).flat().join("-").replaceAll("/", "-");
  const folder = join(tmpdir(), "slotlint-releases", name);
  const loader = join(folder, "node_modules/load.mjs");
  if (!existsSync(loader)) {
    mkdirSync(folder, { recursive: true });
    // `overrides` keeps a framework from bringing other releases of its own.
    const manifest = {
      dependencies,
      overrides: Object.fromEntries(Object.keys(dependencies).map((each) => [each, `$${each}`])),
    };
    writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
    const flags = ["--ignore-scripts", "--force", "--no-audit", "--prefer-offline"];
    // Its optional dependency is a large program, which is not run.
    if ("@anthropic-ai/claude-agent-sdk" in dependencies) flags.push("--omit=optional");
    execFileSync("npm", ["install", ...flags], { cwd: folder, stdio: "pipe" });
    writeFileSync(loader, "export default (name) => import(name);");
  }
  return (await import(pathToFileURL(loader).href)).default;
}
