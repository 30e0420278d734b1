import { firstPast } from "../structure";
import { END, lex, PARENT, PARTNER, START, WIDTH, type Lexed } from "./lexer";

/**
 * The tokens after an edit between two brackets, which made the text longer by `growth`. Only that
 * group is lexed. Undefined if it is no longer one well-formed group.
 */
export function relex(old: Lexed, opener: number, text: string, growth: number): Lexed | undefined {
  const field = (token: number, name: number): number => old.fields[token * WIDTH + name] ?? 0;
  const closer = field(opener, PARTNER);
  const [start, end] = [field(opener, START), field(closer, END)];
  const group = lex(text.slice(start, end + growth));
  // After an apostrophe, the opener may have become a character.
  const isOneGroup = group.fields[PARTNER] === group.count - 1 && text[start - 1] !== "'";
  if (!isOneGroup || group.problems.length > 0) return undefined;

  const after = opener + group.count;
  const added = after - (closer + 1);
  const count = old.count + added;
  const fields = new Int32Array(count * WIDTH);
  fields.set(old.fields.subarray(0, opener * WIDTH));
  fields.set(group.fields.subarray(0, group.count * WIDTH), opener * WIDTH);
  fields.set(old.fields.subarray((closer + 1) * WIDTH, old.count * WIDTH), after * WIDTH);

  /** Adds to one field of some tokens, wherever it is above `floor`. */
  function add(amount: number, name: number, from: number, to: number, floor = -1): void {
    for (let at = from * WIDTH + name; amount !== 0 && at < to * WIDTH; at += WIDTH) {
      const value = fields[at] ?? 0;
      if (value > floor) fields[at] = value + amount;
    }
  }
  for (const offset of [START, END]) {
    add(start, offset, opener, after);
    add(growth, offset, after, count);
  }
  for (const index of [PARTNER, PARENT]) {
    add(added, index, 0, opener, closer);
    add(opener, index, opener, after);
    add(added, index, after, count, closer);
  }
  fields[opener * WIDTH + PARENT] = fields[(after - 1) * WIDTH + PARENT] = field(opener, PARENT);

  const moved = (extents: Lexed["comments"], distance: number): Lexed["comments"] =>
    extents.map((each) => ({ start: each.start + distance, end: each.end + distance }));
  const comments = old.comments
    .slice(0, firstPast(old.comments, start))
    .concat(
      moved(group.comments, start),
      moved(old.comments.slice(firstPast(old.comments, end)), growth),
    );
  return { fields, count, problems: [], comments };
}
