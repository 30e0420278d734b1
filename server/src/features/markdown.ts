/** User text as Markdown that shows just that text: no links, images, HTML or commands. */
export function plain(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/[!-/:-@[-`{-~]/g, (mark) => (/[,;'"?%]/.test(mark) ? mark : `\\${mark}`));
}

/** User text in a code span, whatever backticks it holds. */
export function codeSpan(text: string): string {
  const line = text.replace(/\s*[\r\n]\s*/g, " ") || '""';
  const fence = fenceFor(line, 1);
  return fence.length === 1 ? fence + line + fence : `${fence} ${line} ${fence}`;
}

export function codeBlock(text: string, language: string): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

function fenceFor(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(least, longest + 1));
}

/** One of our messages, which may quote user text between backticks. */
export function sentence(message: string): string {
  const parts = message.split(/`([^`]+)`/);
  // Two spans with nothing between them would read as one longer fence.
  return parts
    .map((part, index) =>
      index % 2 === 0
        ? plain(part) || (index > 0 && index < parts.length - 1 ? " " : "")
        : codeSpan(part),
    )
    .join("");
}

export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  // A pipe ends a cell even inside a code span, so a look-alike takes its place.
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replace(/\\?\|/g, "∣")).join(" | ")} |`;
  return [line(header), line(header.map(() => "---")), ...rows.map(line)].join("\n");
}

export function paragraphs(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** Our Markdown for a client that shows it as it is. Code keeps its backticks and its content. */
export function withoutMarkup(markdown: string): string {
  return markdown.replace(
    /\\([^\w\s])|(`+)[^]*?\2|\*\*/g,
    (all, escaped?: string) => escaped ?? (all === "**" ? "" : all),
  );
}
