import { groupBy, only, remember } from "../model/collections";
import type { Problem } from "../model/finding";
import { toJson } from "../model/json";
import type { SourceFile } from "../model/span";
import { nameOf, type Tool } from "../model/tool";
import { entriesOf, entryOf, get, unknownValue, type Value } from "../model/value";
import type { SlotError } from "../runtime/slots";
import { findSlots } from "../runtime/validator";
import { valueJson } from "../runtime/value-json";
import type { Check, Violation } from "../schema/conformant";
import { isDecided, slotSchema } from "../schema/known-part";
import { outlineOf, type Host, type Outline } from "../schema/outline";
import { argumentsOf, bareCall, callIn, readItems, type Call, type Item } from "./calls";

/** The tools that one sample file can mean. */
export interface ToolDirectory {
  /** The tool that bare arguments are for. */
  readonly bound: Tool | undefined;
  /** The nearest tools of this name. More than one is a tie. */
  find(name: string, source: string | undefined): readonly Tool[];
  names(): readonly string[];
  hostOf(tool: Tool): Host;
}

export interface Judgement {
  readonly outline: Outline;
  readonly args: Value;
  readonly slots: readonly SlotError[];
  /** What the full schema holds against arguments that have no slot errors. */
  violations: readonly Violation[];
  /** What could not be checked, as a clause. */
  caveat: string | undefined;
}

export interface Sample {
  readonly item: Value;
  readonly directory: ToolDirectory;
  /** Undefined when the item is not a call. */
  readonly call: Call | undefined;
  readonly candidates: readonly Tool[];
  readonly problem: Problem | undefined;
  readonly judgement: Judgement | undefined;
}

export function isRejected({ outline, slots, violations }: Judgement): boolean {
  return slots.length > 0 || (outline.validator === "full" && violations.length > 0);
}

/** What reaches the handler although the schema forbids it. */
export function slippedIn({ outline, violations }: Judgement): readonly Violation[] {
  return outline.validator === "full" ? [] : violations;
}

export function judgeSamples(source: SourceFile, directory: ToolDirectory): Sample[] {
  const samples = Array.from(readItems(source), (item) => judgeSlots(item, directory));
  const passed = samples.flatMap(({ judgement }) =>
    judgement?.slots.length === 0 ? [judgement] : [],
  );
  for (const [{ tool, host }, judgements] of groupBy(passed, ({ outline }) => outline)) {
    const verdicts = prepared(tool, host).check(judgements.map(({ args }) => toJson(args)));
    judgements.forEach((judgement, index) => {
      const { violations = [], failure } = verdicts[index] ?? {};
      judgement.violations = violations;
      judgement.caveat ??= failure && `the full schema was not checked, because ${failure}`;
      // The next edit may remove the value that ran away, so it gets a fresh start.
      if (failure !== undefined) preparations.delete(tool);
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
    return { outline, schema: slotSchema(schema), check: host.compile(outline), caveat };
  });
}

function judgeSlots(item: Item, directory: ToolDirectory): Sample {
  const call = callFor(item.value, directory);
  const bound = directory.bound ? [directory.bound] : [];
  const candidates = call?.name ? directory.find(call.name.value, call.source?.value) : bound;
  const sample = (problem?: Problem, judgement?: Judgement): Sample => ({
    item: item.value,
    directory,
    call,
    candidates,
    problem,
    judgement,
  });
  const tool = only(candidates);
  if (!call || !tool || item.problem) return sample(item.problem);

  const { value: args, problem } = argumentsOf(call, item.value);
  if (problem) return sample(problem);
  const { outline, schema, caveat } = prepared(tool, directory.hostOf(tool));
  const slots = outline.validator === "slots" ? findSlots(valueJson, schema, args) : [];
  return sample(undefined, { outline, args, slots, violations: [], caveat });
}

/** Bare arguments may well have a `name` or an `input`, so a bound tool's own parameters come first. */
function callFor(item: Value, { bound }: ToolDirectory): Call | undefined {
  const call = callIn(item);
  if (!bound) return call?.name ? call : undefined;
  if (!call) return bareCall(item);
  const properties = get(bound.schema, "properties");
  const holder = entriesOf(item).find((entry) => entry.value === call.args);
  const isBare = holder
    ? entryOf(properties, holder.name) !== undefined && call.name?.value !== nameOf(bound)
    : call.name === get(item, "name") && call.name?.value !== nameOf(bound);
  return isBare ? bareCall(item) : call;
}
