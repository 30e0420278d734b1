import RandExp from "randexp";
import { compilePattern, featuresOf, textsMatching } from "./patterns";
import { withinTimeLimit } from "./time-limit";

const LETTER_X = "x".charCodeAt(0);

function shortest(pattern: string, plain: boolean): string {
  const generator = new RandExp(pattern);
  generator.randInt = (least) => least;
  // Left to itself, it fills `.` and `[^/]` with spaces and punctuation.
  if (plain) generator.defaultRange.subtract(0, LETTER_X - 1);
  return generator.gen();
}

/** A short, plain string that a pattern matches, if one is easy to find. */
export function stringMatching(pattern: string): string | undefined {
  if (!compilePattern(pattern) || featuresOf(pattern).has("a large counted range"))
    return undefined;
  try {
    const [candidates] = withinTimeLimit([pattern], () => [
      "x",
      shortest(pattern, true),
      shortest(pattern, false),
    ]);
    return textsMatching(pattern, candidates ?? [])?.[0];
  } catch {
    // The generator does not know every construct that JavaScript does.
    return undefined;
  }
}
