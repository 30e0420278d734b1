import { remove } from "../../model/change";
import type { Report } from "../../model/finding";
import { printJson } from "../../model/json";
import { code } from "../../model/phrasing";
import { appendToPointer } from "../../model/pointer";
import { encloses } from "../../model/span";
import { entryOf, isComplete, type Value } from "../../model/value";
import { nodePointer, usePointer } from "../../schema/walk";
import { schemaWith } from "../example-text";
import type { ToolRule } from "../rule";
import { shorthandEntries } from "../builder/shorthand";

export const duplicateKey: ToolRule = {
  name: "duplicate-key",
  category: "schema",
  severity: "error",
  summary: "An object has the same key twice.",
  explanation:
    "Only the last one is published. This is usually a copied line whose name was not changed.",
  examples: [
    {
      form: "schema",
      bad: schemaWith('"from": { "type": "string" },\n    "from": { "type": "integer" }'),
      good: schemaWith('"from": { "type": "string" },\n    "to": { "type": "integer" }'),
    },
  ],
  check({ tool, nodes, uses }) {
    const written = shorthandEntries(tool).length > 0 ? tool.chain?.written : undefined;
    return [
      ...(written ? duplicatesIn(written, () => "/properties", true) : []),
      ...(tool.envelope ? duplicatesIn(tool.envelope.object, undefined) : []),
      ...nodes.flatMap((node) => duplicatesIn(node.value, () => nodePointer(node))),
      ...uses.flatMap((use) =>
        use.keyword?.shape === "schema-map"
          ? duplicatesIn(use.entry.value, () => usePointer(use), true)
          : [],
      ),
    ];
  },
};

const NONE: Report[] = [];

function duplicatesIn(
  object: Value,
  pointer: (() => string) | undefined,
  holdsNames = false,
): Report[] {
  if (object.kind !== "object" || object.shadowed.length === 0) return NONE;
  return object.shadowed.flatMap((entry) => {
    const winner = entryOf(object, entry.name);
    // Overriding what a spread brought in is what a spread is for.
    if (!winner || !encloses(object, entry.key) || !encloses(object, winner.key)) return [];
    // A repeated property is more likely a copy that still needs its own name.
    const safe =
      !holdsNames && isComplete(entry.value) && printJson(entry.value) === printJson(winner.value);
    return {
      at: entry.key,
      message: `${code(entry.name)} appears again later, which discards this one.`,
      pointer: pointer && appendToPointer(pointer(), entry.name),
      faded: true,
      related: [{ at: winner.key, message: "This one is published." }],
      fixes: () => [
        { title: "Remove the discarded entry", changes: [remove(object, entry)], safe },
      ],
    };
  });
}
