import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { credentialFinder } from "../../server/src/mcp/secrets";
import { slotlintJson } from "../support/command";
import { at, envelope, folderWith, objectOf, open } from "../support/engine";

const SECRET = "s3cret-value";
const CLI = resolve("dist/cli.js");

function snapshot(cwd, ...args) {
  const env = {
    ...process.env,
    DESK_TOKEN: SECRET,
    POSTGRES_PASSWORD: "postgres",
    NO_PROXY: "127.0.0.1",
  };
  return new Promise((done) =>
    execFile(process.execPath, [CLI, "snapshot", ...args], { cwd, env }, (error, stdout, stderr) =>
      done({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

const server = (name, ...args) => [
  "--",
  process.execPath,
  resolve(`test/support/servers/${name}.mjs`),
  ...args,
];
const FOUND = {
  serverInfo: { name: "desk", version: "2" },
  tools: [{ name: "find", inputSchema: { properties: { n: { maximum: 9 } } } }],
};

test.each(["1", "2"])(
  "a server of SDK %s is listed over stdio, and its list can be checked",
  async (version) => {
    const folder = folderWith({});
    const { status, stdout, stderr } = await snapshot(folder, ...server("sdk", version));
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    expect(JSON.parse(stdout)).toMatchObject(FOUND);
    expect(slotlintJson(folder, ["check", "-"], stdout).summary).toMatchObject({
      tools: 1,
      warnings: 0,
      validators: ["unknown"],
    });
  },
);

test.each(["pages", "banner"])(
  "a server with %s gives all its tools as they came, and is asked for nothing else",
  async (kind) => {
    const folder = folderWith({});
    const { status, stderr } = await snapshot(
      folder,
      "-o",
      "out.json",
      ...server("raw", kind, "log"),
    );
    expect(status).toBe(0);
    expect(stderr.includes("Desk server 1.0")).toBe(kind === "banner");
    expect(JSON.parse(readFileSync(join(folder, "out.json"), "utf8")).tools).toEqual([
      { name: "a", inputSchema: { type: "object" } },
      { name: "b", inputSchema: { type: "array", properties: { x: true } } },
    ]);
    expect(readFileSync(join(folder, "log"), "utf8").replace(/pid.*\n/, "")).toBe(
      "initialize\nnotifications/initialized\ntools/list\ntools/list\n",
    );
  },
);

test.each(["empty cursor", "empty cursor at the end"])(
  "an %s loses and repeats no tool",
  async (kind) => {
    const { stdout } = await snapshot(folderWith({}), ...server("raw", kind, "log"));
    expect(JSON.parse(stdout).tools.map(({ name }) => name)).toEqual(["a", "b"]);
  },
);

const VERBATIM = `{"name":"list_postgres","description":"issues\u2028data: {","inputSchema":{"maximum":18446744073709551615,"default":1.0,"default":{}}}`;

test("a list is saved as it came, and can be read again", async () => {
  const folder = folderWith({});
  const { stdout } = await snapshot(folder, ...server("raw", "verbatim", "log", VERBATIM));
  expect(stdout.replace(/\n *|(?<=":) /g, "")).toContain(VERBATIM);
  expect(slotlintJson(folder, ["list", "-"], stdout).tools).toHaveLength(1);
});

test("a list that holds a credential is not saved, and the place is named", async () => {
  const folder = folderWith({});
  const { status, stderr } = await snapshot(
    folder,
    "-o",
    "out.json",
    ...server("raw", "environment", "log", "DESK_TOKEN"),
  );
  expect([status, existsSync(join(folder, "out.json"))]).toEqual([2, false]);
  expect(stderr).toContain(
    "`description` of the tool `e` holds the value of the environment variable `DESK_TOKEN`",
  );
  expect(stderr).not.toContain(SECRET);
});

test("a server may end by itself before it is signalled", async () => {
  const folder = folderWith({});
  await snapshot(folder, ...server("raw", "slow to end", "log"));
  expect(readFileSync(join(folder, "log"), "utf8")).toContain("saved");
});

test.skipIf(process.platform === "win32")("a second interrupt leaves no process", async () => {
  const folder = folderWith({ log: "" });
  const log = () => readFileSync(join(folder, "log"), "utf8");
  const child = execFile(process.execPath, [CLI, "snapshot", ...server("raw", "hangs", "log")], {
    cwd: folder,
  });
  await vi.waitFor(() => expect(log()).toContain("initialize"), 20_000);
  const interrupts = setInterval(() => child.kill("SIGINT"), 50);
  await once(child, "exit");
  clearInterval(interrupts);
  await vi.waitFor(
    () =>
      expect(
        log()
          .match(/(?<=pid )\d+/g)
          .filter(isRunning),
      ).toEqual([]),
    5000,
  );
});

/** An orphan that has ended may wait a while to be reaped. */
function isRunning(pid) {
  if (existsSync("/proc/self"))
    return existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}

test.each([
  ["dies", "exited with status 3"],
  ["hangs", "did not answer the handshake within 3 seconds"],
  ["fails", "Date cannot be represented"],
  ["loops", "same cursor twice"],
  ["endless", "over 1000 pages"],
  ["empty", "no list of `tools`"],
])("a server that %s is named and ended, and the old file is kept", async (kind, cause) => {
  const folder = folderWith({ "out.json": "old" });
  const { status, stderr } = await snapshot(
    folder,
    "-o",
    "out.json",
    "--timeout",
    kind === "hangs" ? "3" : "60",
    ...server("raw", kind, "log"),
  );
  expect(status).toBe(2);
  expect(stderr).toContain(cause);
  expect(stderr).toContain("starting with [hidden]");
  expect(readFileSync(join(folder, "out.json"), "utf8")).toBe("old");
  const pids = readFileSync(join(folder, "log"), "utf8").match(/(?<=pid )\d+/g);
  await vi.waitFor(() => expect(pids.filter(isRunning)).toEqual([]), 5000);
});

test("a command that does not exist is named", async () => {
  expect(await snapshot(folderWith({}), "--", "no-such-server")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("was not found"),
  });
});

describe("over HTTP", () => {
  async function serving(handle) {
    const http = createServer(handle).listen(0, "127.0.0.1");
    await once(http, "listening");
    onTestFinished(() => void http.close());
    return `http://127.0.0.1:${http.address().port}/mcp`;
  }

  async function connected(transport) {
    const mcp = new McpServer(FOUND.serverInfo);
    mcp.registerTool("find", { inputSchema: { n: z.number().max(9) } }, () => ({ content: [] }));
    await mcp.connect(transport);
    return transport;
  }

  const listening = () =>
    serving(async (request, response) => {
      const given = request.headers.authorization;
      if (given !== `Bearer ${SECRET}`)
        return response.writeHead(given?.includes("crash") ? 500 : 401).end(`refused ${given}`);
      await (
        await connected(new StreamableHTTPServerTransport({}))
      ).handleRequest(request, response);
    });

  test.each([true, false])(
    "a session is closed, and a header's word is kept (JSON: %s)",
    async (enableJsonResponse) => {
      const onsessionclosed = vi.fn();
      const transport = await connected(
        new StreamableHTTPServerTransport({
          sessionIdGenerator: () => "1",
          onsessionclosed,
          enableJsonResponse,
        }),
      );
      const url = await serving((request, response) => transport.handleRequest(request, response));
      const { stdout } = await snapshot(folderWith({}), "--url", url, "--header", "X-Key: maximum");
      expect(JSON.parse(stdout)).toMatchObject(FOUND);
      expect(onsessionclosed).toHaveBeenCalledOnce();
    },
  );

  test("a server of the older SSE transport is listed", async () => {
    let transport;
    const url = await serving(async (request, response) => {
      if (request.headers.authorization !== "Bearer it") response.writeHead(401).end();
      else if (request.method === "GET")
        transport = await connected(new SSEServerTransport("/messages", response));
      else if (request.url.startsWith("/messages"))
        await transport.handlePostMessage(request, response);
      else response.writeHead(405).end();
    });
    const { stdout } = await snapshot(
      folderWith({}),
      "--url",
      url,
      "--header",
      "Authorization: Bearer it",
    );
    expect(JSON.parse(stdout)).toMatchObject(FOUND);
  });

  test("a server is listed with a header", async () => {
    const { stdout } = await snapshot(
      folderWith({}),
      "--url",
      await listening(),
      "--header",
      `Authorization: Bearer ${SECRET}`,
    );
    expect(JSON.parse(stdout)).toMatchObject(FOUND);
  });

  test.each([
    ["Authorization: Bearer wrong-token", "wants authentication"],
    ["Authorization: Bearer crash-token", "HTTP 500"],
    ["Authorization Bearer bare-token", "Name: value"],
  ])("%s fails without being repeated", async (header, cause) => {
    const { status, stderr } = await snapshot(
      folderWith({}),
      "--url",
      await listening(),
      "--header",
      header,
    );
    expect(status).toBe(2);
    expect(stderr).toContain(cause);
    expect(stderr).not.toContain("-token");
  });
});

test("a sample prefers a tool's source to its snapshot", () => {
  const workspace = open({
    "src/a.rs": 'fn f() { tool("search", "d").param("n", "int").build(h) }',
    "calls.json": `{ "serverInfo": {}, "tools": [${envelope(objectOf({}))}] }`,
    "calls.args.json": '{ "name": "search", "arguments": {} }',
  });
  expect(workspace.samplesIn(at("calls.args.json"))[0].judgement.rejectedBy.name).toBe("slots");
});

test.each([
  ["JIRA_PROJECT_KEY", "PLATFORM2024", false],
  ["S3_KEY", "reports/2024/q1.csv", false],
  ["SECRET_KEY_BASE", "fake8f3k29dk3lq0zz", true],
])("%s=%s is a credential: %s", (name, value, expected) => {
  const find = credentialFinder({ command: "x", args: [], env: { [name]: value } });
  expect(find(`Has ${value}.`) !== undefined).toBe(expected);
});
