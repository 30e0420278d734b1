import { firstOf } from "../../../model/collections";
import { entryOf, type StringValue, type Value } from "../../../model/value";
import type { ZodStep } from "../../../model/zod-schema";
import { coreOf, innerOf, partsOf, type ZodNode } from "./library";

/** Where a node of the bundled Zod comes from in the user's text. */
export interface Origin {
  readonly step: ZodStep;
  /** The node that the step's method was called on, if it is for the same value. */
  readonly receiver?: ZodNode | undefined;
  /** The object literals that name its fields. */
  readonly shapes?: readonly Value[] | undefined;
  /** It may have more fields at run time. */
  readonly isOpen?: boolean | undefined;
  /** The step's argument, where that cannot be read. Zod then has not been given the step. */
  readonly unread?: Value | undefined;
  /** The step words its errors with a function, or with a text that is only known at run time. */
  readonly hasOwnWords?: boolean;
}

/** The method of a node that stands in for a schema which cannot be read. */
export const UNREAD = "";

/** Last first, through wrappers. */
export function originsOf(node: ZodNode): Origin[] {
  const nodes = new Set([node]);
  for (const each of nodes) nodes.add(each.origin?.receiver ?? innerOf(each) ?? each);
  return [...nodes].flatMap((each) => each.origin ?? []);
}

export function zodStepsOf(node: ZodNode): ZodStep[] {
  return originsOf(node).map(({ step }) => step);
}

/** Whether a node stands in for a schema that cannot be read, or has steps whose effect is not known. */
export function isUnread(node: ZodNode, unknownAt?: RegExp): boolean {
  return (
    originsOf(node).some(({ step }) => step.method === UNREAD) ||
    unknownAt?.test(methodsOf(node)) === true
  );
}

/** Such as `optional max string`. */
export function methodsOf(node: ZodNode): string {
  return zodStepsOf(node)
    .map(({ method }) => method)
    .join(" ");
}

export function keyOfField(node: ZodNode, name: string): StringValue | undefined {
  return firstOf(originsOf(node), ({ shapes = [] }) =>
    firstOf(shapes, (shape) => entryOf(shape, name)?.key),
  );
}

export function isOpen(node: ZodNode): boolean {
  return coreOf(node).origin?.isOpen === true;
}

/** A node and all that it holds, each once. */
export function nodesUnder(root: ZodNode): ZodNode[] {
  const nodes = new Set([root]);
  for (const node of nodes) for (const part of partsOf(coreOf(node))) nodes.add(part);
  return [...nodes];
}

/** How many more schemas it comes to where each use of a part is written out. */
export function repeatsIn(root: ZodNode): number {
  const sizes = new Map<ZodNode, number>();
  return expandedSize(root, sizes) - sizes.size;
}

function expandedSize(node: ZodNode, sizes: Map<ZodNode, number>): number {
  const core = coreOf(node);
  if (!sizes.has(core)) {
    sizes.set(core, 1);
    sizes.set(
      core,
      partsOf(core).reduce((sum, part) => sum + expandedSize(part, sizes), 1),
    );
  }
  return sizes.get(core) ?? 1;
}
