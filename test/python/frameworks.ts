import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

const PYDANTIC = "pydantic==2.14.1";

const server = (from) => `from ${from} import Context, FastMCP\nmcp = FastMCP("lab")`;

/** Each real framework: what to install, and how a module declares `probe` with it. */
export const FRAMEWORKS = [
  {
    name: "mcp",
    packages: ["mcp==1.28.1", PYDANTIC],
    head: server("mcp.server.fastmcp"),
    decorators: ["mcp.tool()"],
  },
  {
    name: "fastmcp",
    packages: ["fastmcp==3.1.0", "mcp==1.28.1", PYDANTIC],
    head: server("fastmcp"),
    decorators: ["mcp.tool"],
  },
  {
    name: "langchain-core",
    packages: ["langchain-core==1.2.20", PYDANTIC],
    head: "from langchain_core.tools import tool",
    decorators: ["tool", "tool(parse_docstring=True)"],
  },
  {
    name: "openai-agents",
    packages: ["openai-agents==0.10.5", PYDANTIC],
    head: "from agents import RunContextWrapper, function_tool",
    decorators: ["function_tool", "function_tool(strict_mode=False)"],
  },
  {
    name: "anthropic",
    packages: ["anthropic==1.4.0", PYDANTIC],
    head: "from anthropic import beta_tool",
    decorators: ["beta_tool"],
  },
];

/** What a framework publishes for each module, and what becomes of its calls. It is installed on first use. */
export function answersOf({ name, packages }, cases) {
  const prefix = join(
    process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"),
    "slotlint-python",
    name,
  );
  const python = join(prefix, "bin", "python");
  if (!existsSync(python))
    execFileSync("micromamba", [
      "create",
      "-qy",
      "-p",
      prefix,
      "-c",
      "conda-forge",
      "python=3.12",
      ...packages,
    ]);
  const options = { input: JSON.stringify(cases), encoding: "utf8", maxBuffer: Infinity };
  return JSON.parse(execFileSync(python, ["test/python/run.py", name], options));
}
