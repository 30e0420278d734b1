import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connect } from "../support/client";
import { callsOf, LANGUAGES, toolsOf } from "./inputs";
import { cpuMilliseconds, ENV, heading, interleaved, milliseconds, row, versus } from "./measure";

const slotlint = (...args) => cpuMilliseconds(process.execPath, "dist/cli.js", ...args);

export async function benchScan(astGrep, folders) {
  const { ours, peer } = await interleaved(5, {
    ours: () => slotlint("check", ...folders),
    peer: () =>
      cpuMilliseconds(
        astGrep,
        "run",
        "--lang",
        "rust",
        "--pattern",
        "tool($NAME, $DESCRIPTION)",
        ...folders,
      ),
  });
  versus("`check` on the given folders, CPU time", "ms", ours, peer, "0.1");
}

/** The features that have no peer, at two sizes, to show how they grow. */
export async function benchGrowth() {
  const root = mkdtempSync(join(tmpdir(), "slotlint-bench-"));
  const file = (name, text) => {
    writeFileSync(join(root, name), text);
    return join(root, name);
  };
  const tools = (language, count) => file(language.name, language.write(toolsOf(count)));
  const log = (count) =>
    file(
      "calls.jsonl",
      callsOf(count, 200)
        .map((call) => JSON.stringify(call))
        .join("\n"),
    );
  const measures = {
    ...Object.fromEntries(
      Object.entries(LANGUAGES).map(([name, language]) => [
        `\`check\`, 1,000 tools, ${name}`,
        (scale) => slotlint("check", tools(language, 1000 * scale)),
      ]),
    ),
    "`check --examples`, 1,000 tools": (scale) =>
      slotlint("check", "--examples", tools(LANGUAGES.JSON, 1000 * scale)),
    "`check --fix`, 1,000 fixes": (scale) =>
      slotlint(
        "check",
        "--fix",
        file(
          "fix.rs",
          LANGUAGES.Rust.write(toolsOf(1000 * scale)).replaceAll('"boolean"', '"bool"'),
        ),
      ),
    "`validate`, 10,000 logged calls": (scale) =>
      slotlint(
        "validate",
        tools(LANGUAGES.JSON, 200),
        "--args",
        log(10_000 * scale),
        "--format",
        "json",
      ),
    async "start and index 500 files of 4 tools (wall time)"(scale) {
      const folder = join(root, `index-${scale}`);
      mkdirSync(folder, { recursive: true });
      for (let index = 0; index < 500 * scale; index++)
        writeFileSync(join(folder, `${index}.rs`), LANGUAGES.Rust.write(toolsOf(4)));
      return milliseconds(async () => {
        const client = await connect({ folders: [folder], env: ENV });
        await client.ask("slotlint/tools", {});
        client.stop();
      });
    },
  };

  heading("CPU time of a whole process", "That size", "Ten times it");
  for (const [label, measure] of Object.entries(measures)) {
    const { small, large } = await interleaved(3, {
      small: () => measure(1),
      large: () => measure(10),
    });
    row(label, "ms", small, large);
  }
  rmSync(root, { recursive: true });
}
