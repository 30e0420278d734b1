import { firstOf, lowest } from "../../model/collections";
import { isWhole, isWork, type Handler } from "../../model/handler";
import type { Span } from "../../model/span";
import { entriesOf, get, type Value } from "../../model/value";
import { entranceOfCaller, type Caller } from "./callers";
import { enter, type Ending, type Entrance, type Slot } from "./entrance";
import { handlerOf } from "./handler";
import { Links, type Linked } from "./links";
import type { Program } from "./run";
import { choiceAround, slotOfArguments, slotOfName } from "./slots";

/** A function that spells a tool's name at `branch`, or that a table or an `impl` lists under that name. */
export interface Candidate {
  readonly callee: Linked;
  readonly branch: Span | undefined;
}

/** What a language knows about the code around a handler. */
export interface Finder {
  readonly program: Program;
  readonly callersOf: (callee: Linked) => readonly Caller[];
  /** Whether the code that the framework calls parses each call, with a schema that it looks up. */
  readonly isParsedAtEntry?: () => boolean;
  /** For a function that takes each argument as a parameter of the same name. */
  readonly entranceByName?: (callee: Linked) => Entrance | undefined;
  /** The parameter whose type is raw JSON, if there is just one that is not optional. */
  readonly rawParameterOf?: (callee: Linked) => number | undefined;
}

function declarerOf(schema: Value): (key: string) => boolean {
  const keys = new Set(entriesOf(get(schema, "properties")).map(({ name }) => name));
  return (key) => keys.has(key);
}

/** Where a function takes the arguments: by the protocol, by its types, or else by what it reads. */
export function entranceOf(
  callee: Linked,
  name: Entrance["name"],
  schema: Value,
  finder: Finder,
): Entrance | undefined {
  const byName = name ? undefined : finder.entranceByName?.(callee);
  if (byName) return byName;
  const [slot] = name ?? [];
  const raw = finder.rawParameterOf?.(callee);
  const args =
    (slot && isOfRequest(slot) ? slot.with(-1, "arguments") : undefined) ??
    (raw === undefined || (slot?.length ?? 0) > 1 || slot?.[0] === String(raw)
      ? undefined
      : [String(raw)]) ??
    // Most functions read a parameter themselves, which shows without looking anything up.
    slotOfArguments(callee, name, declarerOf(schema), {
      ...finder.program,
      links: new Links(undefined),
    }) ??
    slotOfArguments(callee, name, declarerOf(schema), finder.program) ??
    (slot && slot.length > 1 && slot.at(-1) === "name" ? slot.with(-1, "arguments") : undefined) ??
    (raw === undefined || slot?.[0] === String(raw) ? undefined : [String(raw)]) ??
    (slot?.length === 1 && callee.code.parameters.length === 2
      ? [String(1 - Number(slot[0]))]
      : undefined);
  return args && { callee, args, name };
}

/** MCP has the name and the arguments side by side in `params`. */
function isOfRequest(slot: Slot): boolean {
  return slot.slice(-2).join() === "params,name";
}

export function callersAround(
  main: Entrance,
  callers: readonly Caller[],
  { program }: Finder,
): Entrance[] {
  return callers.flatMap((caller) => entranceOfCaller(caller, main, program) ?? []);
}

/**
 * The handler of a tool that is declared without one. Other functions branch on its name too, to show a
 * call or to ask for permission, so the handler is the one that does most with the declared parameters.
 */
export function dispatchedHandler(
  name: string,
  schema: Value,
  candidates: readonly Candidate[],
  finder: Finder,
): Handler | undefined {
  const { program } = finder;
  const declares = declarerOf(schema);
  const seen = new Set<unknown>();
  const runs = candidates.flatMap(({ callee, branch }) => {
    if (seen.has(callee.code)) return [];
    const slot = branch && slotOfName(callee, branch, name, program);
    const entrance = branch && !slot ? undefined : entranceOf(callee, slot, schema, finder);
    if (entrance) seen.add(callee.code);
    return entrance ? { entrance, survey: enter(entrance, program) } : [];
  });
  const [best, rival] = lowest(runs, ({ survey }) => -fitOf(survey, declares));
  if (!best || (rival && fitOf(best.survey, declares) === 0)) return undefined;
  const { entrance: main, survey } = best;
  const others = runs.filter((each) => each !== best).map(({ entrance }) => entrance);
  const callers = main.name ? callersAround(main, finder.callersOf(main.callee), finder) : [];
  const isSeenFromStart = [main, ...callers].some(takesRequest);
  const declared = entriesOf(get(schema, "properties")).length;
  // A single parameter is too little to tell code by, so the only arm that does anything is taken for its own.
  const isAllThereIs = declared === 1 && others.length === 0 && survey.notes.steps.some(isWork);
  // What only words the call, or knows few of its parameters, may not be what carries it out.
  const isDoubtful =
    !isAllThereIs &&
    ((main.name !== undefined && !doesWork(survey)) ||
      (main.fields === undefined && declaredReadIn(survey, declares) * 2 < declared));
  // A function that branches on the name, and takes nothing that the tool declares, is about something else.
  const isForeign = declared > 0 && fitOf(survey, declares) % WORK === 0 && !isAllThereIs;
  const isTyped = finder.rawParameterOf?.(main.callee) !== undefined;
  if (isForeign && !isTyped && !isSeenFromStart && main.name) return undefined;
  const route = {
    main,
    beside: [...callers, ...others],
    dispatcher: main.name && main.callee.code.at,
    choice: firstOf(candidates, ({ callee: { code }, branch }) =>
      code === main.callee.code && branch ? choiceAround(branch, code) : undefined,
    ),
    isSeenFromStart,
    isParsedBefore: !isSeenFromStart && finder.isParsedAtEntry?.(),
    isPartial: isDoubtful && !isSeenFromStart && !takesAll(survey),
  };
  return handlerOf(route, program, survey);
}

function doesWork({ notes }: Ending): boolean {
  return notes.steps.some((step) => isWork(step) && step.marks.length > 0);
}

function takesAll({ notes: { parses, steps } }: Ending): boolean {
  return (
    parses.length > 0 || steps.some(({ kind, marks }) => kind === "forwards" && marks.some(isWhole))
  );
}

/** How many of the declared parameters a run reads. */
function declaredReadIn({ notes }: Ending, declares: (key: string) => boolean): number {
  return new Set(notes.reads.map(({ path }) => path[0] ?? "").filter(declares)).size;
}

/** To do any work counts for more than to read every parameter. */
const WORK = 1000;

function fitOf(survey: Ending, declares: (key: string) => boolean): number {
  return (
    declaredReadIn(survey, declares) + Number(takesAll(survey)) + (doesWork(survey) ? WORK : 0)
  );
}

/** It is given MCP's own request, so it is what the SDK calls. */
export function takesRequest({ args }: Entrance): boolean {
  return args.slice(-2).join() === "params,arguments";
}
