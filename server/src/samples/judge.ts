import { groupBy, only, remember } from "../model/collections";
import type { Problem } from "../model/finding";
import { toJson } from "../model/json";
import type { SourceFile } from "../model/span";
import type { Tool } from "../model/tool";
import { unknownValue, type Value } from "../model/value";
import type { SlotError } from "../runtime/slots";
import { findSlots } from "../runtime/validator";
import { valueJson } from "../runtime/value-json";
import { compile, type Check, type Violation } from "../schema/conformant";
import { isReadAt } from "../schema/fate";
import { isDecided, isDecidedFor, slotSchema } from "../schema/known-part";
import { outlineOf, type Host, type Outline } from "../schema/outline";
import type { Use } from "../schema/walk";
import { argumentsOf, expectsReject } from "./calls";
import { readCalls, type LoggedCall, type ToolDirectory } from "./read-calls";

export interface Judgement {
  readonly outline: Outline;
  readonly args: Value;
  readonly slots: readonly SlotError[];
  /** What the full schema holds against arguments that have no slot errors. */
  violations: readonly Violation[];
  /** What could not be checked, as a clause. */
  caveat: string | undefined;
  /** What could not be checked might have rejected the call. */
  isInDoubt: boolean;
}

export interface Sample extends LoggedCall {
  readonly directory: ToolDirectory;
  readonly candidates: readonly Tool[];
  readonly judgement: Judgement | undefined;
}

export function isRejected({ outline, slots, violations }: Judgement): boolean {
  return slots.length > 0 || (outline.validator === "full" && violations.length > 0);
}

export function outcomeOf({ judgement }: Sample): "passed" | "rejected" | "unchecked" {
  if (judgement && isRejected(judgement)) return "rejected";
  return !judgement || judgement.isInDoubt ? "unchecked" : "passed";
}

/** What reaches the handler although the schema forbids it. */
export function slippedIn({ outline, violations }: Judgement): readonly Violation[] {
  return outline.validator === "full" ? [] : violations;
}

export function judgeSamples(source: SourceFile, directory: ToolDirectory): Sample[] {
  const samples = readCalls(source, directory).map((call) => judgeSlots(call, directory));
  const passed = samples.flatMap(({ judgement }) =>
    judgement?.slots.length === 0 ? [judgement] : [],
  );
  for (const [{ tool, host }, judgements] of groupBy(passed, ({ outline }) => outline)) {
    const verdicts = prepared(tool, host).check(
      judgements.map(({ args }) => toJson(args)),
      "each",
    );
    judgements.forEach((judgement, index) => {
      const { violations = [], failure } = verdicts[index] ?? {};
      judgement.violations = violations;
      if (failure === undefined) return;
      judgement.caveat = failure;
      judgement.isInDoubt = true;
    });
  }
  return samples;
}

interface Prepared {
  readonly outline: Outline;
  readonly schema: Value;
  readonly check: Check;
  readonly caveat: string | undefined;
}

/** Samples are judged again on each edit, and most of their tools are as they were. */
const preparations = new WeakMap<Tool, Prepared>();

function prepared(tool: Tool, host: Host): Prepared {
  if (preparations.get(tool)?.outline.host !== host) preparations.delete(tool);
  return remember(preparations, tool, () => {
    // Half-typed source would give half-true verdicts.
    const schema = tool.damaged ? unknownValue(tool.schema, "syntax") : tool.schema;
    const outline = outlineOf(tool, host, schema);
    const unread = schema.kind === "unknown" ? "the schema" : "part of the schema";
    const caveat = isDecided(outline.root) ? undefined : `${unread} could not be read`;
    return { outline, schema: slotSchema(schema), check: compile(outline), caveat };
  });
}

function judgeSlots(logged: LoggedCall, directory: ToolDirectory): Sample {
  const { item, call } = logged;
  const bound = directory.bound ? [directory.bound] : [];
  const candidates = call?.name ? directory.find(call.name.value, call.source?.value) : bound;
  const sample = (problem?: Problem, judgement?: Judgement): Sample => ({
    item,
    directory,
    call,
    candidates,
    problem,
    judgement,
  });
  const tool = only(candidates);
  if (!call || !tool || logged.problem) return sample(logged.problem);
  if (call.expect && !expectsReject(call)) return sample();

  const { value: args, problem } = argumentsOf(call);
  if (problem) return sample(problem);
  const { outline, schema, caveat } = prepared(tool, directory.hostOf(tool));
  const slots = outline.validator === "slots" ? findSlots(valueJson, schema, args) : [];
  const isRead = ({ node, entry }: Use): boolean =>
    outline.validator !== "slots" || isReadAt(entry.name, node.place);
  const isInDoubt = caveat !== undefined && !isDecidedFor(args, outline, isRead);
  return sample(undefined, { outline, args, slots, violations: [], caveat, isInDoubt });
}
