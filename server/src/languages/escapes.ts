const ESCAPE = /\\(?:\n(\s*)|x([\da-f]{2})|u\{([\da-f_]{1,8})\}|u([\da-f]{4})|([^]))/gi;
const SIMPLE: Record<string, string> = {
  n: "\n",
  r: "\r",
  t: "\t",
  b: "\b",
  f: "\f",
  v: "\v",
  0: "\0",
};

/** The value of a string literal's content. Both languages read a CRLF file as if it had LF. */
export function unescape(content: string, language: "rust" | "typescript"): string {
  const text = content.includes("\r") ? content.replaceAll("\r\n", "\n") : content;
  if (!text.includes("\\")) return text;
  return text.replace(ESCAPE, (_, ...groups: (string | undefined)[]) => {
    const [indent, byte, point, unit, char] = groups;
    if (indent !== undefined) return language === "rust" ? "" : indent;
    if (char !== undefined) return SIMPLE[char] ?? char;
    const code = parseInt((byte ?? point ?? unit ?? "").replaceAll("_", ""), 16);
    return code <= 0x10ffff ? String.fromCodePoint(code) : "\uFFFD";
  });
}
