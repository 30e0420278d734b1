import { firstOf } from "../model/collections";
import { code, shortened } from "../model/phrasing";
import { contains, locate, type Location } from "../model/span";
import { labelOf, type Tool } from "../model/tool";
import {
  childrenOf,
  entriesOf,
  type Written,
  get,
  unknownText,
  type UnknownValue,
  type Value,
} from "../model/value";
import { isDecided } from "../schema/known-part";
import { parametersOf, walk } from "../schema/walk";
import { validatorsOf } from "../validators/choose";
import { oncePerTool, type CheckContext } from "../validators/context";
import { describeCoverage, parameterCoverage, toolCoverage } from "../validators/coverage";
import { toolTreeOf } from "../validators/tool-tree";
import { requirementLabel } from "./hover/parameter";
import { typeLabel } from "./hover/type-label";

export interface ParameterSummary {
  readonly name: string;
  readonly at: Location;
  /** Such as "integer, required". */
  readonly detail: string;
  readonly coverage: string;
  readonly hasGaps: boolean;
}

export interface ToolSummary {
  readonly name: string;
  readonly declaration: Location;
  /** The name, unless that is defined somewhere else. */
  readonly anchor: Location;
  readonly coverage: string;
  readonly validators: readonly string[];
}

const coverageOf = oncePerTool((tool, context): string => {
  if (tool.hasProblem) return "not readable";
  if (tool.schema.kind === "unknown") return "schema not readable";
  const coverage = describeCoverage(toolCoverage(toolTreeOf(tool, context)));
  return isDecided(walk(tool.schema).root) ? coverage : `${coverage}, partly unknown`;
});

/** A tool as lenses, symbols and the Tools view show it. */
export function summarise(tool: Tool, context: CheckContext): ToolSummary {
  const [declaration, name] = [locate(tool.declaration), locate(tool.name)];
  const anchor = contains(declaration, name) ? name : { ...declaration, end: declaration.start };
  return {
    name: labelOf(tool),
    declaration,
    anchor,
    coverage: coverageOf(tool, context),
    validators: validatorNamesOf(tool, context),
  };
}

export function summariseParameters(tool: Tool, context: CheckContext): ParameterSummary[] {
  const tree = toolTreeOf(tool, context);
  return parametersOf(tree).map((node) => {
    const coverage = parameterCoverage(node, tree);
    return {
      name: node.key ?? "",
      at: locate(node.at),
      detail: `${typeLabel(node, tree)}, ${requirementLabel(node)}`,
      coverage: describeCoverage(coverage),
      hasGaps: coverage.ignored.length > 0,
    };
  });
}

export function validatorNamesOf(tool: Tool, { settings }: CheckContext): string[] {
  return [...new Set(validatorsOf(tool, settings).map(({ name }) => name))];
}

/** Whether a tool has parameters, and stands in code that could have a handler for them. */
export function expectsHandler(tool: Tool): boolean {
  return (
    ((tool.declaration as Partial<Written>).syntax !== "json" || tool.handler !== undefined) &&
    !tool.bare &&
    entriesOf(get(tool.schema, "properties")).length > 0
  );
}

/** Why it is not known what becomes of a tool's arguments, as a clause. */
export function whyNotFollowed(tool: Tool): string | undefined {
  const { handler } = tool;
  if (!expectsHandler(tool)) return undefined;
  if (!handler) return "no code was found that takes its calls";
  return handler.used ? undefined : "only part of the code that takes its calls was seen";
}

const LONGEST_EXPRESSION = 60;

/** Why a schema cannot be read in full, as a sentence of plain text. */
export function whyUnread(tool: Tool): string | undefined {
  if (tool.hasProblem) return "It has a syntax error, or is too large.";
  if (isDecided(walk(tool.schema).root)) return undefined;
  const unknownIn = (value: Value): UnknownValue | undefined =>
    value.kind === "unknown"
      ? value
      : firstOf(
          childrenOf(value).filter((child) => child !== get(value, "description")),
          unknownIn,
        );
  const part = unknownIn(tool.schema);
  if (!part) return "More may be added to its schema at run time.";
  const text = code(shortened(unknownText(part), LONGEST_EXPRESSION));
  return part.why === "derived"
    ? `Its schema is derived from ${text} in a way that Slotlint cannot follow.`
    : `${text} is only known at run time.`;
}
