import { loadZod3 } from "../../../frameworks/zod-releases";
import type { ZodIssue, ZodSchema } from "../../../model/zod-schema";
import type { Evaluation } from "../scope";
import type { Origin } from "./origins";

/** A schema of the bundled Zod, as far as both majors agree. */
export interface ZodNode {
  readonly _def: Definition;
  readonly _zod?: { readonly innerType?: ZodNode };
  /** Slotlint adds these two. */
  origin?: Origin;
  summary?: ZodSchema;
  safeParse(
    value: unknown,
  ): { success: true; data: unknown } | { success: false; error: { issues: ZodIssue[] } };
}

interface Definition {
  /** Zod 3's name for the kind. */
  readonly typeName?: string;
  /** Zod 4's name for it. In Zod 3, what an array or a brand holds. */
  readonly type?: string | ZodNode;
  readonly shape?: Shape | (() => Shape);
  readonly getter?: () => ZodNode;
  readonly items?: readonly ZodNode[];
  readonly options?: readonly ZodNode[];
  readonly innerType?: ZodNode;
  readonly schema?: ZodNode;
  readonly in?: ZodNode;
  readonly out?: ZodNode;
  readonly element?: ZodNode;
  readonly rest?: ZodNode | null;
  readonly left?: ZodNode;
  readonly right?: ZodNode;
  readonly catchall?: ZodNode;
  readonly keyType?: ZodNode;
  readonly valueType?: ZodNode;
}

export type Shape = Readonly<Record<string, ZodNode>>;
export type Major = 3 | 4;

/** The bundled Zod of a major version that a reading goes by. */
export function zodOf(major: Major, { zod }: Pick<Evaluation, "zod">): object {
  if (major === 3) return loadZod3() as object;
  const library = zod.release.load() as { config(options: object): void };
  library.config({ jitless: true });
  return library;
}

export function memberOfLibrary(owner: unknown, name: string): unknown {
  return (owner as Record<string, unknown> | undefined)?.[name];
}

/** Calls a function or a method of Zod. It throws where this major has no such one, or refuses the arguments. */
export function invoke(owner: unknown, path: string, ...args: unknown[]): ZodNode {
  const names = path.split(".");
  const self = names.slice(0, -1).reduce(memberOfLibrary, owner);
  return Reflect.apply(
    memberOfLibrary(self, names.at(-1) ?? "") as () => ZodNode,
    self,
    args,
  ) as ZodNode;
}

export function majorOf({ _def }: ZodNode): Major {
  return _def.typeName === undefined ? 4 : 3;
}

/** Such as `object` or `optional`. */
export function kindOf({ _def: { typeName, type } }: ZodNode): string {
  return typeName?.slice("Zod".length).toLowerCase() ?? (type as string);
}

export function copyOf(node: ZodNode): ZodNode {
  return majorOf(node) === 4
    ? invoke(node, "clone")
    : (Reflect.construct(node.constructor, [{ ...node._def }]) as ZodNode);
}

/** What a wrapper, such as `optional`, hands its input to. */
export function innerOf(node: ZodNode): ZodNode | undefined {
  const { innerType, schema, getter, in: first, out, type } = node._def;
  if (first) return kindOf(first) === "transform" ? out : first;
  return (
    innerType ??
    schema ??
    // The getter of `z.json()` makes new nodes on each call. Zod 4 keeps the first.
    (getter && (node._zod?.innerType ?? getter())) ??
    (kindOf(node) === "branded" ? (type as ZodNode) : undefined)
  );
}

export function coreOf(node: ZodNode): ZodNode {
  const passed = new Set([node]);
  for (const each of passed) passed.add(innerOf(each) ?? each);
  return [...passed].at(-1) ?? node;
}

export function shapeOf({ _def: { shape } }: ZodNode): Shape | undefined {
  return typeof shape === "function" ? shape() : shape;
}

export function elementOf(node: ZodNode): ZodNode | undefined {
  const { element, type, rest, valueType } = node._def;
  return (
    element ??
    rest ??
    valueType ??
    (kindOf(node) === "array" && typeof type === "object" ? type : undefined)
  );
}

export function branchesOf({ _def: { options, left, right } }: ZodNode): readonly ZodNode[] {
  return options ?? (left && right ? [left, right] : []);
}

/** The schemas of what a value holds, and of its alternatives. */
export function partsOf(core: ZodNode): ZodNode[] {
  const { items = [], catchall, keyType } = core._def;
  return [
    Object.values(shapeOf(core) ?? {}),
    items,
    branchesOf(core),
    elementOf(core) ?? [],
    catchall ?? [],
    keyType ?? [],
  ].flat();
}

/** The schema for a key or an index of a value. */
export function partAt(core: ZodNode, key: PropertyKey): ZodNode | undefined {
  const shape = shapeOf(core);
  if (shape) return Object.hasOwn(shape, key) ? shape[String(key)] : core._def.catchall;
  return core._def.items?.[Number(key)] ?? elementOf(core);
}
