import { insertAfter, insertBefore, rewrite } from "../../model/change";
import type { Fix, Report } from "../../model/finding";
import { code } from "../../model/phrasing";
import { textOf } from "../../model/span";
import { isSourceOfSchema, type PublishingFault } from "../../model/tool";
import { stepsOf } from "../../model/value";
import type { ZodStep } from "../../model/zod-schema";
import type { SchemaNode } from "../../schema/walk";
import type { ToolTree } from "../../validators/tool-tree";

export interface PlacedStep {
  readonly step: ZodStep;
  /** All the steps of its schema. */
  readonly steps: readonly ZodStep[];
  readonly node: SchemaNode;
}

/** The Zod calls of a tool with one of these names, each once. */
export function stepsIn({ nodes, tool }: ToolTree, methods: RegExp): PlacedStep[] {
  if (!tool.derivedFrom) return [];
  const found = new Map<ZodStep, PlacedStep>();
  for (const node of nodes) {
    const steps = stepsOf(node.value);
    for (const step of steps)
      if (methods.test(step.method) && !found.has(step)) found.set(step, { step, steps, node });
  }
  return [...found.values()];
}

export function zodMajorOf({ tool: { derivedFrom } }: ToolTree): 3 | 4 | undefined {
  return derivedFrom && "major" in derivedFrom ? derivedFrom.major : undefined;
}

/** Whether the schema that was published is also what parses the arguments. */
export function isParsedWithSource({ tool, validators }: ToolTree): boolean {
  return validators.some(({ parse }) => parse && isSourceOfSchema(parse, tool));
}

export function faultReports(
  { tool: { fault } }: ToolTree,
  effect: PublishingFault["effect"],
  rest: (fault: PublishingFault) => Partial<Report>,
): Report[] {
  return fault?.effect === effect ? [{ at: fault.at, message: fault.says, ...rest(fault) }] : [];
}

export function remedyFixes({ remedy }: PublishingFault, tree: ToolTree): Fix[] {
  if (!remedy) return [];
  const { at, needs } = remedy;
  if (needs === "inputSchema")
    return textOf(at) === "parameters" && /^\s*:/.test(at.unit.text.slice(at.end))
      ? [{ title: "Rename to `inputSchema`", changes: [rewrite(at, needs)] }]
      : [];
  if (needs === "call")
    return /^[\w.]+$/.test(textOf(at))
      ? [{ title: "Call it", changes: [insertAfter(at, "()")], safe: true }]
      : [];
  if (needs === "pattern")
    return [{ title: "Rename to `pattern`", changes: [rewrite(at, needs)], safe: true }];
  if (needs === "shape")
    return [{ title: "Pass its `.shape`", changes: [insertAfter(at, ".shape")] }];
  const namespace = tree.nodes
    .flatMap(({ value }) => stepsOf(value))
    .find((step) => step.namespace?.unit.file === at.unit.file)?.namespace;
  const object = namespace && `${textOf(namespace)}.object`;
  return object
    ? [
        {
          title: `Wrap it in ${code(`${object}()`)}`,
          changes: [insertBefore(at, `${object}(`), insertAfter(at, ")")],
        },
      ]
    : [];
}
