import { spawnSync } from "node:child_process";

function show(...args: string[]): void {
  console.log(`\n$ slotlint ${args.join(" ")}\n`);
  const { status } = spawnSync(process.execPath, ["dist/cli.js", ...args], { stdio: "inherit" });
  // The examples have mistakes on purpose, so 1 is what a working build gives.
  if (status !== 1) process.exit(2);
}

show("check", "examples", "--examples");
show("validate", "examples", "--args", "examples/src/catalogue.args.jsonc");
console.log(`
Built slotlint.vsix. To see the same findings as you type:

  code --install-extension slotlint.vsix
  code examples
`);
