import { firstOf } from "../../model/collections";
import { pathLabel } from "../../model/handler";
import { printJson, type Json } from "../../model/json";
import { code, shortened } from "../../model/phrasing";
import type { Span } from "../../model/span";
import { labelOf, useSiteOf } from "../../model/tool";
import { get, isSettled } from "../../model/value";
import { isDecided } from "../../schema/known-part";
import type { KeywordUse } from "../../schema/walk";
import type { ToolTree } from "../../validators/tool-tree";
import { Comparison, type Narrowing } from "./compare";
import { propertiesIn, usesNamed } from "./shape";
import { witnessOf } from "./witness";

/** What one difference between two versions does to a tool's callers. */
export interface ToolChange {
  readonly effect: "breaking" | "undecided" | "compatible";
  readonly tool: string;
  /** Such as `filter.tags[]`. Empty for the tool as a whole. */
  readonly parameter: string;
  readonly message: string;
  /** A call that was valid, and is refused now. */
  readonly example?: Json | undefined;
  readonly at: Span;
}

export function changeOfTool(
  before: ToolTree | undefined,
  after: ToolTree | undefined,
): ToolChange[] {
  const tree = after ?? before;
  if (!tree) return [];
  const { tool } = tree;
  const whole = { tool: labelOf(tool), parameter: "", at: useSiteOf(tool.name, tool) };
  if (!before) return [{ ...whole, effect: "compatible", message: "The tool is new." }];
  if (!after && tool.name.kind !== "string")
    return [
      {
        ...whole,
        effect: "undecided",
        message:
          "Its name is only known at run time, and no declaration has this expression any more.",
      },
    ];
  if (!after) return [{ ...whole, effect: "breaking", message: "The tool is removed." }];
  if (printJson(before.root.value) === printJson(after.root.value) && isDecided(after.root))
    return [];

  const narrowings = distinct(new Comparison().between(before, after));
  const changes = narrowings.map((same): ToolChange => {
    const [first] = same;
    const example =
      first.kind === "unread" || !isDecided(before.root)
        ? undefined
        : firstOf(same, (each) => witnessOf(each, before, after));
    const isBreaking =
      example !== undefined ||
      first.kind === "removed" ||
      (first.kind === "required" &&
        isSettled(get(first.route.node.value, "required")) &&
        isSettled(first.route.node.value) &&
        !first.route.isAlternative);
    const doubt =
      isBreaking || first.kind === "unread"
        ? ""
        : " No call was found that this refuses, nor shown that there is none.";
    return {
      ...whole,
      effect: isBreaking ? "breaking" : "undecided",
      parameter: parameterOf(first),
      message: describe(first) + doubt,
      example,
      at: first.use?.entry.key ?? whole.at,
    };
  });
  // Comparing new with old finds what was added.
  const touched = new Set(changes.map(({ parameter }) => parameter));
  const widenings = new Comparison().between(after, before);
  const isUnsure = ({ kind, old }: Narrowing): boolean =>
    kind === "required" &&
    !old.nodes.every(({ value }) => isSettled(value) && isSettled(get(value, "required")));
  const additions = distinct(widenings.filter((each) => !isUnsure(each))).flatMap(
    ([each]): ToolChange[] => {
      const parameter = parameterOf(each);
      return each.kind === "unread" || touched.has(parameter)
        ? []
        : [{ ...whole, effect: "compatible", parameter, message: describeAddition(each) }];
    },
  );
  return [...changes, ...additions];
}

function distinct(narrowings: readonly Narrowing[]): [Narrowing, ...Narrowing[]][] {
  return [...Map.groupBy(narrowings, describe).values()] as [Narrowing, ...Narrowing[]][];
}

function parameterOf({ route, name }: Narrowing): string {
  return pathLabel(name === undefined ? route.path : [...route.path, name]);
}

function subjectOfChange(narrowing: Narrowing): string {
  const parameter = parameterOf(narrowing);
  return parameter === "" ? "the arguments" : code(parameter);
}

const LONGEST_VALUE = 60;

function describe(narrowing: Narrowing): string {
  const { kind, use, old, name = "" } = narrowing;
  const subject = subjectOfChange(narrowing);
  if (kind === "unread")
    return `The schema of ${subject} cannot be read in full, so it cannot be compared.`;
  if (kind === "removed") return `${subject} is removed.`;
  if (kind === "required")
    return `${subject} is ${propertiesIn(old).has(name) ? "now" : "new and"} required.`;
  if (!use) return `No value is allowed for ${subject} any more.`;
  const shown = ({ entry }: KeywordUse): string =>
    code(shortened(printJson(entry.value), LONGEST_VALUE));
  const [was] = usesNamed(old, use.entry.name);
  const keyword = `${code(use.entry.name)} of ${subject}`;
  if (use.children.some(({ value }) => value.kind === "object"))
    return `${keyword} ${was ? "has changed" : "is new"}.`;
  return was
    ? `${keyword} changes from ${shown(was)} to ${shown(use)}.`
    : `${keyword} is now ${shown(use)}.`;
}

function describeAddition(narrowing: Narrowing): string {
  const { kind, use, old } = narrowing;
  const subject = subjectOfChange(narrowing);
  if (kind === "removed") return `${subject} is new, and optional.`;
  if (kind === "required") return `${subject} is no longer required.`;
  if (!use) return `A value is now allowed for ${subject}.`;
  return `${code(use.entry.name)} of ${subject} is ${usesNamed(old, use.entry.name).length > 0 ? "wider" : "gone"}.`;
}
