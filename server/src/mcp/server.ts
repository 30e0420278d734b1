/** An MCP server to ask for its tools. */
export type McpServer = StdioServer | HttpServer;

export interface HttpServer {
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
}

export interface StdioServer {
  readonly command: string;
  readonly args: readonly string[];
  /** Over our own environment. Undefined takes a variable out. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly cwd?: string;
  /** `command` is a whole line, as it would be typed. */
  readonly shell?: boolean;
}

export const SNAPSHOT_SECONDS = 30;
