export function shortened(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}

const LONGEST_QUOTE = 80;

/** User text as it stands in a message: in backticks, short, and on one line. */
export function code(text: string): string {
  const short = shortened(text, LONGEST_QUOTE);
  return `\`${short === "" ? '""' : short.replace(/\s*[\r\n]\s*/g, " ")}\``;
}

const LONGEST_LIST = 6;

export function listOf(items: readonly string[], conjunction = "and"): string {
  const extra = items.length - LONGEST_LIST;
  const shown = extra > 1 ? [...items.slice(0, LONGEST_LIST), `${extra} more`] : items;
  if (shown.length < 2) return shown.join("");
  return `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1) ?? ""}`;
}

export function countOf(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function withArticle(noun: string): string {
  if (noun === "null") return noun;
  return `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Keeps long lists of names readable. */
export function words(list: string): string[] {
  return list.split(/\s+/);
}

export function camelCase(name: string): string {
  return name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}
