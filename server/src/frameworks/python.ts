import type { PydanticSchema } from "../model/python-type";
import type { Rejected } from "../model/tool";
import type { Release } from "./releases";

/** A Python framework that makes a tool of a function, as data. Names are dotted, and `()` is an instance. */
export interface PythonFramework extends Conventions {
  readonly name: string;
  readonly title: string;
  readonly package: string;
  /** What gives a decorator or is one, and what takes the function as its first argument. */
  readonly decorator: RegExp;
  readonly maker?: RegExp;
  /** Where its `Context` is imported from. */
  readonly contextModule?: string;
  readonly nameKey: string;
  readonly descriptionKey: string;
  /** The oldest first. Ranges overlap where it is not known which release made a change. */
  readonly releases: readonly (Release & Partial<Conventions>)[];
}

/** How a signature becomes a schema, and how a call is checked. */
export interface Conventions {
  /** The name of the model that it makes, which is also the title of its errors. */
  readonly modelName: (names: { fn: string; tool: string }) => string;
  /** It has pydantic check the call itself, so a key that is no parameter is refused. */
  readonly checksCall: boolean;
  /** The types of the parameters that it fills in and does not publish, and the names of others. */
  readonly injected?: RegExp;
  readonly hiddenNames?: RegExp;
  readonly injects?: "first" | "first-plain" | "leading" | "all";
  /** Who describes a parameter, where a docstring and a `Field` both do. Without this, a docstring describes none. */
  readonly docstring?: "wins" | "yields" | "on-request";
  /** The plain text in an `Annotated` is a description. */
  readonly readsRemarks: boolean;
  readonly rewrites: readonly Rewrite[];
  readonly parsesText?: PydanticSchema["parsesText"];
  /** It has jsonschema check a call first. */
  readonly runsJsonschema?: boolean;
  readonly quirks: readonly Quirk[];
  readonly repair: (rejected: Rejected) => string;
}

export type Rewrite =
  | "close-root"
  | "drop-titles"
  | "prune-titles"
  | "prune-titles-blindly"
  | "inline"
  | "inline-or-cut"
  | "strict";

export type Quirk =
  /** A parameter with no annotation is published as a string. */
  | "untyped-is-string"
  | "needs-parentheses"
  | "needs-docstring"
  /** A section of a docstring needs no blank line before it. */
  | "takes-tight-sections"
  | "publishes-stars"
  | "refuses-stars"
  | "refuses-methods"
  | "refuses-underscores"
  /** To resolve annotations it copies the function, and loses the defaults of keyword-only parameters. */
  | "remakes-function"
  /** It calls the function with a parameter's alias in place of its name. */
  | "passes-aliases"
  /** Of a `Field`, only the description, the default and the constraints are published. */
  | "copies-fields"
  /** Of an `Annotated`, only the first `Field` and a text count. */
  | "ignores-markers";

const SDK_SERVER = String.raw`(mcp\.server(\.fastmcp(\.server)?)?\.FastMCP|mcp\.server(\.mcpserver(\.server)?)?\.MCPServer)`;
const FASTMCP_SERVER = String.raw`fastmcp(\.server){0,2}\.FastMCP`;

export const SERVERS = new RegExp(`^(${SDK_SERVER}|${FASTMCP_SERVER})$`);

/** Stands for an object that cannot be followed, and whose `tool` is called. */
export const SOME_SERVER = "?";

const SDK_QUIRKS: readonly Quirk[] = [
  "untyped-is-string",
  "needs-parentheses",
  "publishes-stars",
  "refuses-underscores",
];

export const PYTHON_SDK: PythonFramework = {
  name: "mcp-python",
  title: "the MCP SDK",
  package: "mcp",
  decorator: new RegExp(String.raw`^${SDK_SERVER}\(\)\.tool$`),
  maker: new RegExp(
    String.raw`^(${SDK_SERVER}\(\)\.add_tool|mcp\.server\.(fastmcp|mcpserver)\.tools(\.base)?\.Tool\.from_function)$`,
  ),
  contextModule: "mcp.server.fastmcp",
  nameKey: "name",
  descriptionKey: "description",
  modelName: ({ fn }) => `${fn}Arguments`,
  checksCall: false,
  injected: /^mcp\.server\.(fastmcp|mcpserver)(\.\w+)?\.(Context|Resolve\(\))$/,
  injects: "first",
  readsRemarks: false,
  rewrites: [],
  parsesText: "unless-str",
  quirks: [...SDK_QUIRKS, "passes-aliases"],
  repair: ({ tool, message }) => `Error executing tool ${tool}: ${message}`,
  releases: [
    { range: ">=1.2.0 <1.12.4", parsesText: "all", injects: "first-plain", quirks: SDK_QUIRKS },
    { range: ">=1.10.2 <1.14.0", injects: "first-plain" },
    { range: ">=1.12.5 <3.0.0" },
  ],
};

export const PYTHON_FASTMCP: PythonFramework = {
  name: "fastmcp-python",
  title: "fastmcp",
  package: "fastmcp",
  decorator: new RegExp(
    String.raw`^(${FASTMCP_SERVER}\(\)|fastmcp\.tools(\.function_tool)?)\.tool$`,
  ),
  maker: new RegExp(
    String.raw`^(${FASTMCP_SERVER}\(\)\.add_tool|fastmcp\.tools(\.\w+)?\.(Function)?Tool\.from_function)$`,
  ),
  contextModule: "fastmcp",
  nameKey: "name",
  descriptionKey: "description",
  modelName: ({ fn }) => `call[${fn}]`,
  checksCall: true,
  injected:
    /^fastmcp(\.server(\.context)?)?\.Context$|^(fastmcp(\.server)?\.dependencies|docket|uncalled_for)\.\w+\(\)$/,
  injects: "all",
  docstring: "yields",
  readsRemarks: true,
  rewrites: ["close-root", "inline", "prune-titles"],
  quirks: ["refuses-stars", "refuses-methods"],
  repair: ({ message }) => message,
  releases: [
    {
      range: ">=2.10.0 <2.14.0",
      docstring: undefined,
      rewrites: ["prune-titles-blindly"],
      runsJsonschema: true,
      quirks: ["refuses-stars"],
      repair: ({ tool, message }) => `Error calling tool '${tool}': ${message}`,
    },
    {
      range: ">=2.13.0 <3.0.0",
      docstring: undefined,
      rewrites: ["prune-titles-blindly"],
      quirks: ["refuses-stars"],
    },
    {
      range: ">=3.0.0 <3.2.0",
      docstring: undefined,
      rewrites: ["close-root", "inline", "prune-titles-blindly"],
      quirks: ["refuses-stars", "refuses-methods", "remakes-function"],
    },
    { range: ">=3.2.0 <3.2.4", docstring: undefined },
    { range: ">=3.2.4 <5.0.0" },
  ],
};

export const PYTHON_LANGCHAIN: PythonFramework = {
  name: "langchain-python",
  title: "LangChain",
  package: "langchain-core",
  decorator: /^langchain(_core)?\.(tools(\.convert)?|agents)\.tool$/,
  maker: /^langchain(_core)?\.tools(\.structured)?\.StructuredTool(\.from_function)?$/,
  nameKey: "name",
  descriptionKey: "description",
  modelName: ({ tool }) => tool,
  checksCall: false,
  injected: /^lang(chain|graph)\w*\..*\.(RunnableConfig|ToolRuntime|Injected\w+(\(\))?)$/,
  hiddenNames: /^(callbacks|run_manager|_.*)$/,
  injects: "all",
  docstring: "on-request",
  readsRemarks: true,
  rewrites: ["inline-or-cut", "drop-titles"],
  quirks: ["needs-docstring", "copies-fields"],
  repair: ({ message }) => message,
  releases: [{ range: ">=0.3.0 <2.0.0" }],
};

export const PYTHON_AGENTS: PythonFramework = {
  name: "openai-agents-python",
  title: "OpenAI Agents",
  package: "openai-agents",
  decorator: /^agents(\.tool)?\.function_tool$/,
  nameKey: "name_override",
  descriptionKey: "description_override",
  modelName: ({ tool }) => `${tool}_args`,
  checksCall: false,
  injected: /^agents(\.\w+)?\.(RunContextWrapper|ToolContext)$/,
  injects: "leading",
  docstring: "wins",
  readsRemarks: true,
  rewrites: ["strict"],
  quirks: ["refuses-underscores", "ignores-markers"],
  repair: ({ tool, message }) =>
    `An error occurred while running the tool. Please try again. Error: Invalid JSON input for tool ${tool}: ${message}`,
  releases: [{ range: ">=0.1.0 <1.0.0" }],
};

const PYTHON_ANTHROPIC: PythonFramework = {
  name: "anthropic-python",
  title: "the Anthropic SDK",
  package: "anthropic",
  decorator: /^anthropic(\.lib\.tools)?\.beta_(async_)?tool$/,
  nameKey: "name",
  descriptionKey: "description",
  modelName: ({ fn }) => fn,
  checksCall: true,
  docstring: "yields",
  readsRemarks: false,
  rewrites: ["close-root"],
  quirks: ["takes-tight-sections"],
  repair: ({ tool }) => `ValueError('Invalid arguments for function ${tool}')`,
  releases: [{ range: ">=0.68.0 <2.0.0" }],
};

export const PYTHON_FRAMEWORKS = [
  PYTHON_SDK,
  PYTHON_FASTMCP,
  PYTHON_LANGCHAIN,
  PYTHON_AGENTS,
  PYTHON_ANTHROPIC,
];

/** The class of the SDK's low-level `Server`, and the releases in which that has jsonschema check each call. */
export const LOW_LEVEL_TOOL = /^mcp(\.types)?\.Tool$/;
export const VALIDATING_RELEASES = ">=1.10.0 <2.0.0";
export const LOW_LEVEL_RELEASES = [
  { range: "<1.10.0", runsJsonschema: false },
  { range: VALIDATING_RELEASES, runsJsonschema: true },
  { range: ">=2.0.0", runsJsonschema: false },
];

export const CLAUDE_AGENT_TOOL = /^claude_(agent|code)_sdk\.tool$/;
export const LANGCHAIN_BASE = /^langchain\w*\..*\.BaseTool$/;
