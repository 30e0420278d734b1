import { fromDraft } from "../languages/drafts";
import { isJsonObject, jsonObject, printJson, type Json } from "../model/json";
import { labelOf } from "../model/tool";
import { parametersOf } from "../schema/walk";
import type { ToolTree } from "../validators/tool-tree";
import { naturalArguments, passes } from "./counterexamples";
import { ValidValues, withEntry } from "../schema/valid-values";

export function printArguments(args: Json, { tool }: ToolTree): string {
  // JSON allows these two in a string, but they would end a `//` comment.
  const text = printJson(fromDraft(args, tool.schema));
  return text.replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
}

/** What a model typically gets wrong, likeliest first. */
function problems(good: Json, tree: ToolTree): Json[] {
  const valid = new ValidValues(tree, true);
  const values = parametersOf(tree).map((node) => [node.key ?? "", valid.first(node)] as const);
  const entries = isJsonObject(good) ? Object.entries(good) : [];
  return [
    ...values.flatMap(([name, value]) =>
      typeof value === "number" || typeof value === "boolean"
        ? [withEntry(good, name, String(value))]
        : [],
    ),
    ...values.flatMap(([name, value]) =>
      typeof value === "string" ? [withEntry(good, name, value.toUpperCase())] : [],
    ),
    ...entries.map(([missing]) => jsonObject(entries.filter(([name]) => name !== missing))),
    ...values.map(([name, value]) => withEntry(good, name, typeof value === "string" ? 1 : "text")),
    withEntry(good, "extra", true),
    [],
  ];
}

export interface SampleCall {
  /** JSON text. */
  readonly args: string;
  /** The name that it calls, where that is not the tool whose file it goes into. */
  readonly otherTool?: string | undefined;
  readonly expectsReject?: boolean;
  /** It is written as a request of MCP, because it is judged differently as one. */
  readonly isRequest?: boolean;
  readonly comment?: string;
}

/** Two calls to start from: one that passes, and one with a mistake that the validator catches. */
export function starterCalls(tree: ToolTree): SampleCall[] {
  const good = naturalArguments(tree);
  const given = new Map(isJsonObject(good) ? Object.entries(good) : []);
  const valid = new ValidValues(tree, true);
  const line = (name: string, value: Json): string =>
    `${printArguments(name, tree)}: ${printArguments(value, tree)}`;
  // The optional ones come first, so that any of them can be uncommented as it stands.
  const optional = parametersOf(tree).filter(({ key = "" }) => !given.has(key));
  const lines = [
    ...optional.map((node) => `// ${line(node.key ?? "", valid.first(node))},`),
    ...[...given].map(
      ([name, value], index) => line(name, value) + (index < given.size - 1 ? "," : ""),
    ),
  ];
  const args = lines.length === 0 ? "{}" : `{\n${lines.map((text) => `  ${text}\n`).join("")}}`;
  const bad = problems(good, tree).find((candidate) => !passes(candidate, tree));
  const comment = 'A typical mistake. Mend it, or keep it as a test with "expect": "reject".';
  return [{ args }, ...(bad === undefined ? [] : [{ args: printArguments(bad, tree), comment }])];
}

/** A call as an item of a sample file. `source` binds it to one declaration. */
export function printCall(call: SampleCall, tree: ToolTree, source: string): string {
  const entries = [
    `"name": ${JSON.stringify(call.otherTool ?? labelOf(tree.tool))}`,
    ...(call.otherTool === undefined ? [`"source": ${JSON.stringify(source)}`] : []),
    ...(call.expectsReject ? ['"expect": "reject"'] : []),
    `"arguments": ${call.args}`,
  ];
  const members = call.isRequest
    ? ['"method": "tools/call"', `"params": ${braced(entries)}`]
    : entries;
  return (call.comment === undefined ? "" : `// ${call.comment}\n`) + braced(members);
}

function braced(members: readonly string[]): string {
  return `{\n  ${members.join(",\n").replaceAll("\n", "\n  ")}\n}`;
}
