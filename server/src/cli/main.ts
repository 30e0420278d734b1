import { createRequire } from "node:module";
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { description, version } from "../../../package.json";
import { VALIDATOR_SETTINGS } from "../model/settings";
import { TARGET_NAMES } from "../targets/registry";
import { check } from "./check";
import { explain } from "./explain";
import { list } from "./list";
import { EXIT, note, UsageError } from "./terminal";
import { validate } from "./validate";

function format(...choices: string[]): Option {
  return new Option("--format <format>", "how to print the result")
    .choices(choices)
    .default("text");
}

function validator(): Option {
  return new Option("--validator <name>", "what the host runs before a handler").choices(
    VALIDATOR_SETTINGS,
  );
}

function addTarget(name: string, earlier: string[] = []): string[] {
  if (TARGET_NAMES.includes(name)) return [...earlier, name];
  throw new InvalidArgumentError(`The known targets are ${TARGET_NAMES.join(", ")}.`);
}

function wholeNumber(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number.");
}

function exitingWith<Args extends unknown[]>(
  command: (...args: Args) => number,
): (...args: Args) => void {
  return (...args) => {
    process.exitCode = command(...args);
  };
}

const PATHS = "files and folders; the current folder by default";
const program = new Command("slotlint").description(description).version(version).exitOverride();

program
  .command("check")
  .description("report what tool schemas promise and nothing enforces")
  .argument("[path...]", PATHS)
  .addOption(format("text", "json", "sarif", "github"))
  .option(
    "--target <name>",
    `a provider to check against; repeatable (${TARGET_NAMES.join(", ")})`,
    addTarget,
  )
  .addOption(validator())
  .option("--examples", "show arguments that prove each gap")
  .option("--fix", "apply the fixes that have one possible intent")
  .option("--max-warnings <count>", "fail on more warnings than this", wholeNumber)
  .action(exitingWith(check));

program
  .command("list")
  .description("list the tools, with the schemas that they publish")
  .argument("[path...]", PATHS)
  .addOption(format("text", "json"))
  .action(exitingWith(list));

program
  .command("validate")
  .description("run sample calls through the validator")
  .argument("<path...>", "files and folders that hold the tools")
  .requiredOption("--args <file>", "the calls, as JSON or JSON Lines; - for standard input")
  .addOption(validator())
  .option("--tool <name>", "the tool that bare arguments are for")
  .addOption(format("text", "json"))
  .action(exitingWith(validate));

program
  .command("explain")
  .description("explain a rule, or list them all")
  .argument("[rule]")
  .action(exitingWith(explain));

program
  .command("lsp")
  .description("run the language server")
  .option("--stdio", "speak over standard input and output, which is the default")
  .option("--clientProcessId <pid>", "exit when this process does")
  .action(() => {
    createRequire(__filename)("./server.js");
  });

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  program.parse();
} catch (error) {
  if (!(error instanceof CommanderError))
    note(error instanceof UsageError ? error.message : String((error as Error).stack));
  process.exitCode =
    error instanceof CommanderError && error.exitCode === 0 ? EXIT.clean : EXIT.failed;
}
