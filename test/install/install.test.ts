import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, cpSync, readFileSync, statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { envelope, folderWith, objectOf } from "../support/engine";

const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"] });

function installed(specifier) {
  const project = folderWith({ "package.json": '{ "private": true }' });
  run(project, "npm", "install", specifier);
  cpSync("examples", join(project, "examples"), { recursive: true });
  return project;
}

const tarball = () => {
  const folder = folderWith({});
  return join(
    folder,
    run(".", "npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", folder).trim(),
  );
};

test.each([
  ["the npm tarball", tarball],
  ["a git URL", () => `git+${pathToFileURL(resolve("."))}`],
])("%s gives the command, and the library with its types", (_, specifier) => {
  const project = installed(specifier());
  const check = spawnSync(join(project, "node_modules/.bin/slotlint"), ["check", "examples"], {
    cwd: project,
    encoding: "utf8",
  });
  expect(check).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("`usize` is not a type the builder knows"),
  });

  expect(check.stdout).toMatch(
    /fines\.rs.*`percent` gets through above 100[^]*notices\.ts.*Zod 4 has no JSON Schema/,
  );

  expect(check.stdout).toMatch(/renewals\.py.*only copied into the schema by pydantic/);

  const use =
    'console.log(renderSlots(validate(tool("t", "d").param("n", "int").build(() => 0).inputSchema, {})))';
  const names = "{ tool, validate, renderSlots }";
  const line = "missing required field `n` (integer)\n";
  expect(run(project, "node", "-e", `const ${names} = require("slotlint"); ${use}`)).toBe(line);
  expect(
    run(project, "node", "--input-type=module", "-e", `import ${names} from "slotlint"; ${use}`),
  ).toBe(line);

  const consumers = ["consumer.mts", "consumer.cts"];
  for (const name of consumers) copyFileSync("test/install/consumer.ts", join(project, name));
  const tsc = spawnSync(
    resolve("node_modules/.bin/tsc"),
    ["--noEmit", "--strict", "--module", "nodenext", ...consumers],
    { cwd: project, encoding: "utf8" },
  );
  expect(tsc).toMatchObject({ stdout: "", status: 0 });
});

/** Runs a script in Neovim after the documented set-up, and gives what it prints. */
function neovim(project, cwd, script, ...args) {
  const [, setUp] = /```lua\n([^]*?)```/.exec(readFileSync("docs/other-editors.md", "utf8"));
  const init = join(folderWith({ "init.lua": setUp }), "init.lua");
  const PATH = join(project, "node_modules/.bin") + delimiter + process.env.PATH;
  const { stdout, stderr } = spawnSync(
    process.env.NVIM_PATH ?? "nvim",
    ["--headless", "--clean", "-n", "-u", init, "-l", resolve("test/install", script), ...args],
    { cwd, env: { ...process.env, PATH }, encoding: "utf8" },
  );
  return stdout || JSON.stringify(stderr);
}

test("Neovim gets diagnostics and hovers with the documented set-up, and they stay fresh", () => {
  const project = installed(tarball());
  expect(JSON.parse(neovim(project, project, "neovim.lua", "examples/src/catalogue.rs"))).toEqual({
    diagnostic: expect.stringContaining("`maximum` is not enforced"),
    hover: expect.stringContaining("at most this"),
  });
  const folder = folderWith({
    "package.json": "{}",
    "t.json": envelope(objectOf({ n: { type: "integer", minimum: 1, maximum: 9 } })),
    "t.args.json": '{ "name": "search", "arguments": { "n": 1.5 } }',
  });
  expect(neovim(project, folder, "neovim-refresh.lua")).toBe("fresh");
});

test("the VSIX is under 2.5 MB", () => {
  expect(statSync("slotlint.vsix").size).toBeLessThan(2_500_000);
});

test("a git URL installs globally, as pre-commit does it, and reads Python", () => {
  const prefix = folderWith({});
  const url = `git+${pathToFileURL(resolve("."))}`;
  run(prefix, "npm", "install", "--global", "--install-links", "--prefix", prefix, url);
  expect(run(".", join(prefix, "bin/slotlint"), "check", "examples/src/renewals.py")).toContain(
    "[null-default]",
  );
});
