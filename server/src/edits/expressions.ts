import type { Change } from "../model/change";
import type { Edit } from "../model/edit";
import { textOf, type Span } from "../model/span";
import { expressionsBelow, expressionsIn } from "../model/value";

/** The expressions in the text that a change takes away. */
function displacedBy(change: Change): Span[] {
  switch (change.op) {
    case "replace":
      return expressionsBelow(change.target);
    case "set":
    case "remove":
      return change.entry ? [change.entry.key, change.entry.value].flatMap(expressionsIn) : [];
    case "rename":
      return expressionsIn(change.entry.key);
    case "append":
    case "discard":
    case "text":
    case "import":
    case "cut":
      return [];
    case "steps":
      return change.steps.flatMap((step) => {
        if (step.kind === "unknown") return [];
        return (step.kind === "param" ? [step.name, step.type] : [step.value]).flatMap(
          expressionsIn,
        );
      });
  }
}

function onlyRemoves(change: Change): boolean {
  return change.op === "remove" || (change.op === "steps" && change.schema === undefined);
}

/** Whether a rewrite keeps each constant and expression as written, and does not put its present value there. */
export function keepsExpressions(changes: readonly Change[], edits: readonly Edit[]): boolean {
  if (changes.every(onlyRemoves)) return true;
  const squeezed = (text: string): string => text.replace(/\s+/g, "");
  const written = squeezed(edits.map(({ text }) => text).join(","));
  return changes.flatMap(displacedBy).every((expression) => {
    const text = squeezed(textOf(expression));
    // A name that a string or a key merely spells is not kept.
    return written
      .split(text)
      .some(
        (after, index, pieces) =>
          index > 0 && !/[\w"']$/.test(pieces[index - 1] ?? "") && !/^[\w"']/.test(after),
      );
  });
}
