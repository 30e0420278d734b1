import { startCodeServer } from "./code-server";

const TIME_LIMIT = 5 * 60_000;

/** Stands in for VS Code's executable, and takes the arguments that @vscode/test-electron gives it. */
async function main() {
  const args = process.argv.slice(2);
  const option = (name) => args.find((arg) => arg.startsWith(`--${name}=`)).slice(name.length + 3);
  const { CODE_SERVER, SLOTLINT_TEST_HOME, SLOTLINT_VSIX } = process.env;
  setTimeout(() => process.exit(1), TIME_LIMIT);

  const editor = await startCodeServer(CODE_SERVER, SLOTLINT_TEST_HOME, SLOTLINT_VSIX);
  await editor.page.exposeFunction("codeAutomationLog", () => undefined);
  await editor.page.exposeFunction("codeAutomationExit", (code) => {
    editor.close().finally(() => process.exit(code));
  });
  await editor.visit(args[0], {
    extensionDevelopmentPath: option("extensionDevelopmentPath"),
    extensionTestsPath: option("extensionTestsPath"),
  });
}

main();
