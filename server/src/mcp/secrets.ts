import type { HttpServer, McpServer } from "./server";

/** Something that a server is handed, and where it comes from, such as "the header `Cookie`". */
interface Given {
  readonly origin: string;
  readonly name: string;
  readonly value: string;
  /** It is in our own environment, and was not set for this server. */
  readonly isInherited?: boolean;
}

function givenTo(server: McpServer): Given[] {
  const own = "url" in server ? {} : (server.env ?? {});
  const environment = Object.entries({ ...process.env, ...own }).map(([name, value = ""]) => ({
    origin: `the environment variable \`${name}\``,
    name,
    value,
    isInherited: !(name in own),
  }));
  const all = [...environment, ...("url" in server ? sentTo(server) : optionsIn(server.args))];
  return [...all, ...all.flatMap(partsOfUrl)];
}

function sentTo({ url, headers }: HttpServer): Given[] {
  // A server may repeat a token without its `Bearer`.
  const sent = Object.entries(headers).map(([name, value]) => ({
    origin: `the header \`${name}\``,
    name,
    value: value.replace(/^\w+ /, ""),
  }));
  return [...sent, ...partsOfUrl({ origin: "the URL", name: "", value: url })];
}

function optionsIn(args: readonly string[]): Given[] {
  return args.flatMap((arg, index) => {
    const [, name, value = args[index + 1]] = /^(--[\w-]+)(?:=(.*))?$/s.exec(arg) ?? [];
    return name && value
      ? { origin: `the option \`${name}\``, name, value, isInherited: true }
      : [];
  });
}

function partsOfUrl({ origin, value, isInherited }: Given): Given[] {
  if (!value.includes("://") || !URL.canParse(value)) return [];
  const { password, searchParams } = new URL(value);
  return [["password", password] as const, ...searchParams].map(([name, part]) => ({
    origin: `the \`${name}\` in ${origin}`,
    name,
    value: part,
    isInherited,
  }));
}

const MAY_NAME_SECRET = /KEY|TOKEN|SECRET|PASS|AUTH|CREDENTIAL|COOKIE/i;
const SHORTEST = 6;

/** For our own messages, which may quote the server. Hiding too much costs little there. */
export function withoutSecrets(text: string, server: McpServer): string {
  // Paths and the like fill every stack trace.
  const isPlain = ({ name, value, isInherited = false }: Given): boolean =>
    isInherited && (isPath(value) || (/^[a-z-]{0,12}$/.test(value) && !MAY_NAME_SECRET.test(name)));
  return givenTo(server)
    .filter((given) => given.value.length >= SHORTEST && !isPlain(given))
    .sort((a, b) => b.value.length - a.value.length)
    .reduce((rest, { value }) => rest.replaceAll(value, "[hidden]"), text);
}

function isPath(value: string): boolean {
  return /^([.~]*\/|[A-Z]:\\)/.test(value);
}

/** A name says what its value is by its last word: `API_KEY` is a key, and `API_KEY_HEADER` a header. */
const NAMES_SECRET = /SECRET|(KEY|TOKEN|PASS(WORD|WD)?|AUTH(ORIZATION)?|CREDENTIALS?|COOKIE)$/i;

/** Too irregular to stand in a list of tools as a word or a name of the server's own. */
function isIrregular(value: string): boolean {
  const isName = /^[A-Z_-]+\d*$|^[\w/-]+\.[a-z]{2,4}$/.test(value);
  const isMixed = /\d/.test(value) && /[a-z]/i.test(value) && !isName;
  return (isMixed && value.length >= 10) || (/([a-z][A-Z].*){4}/.test(value) && value.length >= 20);
}

/** Where a credential comes from that the server was handed, and that a text repeats. */
export function credentialFinder(server: McpServer): (text: string) => string | undefined {
  const credentials = givenTo(server).filter(
    ({ name, value }) => NAMES_SECRET.test(name) && isIrregular(value) && !isPath(value),
  );
  return (text) => credentials.find(({ value }) => text.includes(value))?.origin;
}
