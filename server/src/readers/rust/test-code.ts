export const TEST_ATTRIBUTE =
  /#!?\[\s*(?:cfg\(\s*(?:test|a(?:ll|ny)\((?:[^()]*[\s,])?test\b)|(?:\w+::)?(?:rs)?test\b)/g;

const TEST_MODULE = /\n#\[cfg\(test\)\]\r?\nmod \w+ \{\r?\n/g;

/**
 * The text before a test module that ends the file. Such modules are a quarter of all Rust, and
 * this one is known without lexing: only one line after its start begins with a brace.
 */
export function withoutFinalTests(text: string): string {
  const last = text.lastIndexOf("\n}");
  if (last < 0 || text.length - last > "\n}\r\n\r\n".length) return text;
  TEST_MODULE.lastIndex = Math.max(0, text.lastIndexOf("\n}", last - 1));
  const start = TEST_MODULE.exec(text)?.index;
  return start === undefined ? text : text.slice(0, start);
}
