import { only } from "../model/collections";
import { toJson, type Json } from "../model/json";
import { code, listOf } from "../model/phrasing";
import { appendToPointer } from "../model/pointer";
import { wholeFile, type SourceFile } from "../model/span";
import { labelOf, type Tool } from "../model/tool";
import { unknownValue, type Value } from "../model/value";
import { plainJson } from "../runtime/plain-json";
import { serdeEquals } from "../runtime/serde";
import { compile, type Check, type Verdict, type Violation } from "../schema/conformant";
import { isDecided } from "../schema/known-part";
import { oncePerTool } from "../validators/context";
import { outcomeOfCall } from "../validators/fate";
import { isKept, type Handling } from "../validators/handling";
import { MCP_GATE } from "../validators/mcp-gate";
import { toolTreeOf, type ToolTree } from "../validators/tool-tree";
import type { ArgumentError, Validator } from "../validators/validator";
import { argumentsOf, expectsReject } from "./calls";
import { handlerVerdictOf, handlingOf, type HandlerVerdict } from "./handler-checks";
import { CallReader, type LoggedCall, type ToolDirectory } from "./read-calls";

export interface Judgement {
  readonly tree: ToolTree;
  readonly args: Value;
  readonly errors: readonly ArgumentError[];
  /** The validator that rejects the call, if one does. */
  readonly rejectedBy: Validator | undefined;
  /** The text that the host would give the model, where that is known. */
  readonly repair: string;
  /** What the schema holds against the call, where a validator goes by the schema. */
  readonly violations: readonly Violation[] | undefined;
  /** What the handler does with each part that the validators let through, and that the schema forbids. */
  readonly handled: readonly (Handling & { readonly violation: Violation })[];
  readonly byHandler: () => HandlerVerdict;
  /** Those parts again, unless the handler is seen to keep them from its work. */
  readonly slipped: readonly Violation[];
  /** What the handler gets, where that is not what was sent. */
  readonly received: Json | undefined;
  readonly stripped: readonly (readonly string[])[];
  /** What could not be checked, or is left to the handler, as a clause. */
  readonly caveat: string | undefined;
  /** What could not be checked might have rejected the call. */
  readonly isInDoubt: boolean;
}

export interface Sample extends LoggedCall {
  readonly directory: ToolDirectory;
  readonly candidates: readonly Tool[];
  readonly judgement: Judgement | undefined;
}

export function outcomeOf({ judgement }: Sample): "passed" | "rejected" | "unchecked" {
  if (judgement?.rejectedBy) return "rejected";
  return !judgement || judgement.isInDoubt ? "unchecked" : "passed";
}

export function judgeSamples(source: SourceFile, directory: ToolDirectory): Sample[] {
  return judgeCalls(new CallReader(directory).read(wholeFile(source)), directory);
}

export function judgeCalls(calls: readonly LoggedCall[], directory: ToolDirectory): Sample[] {
  const bound = directory.bound ? [directory.bound] : [];
  const pending = calls.map((logged) => {
    const { item, call } = logged;
    const candidates = call?.name ? directory.find(call.name.value, call.source?.value) : bound;
    const tool = only(candidates);
    const args =
      call && tool && !logged.problem && (!call.expect || expectsReject(call))
        ? argumentsOf(call)
        : undefined;
    const problem = logged.problem ?? args?.problem;
    return {
      item,
      call,
      candidates,
      directory,
      problem,
      tool: args && !problem ? tool : undefined,
      args: args?.value ?? item,
    };
  });
  const judgements = new Map<unknown, Judgement>();
  for (const [tool, group] of Map.groupBy(pending, (each) => each.tool)) {
    if (!tool) continue;
    const ready = prepared(tool, directory.contextOf(tool));
    const verdicts = ready.check(
      group.map(({ args }) => toJson(args)),
      "each",
    );
    const other = tool.alternative && prepared(tool.alternative, directory.contextOf(tool));
    group.forEach((each, index) => {
      const by = (reading: Prepared): Judgement =>
        judge(each.args, reading, verdicts[index] ?? { violations: [] }, each.call?.isRequest);
      judgements.set(each, other ? agreed(by(ready), by(other)) : by(ready));
    });
  }
  return pending.map((each) => ({ ...each, judgement: judgements.get(each) }));
}

/** What holds of a call whichever of its possible releases a project has. */
function agreed(newest: Judgement, oldest: Judgement): Judgement {
  if (!newest.rejectedBy === !oldest.rejectedBy)
    return newest.repair === oldest.repair ? newest : { ...newest, repair: "" };
  const caveat = "that depends on which release of Zod or the framework is installed";
  return {
    ...newest,
    errors: [],
    rejectedBy: undefined,
    repair: "",
    handled: [],
    slipped: [],
    received: undefined,
    caveat,
    isInDoubt: true,
  };
}

interface Prepared {
  readonly tree: ToolTree;
  readonly check: Check;
  readonly caveat: string | undefined;
}

/** Samples are judged again on each edit, and most of their tools are as they were. */
const prepared = oncePerTool((tool, context): Prepared => {
  // Half-typed source would give half-true verdicts.
  const unread = { ...tool, handler: undefined, framework: undefined };
  const tree = tool.hasProblem
    ? toolTreeOf(unread, context, unknownValue(tool.schema, "syntax"))
    : toolTreeOf(tool, context);
  const caveat = isDecided(tree.root) ? undefined : "part of the schema could not be read";
  return { tree: { ...tree, tool }, check: compile(tree), caveat };
});

function judge(
  args: Value,
  { tree, caveat }: Prepared,
  bySchema: Verdict,
  isRequest = false,
): Judgement {
  const {
    errors,
    by,
    message = "",
    issues = [],
    violations,
    received,
    stripped = [],
    ...outcome
  } = outcomeOfCall(args, tree, () => bySchema, isRequest ? [MCP_GATE] : []);
  const { tool } = tree;
  const doubt = by ? undefined : (outcome.doubt ?? bySchema.failure);
  const hostText = by?.isFrameworks && !outcome.isReworded ? tool.framework?.repair : undefined;
  const isDropped = ({ pointer }: Violation): boolean =>
    stripped.some((path) => `${pointer}/`.startsWith(`${appendToPointer("", ...path)}/`));
  const isChanged = received !== undefined && !serdeEquals(plainJson, received, toJson(args));
  // What was converted on its way is judged as the handler gets it.
  const broken = (isChanged || by ? [] : (bySchema.violations ?? [])).filter(
    (violation) => !isDropped(violation) && !isTakenForAbsent(violation, tree),
  );
  const handled = broken.map((violation) => ({ violation, ...handlingOf(violation, args, tree) }));
  const isRefused = handled.some(({ outcome }) => outcome === "refuses");
  const checked = handled.filter((each) => isKept(each) && each.outcome !== "changes");
  const keywords = listOf([...new Set(checked.map(({ violation }) => code(violation.keyword)))]);
  return {
    tree,
    args,
    errors,
    rejectedBy: by,
    repair: hostText?.({ tool: labelOf(tool), args: toJson(args), message, issues }) ?? message,
    violations,
    handled,
    slipped: isRefused ? [] : handled.flatMap((each) => (isKept(each) ? [] : each.violation)),
    byHandler: () =>
      handlerVerdictOf(received ?? toJson(args), handled, by ? undefined : tool.handler),
    received: isChanged ? received : undefined,
    stripped,
    caveat:
      doubt ??
      outcome.caveat ??
      (checked.length > 0 ? `the handler checks ${keywords} itself` : caveat),
    isInDoubt: doubt !== undefined,
  };
}

/** An `Option` takes `null` for absent, so that is no slip. */
function isTakenForAbsent({ message }: Violation, { validators }: ToolTree): boolean {
  return (
    message.includes('type "null"') && validators.some(({ parse }) => parse?.path.length === 0)
  );
}
