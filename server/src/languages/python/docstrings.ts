/** What a docstring says of a function, and of each of its parameters. */
export interface Docstring {
  readonly summary: string;
  readonly parameters: ReadonlyMap<string, string>;
}

const GOOGLE =
  /(?<=^|\n\n)(?:Args|Arguments|Params|Parameters):[ \t]*\n((?:[ \t]+\S.*(?:\n|$)|[ \t]*\n)+)/i;
const NUMPY =
  /^Parameters[ \t]*\n-{3,}[ \t]*\n((?:(?!.+\n-{3,}).*(?:\n|$))+?(?=$(?![^])|^.+\n-{3,}))/m;
const SPHINX = /^:param (?:.*? )?(\w+):(.*(?:\n+[ \t]+.*)*)/gm;
const SECTION =
  /\n\n(?:(?:Args|Arguments|Params|Parameters|Returns|Raises|Yields|Examples?|Notes?):[ \t]*\n|\w+\n-{3,})|^:\w+.*:/m;

/** An item starts at the section's indentation, and goes on in the lines that are indented further. */
function itemsOf(section: string): string[] {
  const indent = /^[ \t]*/.exec(section.replace(/^\s*\n/, ""))?.[0] ?? "";
  return section.split(new RegExp(String.raw`^${indent}(?=\S)`, "m")).slice(1);
}

function unindented(text: string): string {
  return text.trim().replace(/\n[ \t]+/g, "\n");
}

/** Google's, NumPy's or Sphinx's style. */
export function parseDocstring(text: string): Docstring {
  const google = itemsOf(GOOGLE.exec(text)?.[1] ?? "").map((item) =>
    /^(\w+)(?: *\(.*?\))? *:([^]*)/.exec(item),
  );
  const numpy = itemsOf(NUMPY.exec(text)?.[1] ?? "").map((item) => /^(\w+).*\n([^]*)/.exec(item));
  const items = [...google, ...numpy, ...text.matchAll(SPHINX)].filter((item) => item !== null);
  return {
    summary: text.slice(0, SECTION.exec(text)?.index).trim(),
    parameters: new Map(items.map(([, name = "", words = ""]) => [name, unindented(words)])),
  };
}

export function withSectionsApart(text: string): string {
  return text.replace(/(?<=[^\n]\n)(?=[A-Z]\w+:[ \t]*\n)/g, "\n");
}

/** LangChain's own reading, which ends at the first blank line. Undefined where there is no `Args:`. */
export function parseAsLangChain(text: string): Docstring | undefined {
  const blocks = text.split("\n\n");
  const index = blocks.findIndex((block) => block.startsWith("Args:"));
  if (index < 1) return undefined;
  const items = itemsOf(blocks[index]?.replace(/^.*\n?/, "") ?? "").map((item) =>
    /^(\w+)(?: \(.*?\))? *:([^]*)/.exec(item),
  );
  const end = blocks.findIndex((block) => /^(Args|Returns|Example):/.test(block));
  return {
    summary: blocks.slice(0, end).join(" ").trim(),
    parameters: new Map(
      items
        .filter((item) => item !== null)
        .map(([, name = "", words = ""]) => [name, unindented(words).replaceAll("\n", " ")]),
    ),
  };
}
