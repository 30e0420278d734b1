import type { Publishing } from "../../../frameworks/framework";
import { code } from "../../../model/phrasing";
import {
  CONVERTS_FIRST,
  stepNamed,
  type ZodIssue,
  type ZodSchema,
} from "../../../model/zod-schema";
import { branchesOf, coreOf, majorOf, partAt, type ZodNode } from "./library";
import { isOpen, isUnread, nodesUnder, originsOf, zodStepsOf } from "./origins";

const USERS_CODE = /^(refine|superRefine|transform|preprocess|custom|overwrite)$/;

/** What a framework and a project change about a parse. */
interface Setting extends Pick<Publishing, "dropsNulls" | "unknownAt"> {
  readonly hasErrorMap?: boolean;
}

/** What validators need of a node. */
export function zodSchemaOf(
  root: ZodNode,
  { dropsNulls, unknownAt, hasErrorMap }: Setting = {},
): ZodSchema {
  const plain = (root.summary ??= summaryOf(root));
  const unknown = unknownAt?.[plain.major];
  const isUnsure = (node: ZodNode): boolean => unknown !== undefined && isUnread(node, unknown);
  const isPartial = nodesUnder(root).some(isUnsure);
  if (!dropsNulls && !isPartial && !hasErrorMap) return plain;
  return {
    ...plain,
    isPartial: isPartial || plain.isPartial,
    parse(args) {
      const result = plain.parse(dropsNulls ? withoutNulls(args, root) : args);
      if (!("issues" in result)) return result;
      return result.issues.every(({ path }) => nodesOn(path, root).some(isUnsure))
        ? { doubt: "it is not known what this release of the framework makes of that part" }
        : { ...result, isReworded: hasErrorMap === true || result.isReworded };
    },
  };
}

/** The schemas that a value, and each that holds it, is checked with. */
function nodesOn(path: readonly PropertyKey[], root: ZodNode): ZodNode[] {
  const [key, ...rest] = path;
  const part = key === undefined ? undefined : partAt(coreOf(root), key);
  if (part) return [root, ...nodesOn(rest, part)];
  return branchesOf(coreOf(root)).length > 0 ? nodesUnder(root) : [root];
}

function summaryOf(root: ZodNode): ZodSchema {
  const all = nodesUnder(root).flatMap(originsOf);
  const own = stepNamed(
    all.map(({ step }) => step),
    USERS_CODE,
  );
  return {
    major: majorOf(root),
    doubt:
      own &&
      `its ${code(own.method)} is not run here, and could still ${/efine|custom/.test(own.method) ? "reject" : "change or reject"} the call`,
    runsCodeOnWhole:
      stepNamed(
        originsOf(root).map(({ step }) => step),
        USERS_CODE,
      ) !== undefined ||
      (branchesOf(coreOf(root)).length > 0 && own !== undefined),
    isPartial: all.some(
      ({ isOpen, unread, step }) =>
        isOpen === true || (unread !== undefined && step.method !== "describe"),
    ),
    choosesAbove: (path) => choosesAbove(path, root),
    patterns: all.flatMap(({ step }) => step.regexp?.source ?? []),
    parse(args) {
      const result = tryToParse(args, root);
      if (!("issues" in result)) return result;
      const issues = result.issues.filter((issue) => !isInDoubt(issue, root));
      const isReworded = issues.some(({ path }) =>
        nodesOn(path, root)
          .flatMap(originsOf)
          .some(({ hasOwnWords }) => hasOwnWords),
      );
      return issues.length > 0
        ? { issues, isReworded }
        : { doubt: "code that is not run here may change the value before Zod checks it" };
    },
  };
}

/** A schema with a wrong argument, such as `z.enum(1)`, throws only when it is used. */
function tryToParse(value: unknown, node: ZodNode): ReturnType<ZodSchema["parse"]> {
  try {
    const result = node.safeParse(value);
    return result.success ? { data: result.data } : { issues: result.error.issues };
  } catch {
    return { doubt: "Zod itself fails on this schema" };
  }
}

function choosesAbove([key, ...rest]: readonly string[], node: ZodNode | undefined): boolean {
  if (key === undefined || !node) return false;
  return branchesOf(coreOf(node)).length > 0 || choosesAbove(rest, partAt(coreOf(node), key));
}

function convertsFirst(node: ZodNode): boolean {
  const steps = zodStepsOf(node);
  return Boolean(
    stepNamed(steps, CONVERTS_FIRST) ??
    (stepNamed(steps, /^pipe$/) && stepNamed(steps, /^transform$/)),
  );
}

/** Whether the user's own code, or a part that cannot be read, may make the issue go away. */
function isInDoubt({ path, code: kind }: ZodIssue, root: ZodNode): boolean {
  let node: ZodNode | undefined = root;
  for (const key of path) {
    if (convertsFirst(node)) return true;
    const core: ZodNode = coreOf(node);
    node = partAt(core, key);
    if (!node) return nodesUnder(core).some(convertsFirst);
  }
  if (kind === "unrecognized_keys") return isOpen(node) || convertsFirst(node);
  return kind === "invalid_union" ? nodesUnder(node).some(convertsFirst) : convertsFirst(node);
}

function withoutNulls(value: unknown, node: ZodNode | undefined): unknown {
  if (!node || typeof value !== "object" || value === null) return value;
  const core = coreOf(node);
  if (Array.isArray(value))
    return value.map((item, index) => withoutNulls(item, partAt(core, index)));
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, held]: [string, unknown]) => {
      const field = partAt(core, key);
      const isAbsent =
        held === null &&
        field &&
        stepNamed(zodStepsOf(field), /^optional$/) &&
        "issues" in tryToParse(null, field);
      return isAbsent ? [] : [[key, withoutNulls(held, field)]];
    }),
  );
}
