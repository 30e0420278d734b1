import type { McpServer } from "./server";

const SECRET_NAME = /KEY|TOKEN|SECRET|PASS|AUTH|CREDENTIAL|COOKIE/i;
const SHORTEST = 6;

/** What must appear in no file. For a message, which may quote the server, `all` adds every other value of the environment. */
export function secretsOf(server: McpServer, all: boolean): string[] {
  const given = "url" in server ? {} : server.env;
  const environment = Object.entries({ ...process.env, ...given }).flatMap(([name, value = ""]) => {
    // Paths and the like fill every stack trace.
    const isPlain = !all || (!given?.[name] && /^(\/|[A-Z]:\\)|^[a-z-]{0,12}$/.test(value));
    return isPlain && (!SECRET_NAME.test(name) || value.startsWith("/")) ? [] : [value];
  });
  const url = "url" in server && URL.canParse(server.url) ? new URL(server.url) : undefined;
  const sent =
    "url" in server
      ? [
          ...Object.values(server.headers),
          url?.password ?? "",
          ...(url?.searchParams.values() ?? []),
        ]
      : [];
  // A server may repeat a token without its `Bearer`.
  return [...environment, ...sent.flatMap((value) => [value, value.replace(/^\w+ /, "")])]
    .filter(({ length }) => length >= SHORTEST)
    .sort((a, b) => b.length - a.length);
}

export function withoutSecrets(text: string, secrets: readonly string[]): string {
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, "[hidden]"), text);
}
