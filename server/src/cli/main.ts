import { createRequire } from "node:module";
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { description, version } from "../../../package.json";
import { SNAPSHOT_SECONDS } from "../mcp/server";
import { VALIDATOR_SETTINGS } from "../model/settings";
import { TARGET_NAMES } from "../targets/registry";
import { check } from "./check";
import { diff } from "./diff";
import { explain } from "./explain";
import { list } from "./list";
import { snapshot } from "./snapshot";
import { EXIT, note, UsageError } from "./terminal";
import { validate } from "./validate";

function format(...choices: string[]): Option {
  return new Option("--format <format>", "how to print the result")
    .choices(choices)
    .default("text");
}

function validator(): Option {
  return new Option("--validator <name>", "what your program runs before a handler").choices(
    VALIDATOR_SETTINGS,
  );
}

function addTarget(name: string, earlier: string[] = []): string[] {
  if (TARGET_NAMES.includes(name)) return [...earlier, name];
  throw new InvalidArgumentError(`The known targets are ${TARGET_NAMES.join(", ")}.`);
}

function addHeader(header: string, earlier: string[] = []): string[] {
  return [...earlier, header];
}

function wholeNumber(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number.");
}

function exitingWith<Args extends unknown[]>(
  command: (...args: Args) => number | Promise<number>,
): (...args: Args) => Promise<void> {
  return async (...args) => {
    process.exitCode = await command(...args);
  };
}

function seconds(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("It must be a number above zero.");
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
  .option("--quiet", "show errors only")
  .option("--update-baseline", "accept today's findings, in slotlint-baseline.json")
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
  .requiredOption(
    "--args <file>",
    "the calls, as JSON, JSON Lines or a text log; - for standard input",
  )
  .option("--summary", "count the problems by tool and parameter, in place of each verdict")
  .addOption(validator())
  .option("--tool <name>", "the tool that bare arguments are for")
  .addOption(format("text", "json"))
  .action(exitingWith(validate));

program
  .command("snapshot")
  .description("save the tool list of a running MCP server; no tool is called")
  .usage('[options] (-- COMMAND [ARG...] | --url URL [--header "K: V"]...)')
  .argument("[command...]", "starts the server, which speaks over stdio")
  .option("-o, --output <file>", "where to write it, in place of standard output")
  .option("--timeout <seconds>", "how long to wait in all", seconds, SNAPSHOT_SECONDS)
  .option("--url <url>", "a server that speaks streamable HTTP")
  .option("--header <header>", '"Name: value"; repeatable', addHeader)
  .action(exitingWith(snapshot));

program
  .command("diff")
  .description("say what a change of tools does to their callers")
  .usage("[options] (OLD NEW | --base GIT_REF [PATH...])")
  .argument("[path...]", "files or folders, in any form that check reads")
  .option("--base <ref>", "compare with the same paths at this commit")
  .addOption(format("text", "json", "github"))
  .action(exitingWith(diff));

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

program.parseAsync().catch((error: unknown) => {
  if (!(error instanceof CommanderError))
    note(error instanceof UsageError ? error.message : String((error as Error).stack));
  process.exitCode =
    error instanceof CommanderError && error.exitCode === 0 ? EXIT.clean : EXIT.failed;
});
