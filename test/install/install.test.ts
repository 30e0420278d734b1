import { execFileSync, spawnSync } from "node:child_process";
import { copyFileSync, cpSync, readFileSync, statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { folderWith } from "../support/engine";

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

test("Neovim gets diagnostics and hovers with the documented set-up", () => {
  const project = installed(tarball());
  const [, setUp] = /```lua\n([^]*?)```/.exec(readFileSync("docs/other-editors.md", "utf8"));
  const init = join(folderWith({ "init.lua": setUp }), "init.lua");
  const env = {
    ...process.env,
    PATH: join(project, "node_modules/.bin") + delimiter + process.env.PATH,
  };
  const args = [
    "--headless",
    "--clean",
    "-n",
    "-u",
    init,
    "-l",
    resolve("test/install/neovim.lua"),
    "examples/src/catalogue.rs",
  ];
  const { stdout, stderr } = spawnSync(process.env.NVIM_PATH ?? "nvim", args, {
    cwd: project,
    env,
    encoding: "utf8",
  });
  expect(JSON.parse(stdout || JSON.stringify(stderr))).toEqual({
    diagnostic: expect.stringContaining("`maximum` is not enforced"),
    hover: expect.stringContaining("at most this"),
  });
});

test("the VSIX is under 1 MB", () => {
  expect(statSync("slotlint.vsix").size).toBeLessThan(1_000_000);
});
