import { groupBy, only, remember } from "../model/collections";
import type { Problem } from "../model/finding";
import { toJson } from "../model/json";
import type { SourceFile } from "../model/span";
import { nameOf, type Tool } from "../model/tool";
import { entriesOf, entryOf, get, unknownValue, type Value } from "../model/value";
import type { SlotError } from "../runtime/slots";
import { findSlots } from "../runtime/validator";
import { valueJson } from "../runtime/value-json";
import type { Violation } from "../schema/conformant";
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
  const prepared = new Map<Tool, Prepared>();
  const samples = Array.from(readItems(source), (item) => judgeSlots(item, directory, prepared));

  const passed = samples.flatMap(({ judgement }) =>
    judgement?.slots.length === 0 ? [judgement] : [],
  );
  for (const [outline, judgements] of groupBy(passed, (judgement) => judgement.outline)) {
    const verdicts = outline.host.compile(outline)(judgements.map(({ args }) => toJson(args)));
    judgements.forEach((judgement, index) => {
      const { violations = [], failure } = verdicts[index] ?? {};
      judgement.violations = violations;
      judgement.caveat ??= failure && `the full schema was not checked, because ${failure}`;
    });
  }
  return samples;
}

interface Prepared {
  readonly outline: Outline;
  readonly schema: Value;
  readonly caveat: string | undefined;
}

function prepare(tool: Tool, host: Host): Prepared {
  const outline = outlineOf(tool, host);
  const caveat = isDecided(outline.root)
    ? undefined
    : `${tool.schema.kind === "unknown" ? "the schema" : "part of the schema"} could not be read`;
  return { outline, schema: slotSchema(tool.schema), caveat };
}

function judgeSlots(item: Item, directory: ToolDirectory, prepared: Map<Tool, Prepared>): Sample {
  const call = callFor(item.value, directory);
  const { bound } = directory;
  const candidates = call?.name
    ? directory.find(call.name.value, call.source?.value)
    : call && bound
      ? [bound]
      : [];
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
  // Half-typed source would give half-true verdicts.
  const { outline, schema, caveat } = remember(prepared, tool, () =>
    prepare(
      tool.damaged ? { ...tool, schema: unknownValue(tool.schema, "syntax") } : tool,
      directory.hostOf(tool),
    ),
  );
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
