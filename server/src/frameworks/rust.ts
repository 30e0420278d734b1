import type { FrameworkUse } from "../model/tool";

type RustFramework = Omit<FrameworkUse, "at">;

export const RIG: RustFramework = {
  name: "rig",
  title: "rig",
  runs: "parser",
  repair: ({ message }) => `failed to parse tool arguments: ${message}`,
};

export const RMCP: RustFramework = {
  name: "rmcp",
  title: "rmcp",
  runs: "parser",
  repair: ({ message }) => `failed to deserialize parameters: ${message}`,
};

export const RUST_MCP_SDK: RustFramework = {
  name: "rust-mcp-sdk",
  title: "rust-mcp-sdk",
  runs: "parser",
};
