import { patch } from "../languages/drafts";
import { extentsIn } from "../languages/structure";
import type { Change, Copy, Draft, StepsChange, ValueChange } from "../model/change";
import { applyEdits, type Edit } from "../model/edit";
import { indentAt, lineBreakOf } from "../model/lines";
import { contains, encloses, locate, textOf, type Location, type Span } from "../model/span";
import {
  entrySpan,
  expressionsBelow,
  stepsOf,
  type ArrayValue,
  type ObjectValue,
  type Syntax,
  type Value,
} from "../model/value";
import { keepingComments } from "./comments";
import { keepsExpressions } from "./expressions";
import { importEdits } from "./imports";
import { editMembers, excision } from "./members";
import { printDraft, Unwritable } from "./print";
import type { Sources } from "./sources";
import { keyText, styleOf, type Style } from "./style";
import { inZod } from "./zod";

/** The text edits that make some changes. Undefined where the source cannot take them. */
export function editsFor(changes: readonly Change[], sources: Sources): Edit[] | undefined {
  try {
    const edits = new Writer(sources).edits(changes);
    return keepsExpressions(changes, edits) ? keepingComments(edits, sources) : undefined;
  } catch (error) {
    if (error instanceof Unwritable) return undefined;
    throw error;
  }
}

class Writer {
  constructor(private readonly sources: Sources) {}

  edits(changes: readonly Change[]): Edit[] {
    const inTypeScript = (draft: Draft, at: Span): string =>
      this.print(draft, at, this.style(at, "typescript"));
    const plain = changes.flatMap((change): Change[] =>
      "target" in change && stepsOf(change.target).length > 0
        ? inZod(change, inTypeScript)
        : [change],
    );
    const texts = plain.filter((change) => change.op === "text");
    const onValues = plain.filter((change) => "target" in change);
    const byTarget = Map.groupBy(onValues, ({ target }) => JSON.stringify(locate(target)));
    return [
      ...texts.map(({ at, text }) => ({
        ...locate(at),
        text: text.replaceAll(
          "\n",
          lineBreakOf(this.sources.textOf(at.unit.file)) + this.indent(at),
        ),
      })),
      ...plain.flatMap((change) =>
        change.op === "cut" ? excision(this.sources, locate(change.at)) : [],
      ),
      ...changes.flatMap((change) =>
        change.op === "import" ? importEdits(change, this.sources) : [],
      ),
      ...changes.flatMap((change) => (change.op === "steps" ? this.steps(change) : [])),
      ...[...byTarget.values()].flatMap((group) => this.onOneValue(group)),
    ];
  }

  private style(at: Span, syntax: Syntax | undefined): Style {
    if (!syntax) throw new Unwritable();
    const oneLine = syntax === "json" && !at.unit.text.trim().includes("\n");
    return styleOf(this.sources.textOf(at.unit.file), syntax, at.unit.text, oneLine);
  }

  private indent(at: Span): string {
    return indentAt(this.sources.textOf(at.unit.file), locate(at).start);
  }

  private print(draft: Draft, at: Span, style: Style, indent = this.indent(at)): string {
    const text = printDraft(draft, style, indent, {
      copy: (copy, inner) => this.copy(copy, at, style, inner),
      expression: (value) => this.expression(value, at, style),
    });
    // `"#` would end the raw string that holds the JSON. Outside `json!`, only a string fits.
    const isEmbedded = style.syntax === "json" && at.unit.file.endsWith(".rs");
    const isLiteral = style.syntax !== "rust" || /^["r]/.test(text);
    if ((isEmbedded && text.includes('"#')) || !isLiteral) throw new Unwritable();
    return text;
  }

  /** JSON has no expressions, so a value that is copied into it is always spelt out. */
  private expression(value: Value, destination: Span, style: Style): string | undefined {
    const { via } = value;
    if (!via || style.syntax === "json") return undefined;
    // The text that is rewritten may be the very definition that the expression names.
    if (encloses(destination, value) && !encloses(destination, via)) return undefined;
    if (!via.syntax || via.unit !== destination.unit) throw new Unwritable();
    return textOf(via);
  }

  private copy(
    { value, changes }: Copy,
    destination: Span,
    style: Style,
    indent: string,
  ): string | Value {
    const expression = this.expression(value, destination, style);
    if (expression !== undefined && changes.length > 0) throw new Unwritable();
    if (expression !== undefined) return expression;
    const isSameSyntax = value.syntax === style.syntax && value.unit === destination.unit;
    const { file, start, end } = locate(value);
    const edits = isSameSyntax ? this.edits(changes) : [];
    const fits =
      isSameSyntax &&
      !(style.oneLine && textOf(value).includes("\n")) &&
      edits.every((edit) => contains({ file, start, end }, edit));
    if (!fits) {
      if (style.syntax !== "json" && expressionsBelow(value).length > 0) throw new Unwritable();
      return patch(value, changes);
    }
    const text = applyEdits(textOf(value), edits, start);
    // Indenting the lines of a string would change it.
    const hasLongString = extentsIn(this.sources.structureOf(file).literals, { start, end }).some(
      (literal) => this.sources.textOf(file).slice(literal.start, literal.end).includes("\n"),
    );
    return hasLongString ? text : text.replaceAll(`\n${this.indent(value)}`, `\n${indent}`);
  }

  private onOneValue(changes: readonly ValueChange[]): Edit[] {
    const edits: Edit[] = [];
    const removed: Span[] = [];
    const added: ((indent: string) => string)[] = [];
    for (const change of changes) {
      const { target } = change;
      const style = this.style(target, target.syntax);
      if ("entry" in change && change.entry && !encloses(target, change.entry.key))
        throw new Unwritable();
      if (change.op === "replace")
        edits.push({ ...locate(target), text: this.print(change.value, target, style) });
      else if (change.op === "append")
        added.push((indent) => this.print(change.value, target, style, indent));
      else if (change.op === "remove") removed.push(change.entry.key);
      else if (change.op === "discard") removed.push(change.item.via ?? change.item);
      else if (change.op === "rename") {
        const { key } = change.entry;
        edits.push({ ...locate(key), text: keyText(change.name, this.style(key, key.syntax)) });
      } else {
        const print = (indent: string): string =>
          `${keyText(change.name, style)}: ${this.print(change.value, target, style, indent)}`;
        if (!change.entry) added.push(print);
        else
          edits.push({
            ...locate(entrySpan(change.entry)),
            text: print(this.indent(change.entry.key)),
          });
      }
    }
    const container = changes[0]?.target;
    if (removed.length + added.length === 0 || !container) return edits;
    return [...edits, ...this.members(container as ObjectValue | ArrayValue, removed, added)];
  }

  private members(
    container: ObjectValue | ArrayValue,
    gone: Span[],
    added: ((indent: string) => string)[],
  ): Edit[] {
    const spans =
      container.kind === "object"
        ? [...container.shadowed, ...container.entries].map(entrySpan)
        : [...new Set(container.items.map((item) => item.via ?? item))];
    const inline = spans.filter((span) => encloses(container, span));
    if (container.kind === "array" && inline.length < spans.length) throw new Unwritable();
    const members = inline.map(locate).sort((a, b) => a.start - b.start);
    const starts = gone.map((span) => locate(span).start);
    const removed = new Set<Location>(members.filter((member) => starts.includes(member.start)));
    const style = this.style(container, container.syntax);
    return editMembers(
      this.sources,
      { container: locate(container), members, removed, added },
      style,
    );
  }

  private steps({ steps, schema }: StepsChange): Edit[] {
    return steps.map((step, index) => {
      const call = step.kind === "unknown" ? undefined : step.call;
      if (!call) throw new Unwritable();
      const whole = locate(call.whole);
      const text = this.sources.textOf(whole.file);
      if (index > 0 || schema === undefined) return excision(this.sources, whole);
      const isRust = call.method.syntax === "rust";
      const value = this.print(
        schema,
        call.whole,
        this.style(call.whole, isRust ? "rust-macro" : "typescript"),
      );
      const macro = /\buse\s+serde_json::[^;]*(\bjson\b|\*)/.test(text)
        ? "json!"
        : "serde_json::json!";
      return { ...whole, text: `.schema(${isRust ? `${macro}(${value})` : value})` };
    });
  }
}
