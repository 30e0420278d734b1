export const TEST_ATTRIBUTE =
  /#!?\[\s*(?:cfg\(\s*(?:test|a(?:ll|ny)\((?:[^()]*[\s,])?test\b)|(?:\w+::)?(?:rs)?test\b)/g;

const TEST_MODULE = /#\[cfg\(test\)\](?<=\n.{12})\r?\nmod \w+ \{\r?\n/g;

/** A top-level brace with more code after it, other than one more test module. */
const MORE_CODE = /\n\}[ \t]*(?:\/\/.*)?[\r\n]+(?!#\[cfg\(test\)\]\r?\nmod \w+ \{)[\w#/]/g;

/**
 * The text before the test modules that end a file. They are a quarter of all Rust, and in
 * formatted code their extent shows without lexing. In any doubt, the text stays whole.
 */
export function withoutFinalTests(text: string): string {
  TEST_MODULE.lastIndex = 0;
  for (let tests = TEST_MODULE.exec(text); tests; tests = TEST_MODULE.exec(text)) {
    MORE_CODE.lastIndex = tests.index;
    if (!MORE_CODE.test(text))
      return text.trimEnd().endsWith("\n}") ? text.slice(0, tests.index) : text;
    TEST_MODULE.lastIndex = MORE_CODE.lastIndex - 1;
  }
  return text;
}
