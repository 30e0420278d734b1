/** An MCP server to ask for its tools. */
export type McpServer =
  StdioServer | { readonly url: string; readonly headers: Readonly<Record<string, string>> };

export interface StdioServer {
  readonly command: string;
  readonly args: readonly string[];
  /** Added to our own environment. */
  readonly env?: Readonly<Record<string, string>>;
  readonly cwd?: string;
  /** `command` is a whole line, as it would be typed. */
  readonly shell?: boolean;
}

export const SNAPSHOT_SECONDS = 30;
