import { spawnSync } from "node:child_process";
import { existsSync, globSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { connect } from "../support/client";
import { callsOf, DERIVED, LANGUAGES, toolsOf, WIDE } from "./inputs";
import { installed } from "./installed";
import { cpuMilliseconds, ENV, heading, interleaved, milliseconds, row, versus } from "./measure";

const slotlint = (...args) => cpuMilliseconds(process.execPath, installed("cli.js"), ...args);

function languageOf(folder) {
  if (existsSync(join(folder, "Cargo.toml"))) return "rust";
  const countOf = (ending) => globSync(`**/*.${ending}`, { cwd: folder }).length;
  return countOf("py") > countOf("ts") ? "python" : "typescript";
}

/** A folder of Rust or Python is compared with ast-grep, and any other with ESLint. */
export async function benchScan(astGrep, folders) {
  const { rust = [], python = [], typescript = [] } = Object.groupBy(folders, languageOf);
  const searching = (language) => (folder) =>
    cpuMilliseconds(
      astGrep,
      "run",
      "--lang",
      language,
      "--pattern",
      "tool($NAME, $DESCRIPTION)",
      folder,
    );
  const eslint = [
    "node_modules/eslint/bin/eslint.js",
    "--config",
    "test/bench/parse-only.mjs",
    "--no-inline-config",
  ].map((each) => (each.includes("/") ? resolve(each) : each));
  const peers = {
    "Rust repositories, against ast-grep": [rust, searching("rust")],
    "Python repositories, against ast-grep": [python, searching("python")],
    "TypeScript repositories, against ESLint": [
      typescript,
      (folder) => cpuMilliseconds("env", "-C", folder, process.execPath, ...eslint, "."),
    ],
  };
  for (const [label, [own, measure]] of Object.entries(peers)) {
    if (own.length === 0) continue;
    const overEach = (time) => () => own.reduce((sum, folder) => sum + time(folder), 0);
    const { apart, together, peer } = await interleaved(3, {
      apart: overEach((folder) => slotlint("check", folder)),
      together: () => slotlint("check", ...own),
      peer: overEach(measure),
    });
    versus(`\`check\` on ${label}, one run for each, CPU time`, "ms", apart, peer);
    versus(`\`check\` on ${label}, one run for all, CPU time`, "ms", together, peer);
  }
}

export function benchLog() {
  const root = mkdtempSync(join(tmpdir(), "slotlint-bench-"));
  const [tools, log, peak] = ["tools.json", "calls.jsonl", "peak.cjs"].map((name) =>
    join(root, name),
  );
  writeFileSync(tools, LANGUAGES.JSON.write(toolsOf(200)));
  writeFileSync(
    log,
    callsOf(1_000_000, 200)
      .map((call) => JSON.stringify(call))
      .join("\n"),
  );
  writeFileSync(peak, 'process.on("exit", () => console.error(process.resourceUsage().maxRSS));');
  heading("A million logged calls", "Time", "Peak memory");
  for (const options of [["--summary"], ["--format", "json"]]) {
    const start = performance.now();
    const { stderr } = spawnSync(
      process.execPath,
      ["-r", peak, installed("cli.js"), "validate", tools, "--args", log, ...options],
      { env: ENV, stdio: ["ignore", "ignore", "pipe"] },
    );
    console.log(
      `| \`validate ${options.join(" ")}\` | ${((performance.now() - start) / 1000).toFixed(1)} s | ${(Number(stderr) / 1024).toFixed(0)} MiB |`,
    );
  }
  rmSync(root, { recursive: true });
}

/** The features that have no peer, at two sizes, to show how they grow. */
export async function benchGrowth() {
  const root = mkdtempSync(join(tmpdir(), "slotlint-bench-"));
  const file = (name, text) => {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
    return join(root, name);
  };
  const tools = (language, count) => file(language.name, language.write(toolsOf(count)));
  const measures = {
    ...Object.fromEntries(
      Object.entries({ ...LANGUAGES, ...DERIVED }).map(([name, language]) => [
        `\`check\`, 200 tools, ${name}`,
        (scale) => slotlint("check", tools(language, 200 * scale)),
      ]),
    ),
    ...Object.fromEntries(
      Object.entries(WIDE).map(([label, make], index) => [
        label,
        (scale) => {
          const [files, ...command] = make(scale);
          const folder = `wide-${index}-${scale}`;
          for (const [name, text] of Object.entries(files)) file(join(folder, name), text);
          return slotlint(...command, join(root, folder));
        },
      ]),
    ),
    "`diff`, 200 tools, a quarter of them narrowed": (scale) => {
      const text = LANGUAGES.JSON.write(toolsOf(200 * scale));
      return slotlint(
        "diff",
        file("old.json", text),
        file("new.json", text.replaceAll('"maximum": 100', '"maximum": 50')),
      );
    },
    "`snapshot`, 200 tools, with its server": (scale) =>
      slotlint(
        "snapshot",
        "--",
        process.execPath,
        "test/bench/list-server.mjs",
        tools(LANGUAGES.JSON, 200 * scale),
      ),
    "`check --update-baseline`, 200 tools": (scale) =>
      cpuMilliseconds(
        "env",
        "-C",
        dirname(file(`baseline-${scale}/tools.json`, LANGUAGES.JSON.write(toolsOf(200 * scale)))),
        process.execPath,
        installed("cli.js"),
        "check",
        "--update-baseline",
      ),
    async "start and index 500 files of 4 tools (wall time)"(scale) {
      const folder = join(root, `index-${scale}`);
      mkdirSync(folder, { recursive: true });
      for (let index = 0; index < 500 * scale; index++)
        writeFileSync(join(folder, `${index}.rs`), LANGUAGES.Rust.write(toolsOf(4)));
      return milliseconds(async () => {
        const client = await connect({
          args: [installed("server.js"), "--stdio"],
          folders: [folder],
          env: ENV,
        });
        await client.ask("slotlint/tools", {});
        client.stop();
      });
    },
  };

  heading("CPU time of a whole process", "That size", "Ten times it");
  for (const [label, measure] of Object.entries(measures)) {
    const { small, large } = await interleaved(1, {
      small: () => measure(1),
      large: () => measure(10),
    });
    row(label, "ms", small, large);
  }
  rmSync(root, { recursive: true });
}
