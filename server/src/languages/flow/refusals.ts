import { textOf, type Span } from "../../model/span";

const FAILURE =
  /err|bail|panic|throw|unreachable|invalid|unknown|unsupported|unrecogni[sz]ed|unexpected|fail|reject|never|exhaustive|missing|required\(|bad_?request|must be|not (supported|implemented)/i;

/** Whether some code seems to refuse the call, going by its words. */
export function refuses(code: Span): boolean {
  return FAILURE.test(textOf(code));
}

/** Three words in one string, or text in another script. */
const SENTENCE = /["'`][^"'`\n]*\w \S+ \w|["'`][^"'`\n]*[\u0400-\ud7ff]{2}/;

/** Code that does nothing, or gives nothing, may leave the refusal to the code after it. */
export function isIdle(code: Span): boolean {
  return !/\w/.test(
    textOf(code).replace(/\b(default|break|continue|return|None|null|undefined|false)\b|-1\b/g, ""),
  );
}

/** Whether a default arm goes on with the tool's work. One that only gives a message is taken to refuse, unless every arm is a text. */
export function doesWork(arm: Span, siblings: readonly Span[]): boolean {
  const text = textOf(arm);
  const isTable = siblings.every((each) => /^\s*(return )?["'`]/.test(textOf(each)));
  const isMessage = !isTable && SENTENCE.test(text) && text.split(";").length <= 3;
  return !refuses(arm) && !isIdle(arm) && !isMessage;
}
