import { firstOf } from "../../model/collections";
import type { Problem } from "../../model/finding";
import { shortened } from "../../model/phrasing";
import { spanOf, wholeFile, type SourceFile, type Span } from "../../model/span";
import { entriesOf, entryOf, get, itemsOf, stringOf, type Value } from "../../model/value";
import { documentsOf } from "./documents";
import { parseSpan } from "./parse";

/** Why a file that was named as a list of tools is none: it is empty, or the server refused. */
export function failedDump(source: SourceFile): Problem | undefined {
  const unit = wholeFile(source);
  const failure = (at: Span, message: string): Problem => ({ kind: "unreadable", at, message });
  if (source.text.trim() === "")
    return failure(spanOf(unit, 0, 0), "This file is empty, so nothing was checked.");
  return firstOf(documentsOf(source), ({ start, end }) => {
    const { value } = parseSpan(spanOf(unit, start, end));
    const error = entryOf(value, "error");
    const reason = stringOf(get(error?.value, "message"));
    if (error && reason !== undefined && (entryOf(value, "jsonrpc") ?? get(error.value, "code")))
      return failure(
        error.key,
        `This is an error and not a list of tools. The server said: ${shortened(reason, 500)}`,
      );
    const result = entryOf(value, "jsonrpc") ? get(value, "result") : undefined;
    const tools = get(result ?? (entriesOf(value).length === 1 ? value : undefined), "tools");
    return tools?.kind === "array" && tools.items.length === 0
      ? failure(tools, "This list of tools is empty, so nothing was checked.")
      : undefined;
  });
}

/** A tool of a server's reply that has no schema. Nothing else would show it, since it is no envelope. */
export function toolWithoutSchema(reply: Value): Problem | undefined {
  const list = entryOf(reply, "serverInfo")
    ? reply
    : entryOf(reply, "jsonrpc") && get(reply, "result");
  const name = firstOf(itemsOf(get(list, "tools")), (tool) => get(tool, "name"));
  return (
    name && {
      kind: "unreadable",
      at: name,
      message:
        "This tool has no `inputSchema`. MCP requires one, and a client may refuse the whole list.",
    }
  );
}
