import { spanOf, wholeFile, type SourceFile } from "../../model/span";
import type { Surroundings, Tool } from "../../model/tool";
import { computedAt, get, stringOf, stringValue, type Value } from "../../model/value";
import { runChain } from "../../runtime/chain";
import { NOTHING, type Reading, type ReadOptions } from "../reading";
import { parseSpan, problemIn } from "./parse";

/** `tools/search.tool.json` and `search.args.jsonc` both have the stem `search`. */
export function stemOf(file: string): string {
  return file.replace(/^.*[\\/]/, "").replace(/(\.(tool|schema|args))?\.[^.]*$/, "");
}

function isObjectSchema(value: Value): boolean {
  return (
    get(value, "properties")?.kind === "object" ||
    get(value, "required")?.kind === "array" ||
    stringOf(get(value, "type")) === "object"
  );
}

/** A file that is one schema with no envelope. */
export function readBareSchema(
  source: SourceFile,
  bare: ReadOptions["bare"],
  surroundings: Surroundings,
): Reading {
  const unit = wholeFile(source);
  const parsed = parseSpan(spanOf(unit));
  const { value } = parsed;
  const problems = [problemIn(parsed, source.file) ?? []].flat();
  const isSchema = isObjectSchema(value);
  const isShorthand = bare === "schema-or-shorthand" && value.kind === "object";
  // Other JSON, such as a tsconfig, may have trailing commas.
  if (!isSchema && !isShorthand) return { ...NOTHING, problems: [parsed.problem ?? []].flat() };

  const name = stringValue(
    computedAt(spanOf(unit, value.start, value.start + 1)),
    stemOf(source.file),
  );
  const tool: Tool = {
    declaration: value,
    name,
    description: isSchema ? get(value, "description") : undefined,
    bare: true,
    surroundings,
    hasProblem: parsed.problem !== undefined,
    ...(isSchema ? { schema: value } : runChain({ steps: [{ kind: "schema", value }] }, name)),
  };
  return { tools: [tool], lists: [[tool]], problems };
}
