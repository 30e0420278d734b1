import { countOf, listOf } from "../../model/phrasing";
import type { Span } from "../../model/span";
import {
  labelOf,
  type Chain,
  type Notation,
  type ParamStep,
  type SchemaStep,
  type Step,
} from "../../model/tool";
import { entriesOf, entryOf, stringOf, type Value } from "../../model/value";
import { isAlias, publishedType } from "../../runtime/aliases";
import { FLAGS } from "../../runtime/builder";
import { knownNotation } from "../../runtime/chain";
import { isRequired } from "../../schema/declared";
import { parametersOf } from "../../schema/walk";
import type { ToolTree } from "../../validators/tool-tree";
import { codeSpan } from "../markdown";
import { isAt, type Cursor } from "../project";

export interface Note {
  readonly at: Span;
  readonly markdown: string;
}

const NOTATIONS: Record<Notation, string> = {
  full: "a full schema, which is published unchanged",
  ambiguous: "a full schema in newer releases, and shorthand in older ones",
  shorthand: "shorthand, where each entry is one parameter",
  "non-object": "not an object, so it publishes no parameters",
  unknown: "only known at run time",
};

/** What a builder call, an alias or a flag does to this tool. */
export function builderNote(tree: ToolTree, cursor: Cursor): Note | undefined {
  const { chain } = tree.tool;
  if (!chain) return undefined;
  if (isAt(chain.start, cursor)) {
    const name = codeSpan(labelOf(tree.tool));
    const markdown =
      chain.steps[0]?.kind === "schema" && !chain.steps[0].call
        ? `Makes the tool ${name}. ${built(chain, tree)}`
        : `Starts the tool ${name} with no parameters. \`.param()\` adds one, and \`.schema()\` replaces them all.`;
    return { at: chain.start, markdown };
  }
  if (isAt(chain.build, cursor)) return { at: chain.build, markdown: built(chain, tree) };

  for (const step of chain.steps) {
    if (step.kind === "unknown") continue;
    if (isAt(step.call?.method, cursor))
      return { at: step.call.method, markdown: describeStep(step, chain) };
    for (const type of shorthandValues(step)) {
      if (type.kind === "string" && isAt(type, cursor))
        return {
          at: type,
          markdown: isDiscarded(step, chain) ? DISCARDED : describeAlias(type.value),
        };
      const flag = FLAGS.map((name) => entryOf(type, name)).find((entry) =>
        isAt(entry?.key, cursor),
      );
      if (flag)
        return {
          at: flag.key,
          markdown: `**${codeSpan(flag.name)}**: the builder reads this as a flag, if it is a boolean, and leaves it out of the published schema.`,
        };
    }
  }
  return undefined;
}

function shorthandValues(step: ParamStep | SchemaStep): Value[] {
  if (step.kind === "param") return [step.type];
  return knownNotation(step.value) === "shorthand"
    ? entriesOf(step.value).map(({ value }) => value)
    : [];
}

const DISCARDED = "A later `.schema()` discards this call, so nothing in it is published.";

function isDiscarded(step: Step, { steps }: Chain): boolean {
  return steps.slice(steps.indexOf(step) + 1).some(({ kind }) => kind === "schema");
}

function describeAlias(name: string): string {
  const published = `is published as \`{"type": "${publishedType(name)}"}\``;
  return isAlias(name)
    ? `${codeSpan(name)} ${published}.`
    : `${codeSpan(name)} is not a name that the builder knows, so it ${published}.`;
}

function describeStep(step: ParamStep | SchemaStep, chain: Chain): string {
  const index = chain.steps.indexOf(step);
  if (isDiscarded(step, chain)) return DISCARDED;
  if (step.kind === "schema") {
    const loss = index > 0 ? `, which discards ${countOf(index, "earlier call")}` : "";
    return `Replaces the builder's value${loss}. This value is ${NOTATIONS[knownNotation(step.value)]}.`;
  }
  const [name, type] = [stringOf(step.name), stringOf(step.type)];
  if (name === undefined || type === undefined)
    return "Adds a required parameter that is only known at run time.";
  if (chain.notation === "full")
    return `Sets the root key ${codeSpan(name)} of a full schema. It adds no parameter.`;
  return `Adds the required parameter ${codeSpan(name)}, published as \`${publishedType(type)}\`.`;
}

function built({ notation }: Chain, tree: ToolTree): string {
  const parameters = parametersOf(tree);
  const required = parameters.filter(isRequired).map(({ key = "" }) => codeSpan(key));
  const result = `It publishes ${countOf(parameters.length, "parameter")}${required.length > 0 ? `, and requires ${listOf(required)}` : ""}.`;
  return `Converts the builder's value, which is ${NOTATIONS[notation]}. ${notation === "unknown" ? "" : `${result} `}The builder validates nothing: your program does, before the handler.`;
}
