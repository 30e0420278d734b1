import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";

/** Extra certificates cost every Node process a slow start, on both sides. */
export const ENV = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

/** The servers run on the editor's own Node, where `CODE_SERVER` names one. */
export const EDITOR_NODE = process.env.CODE_SERVER
  ? join(process.env.CODE_SERVER, "bin/node")
  : process.execPath;

export function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

export async function milliseconds(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Takes turns between the contenders, so that a busy moment costs them all alike. Gives each one's median. */
export async function interleaved(
  rounds,
  contenders: Record<string, (round: number) => Promise<number> | number>,
) {
  const results = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, measure] of Object.entries(contenders))
      results[name].push(await measure(round));
  }
  return Object.fromEntries(
    Object.entries(results).map(([name, values]) => [name, median(values)]),
  );
}

export function residentMebibytes(pid) {
  return Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" })) / 1024;
}

/** User and system time of a command, over all its threads. */
export function cpuMilliseconds(...command) {
  const script = 'TIMEFORMAT="%3U %3S"; time "$@" >/dev/null 2>&1';
  const { stderr } = spawnSync("bash", ["-c", script, "bash", ...command], {
    env: ENV,
    encoding: "utf8",
  });
  return stderr
    .trim()
    .split(" ")
    .reduce((sum, seconds) => sum + Number(seconds) * 1000, 0);
}

const figure = (number) =>
  number >= 100 ? number.toFixed(0) : number.toPrecision(2 + Number(number >= 10));

export function heading(...columns) {
  console.log(`\n| ${columns.join(" | ")} |\n|${" --- |".repeat(columns.length)}`);
}

export function row(label, unit, ...numbers) {
  console.log(`| ${label} | ${numbers.map((number) => `${figure(number)} ${unit}`).join(" | ")} |`);
}

export function versus(label, unit, ours, peer) {
  console.log(
    `| ${label} | ${figure(ours)} ${unit} | ${figure(peer)} ${unit} | ${(ours / peer).toFixed(2)} |`,
  );
}
