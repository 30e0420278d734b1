import type { Problem } from "../model/finding";
import { printJson } from "../model/json";
import { encloses, type Unit } from "../model/span";
import { nameOf, type Tool } from "../model/tool";
import { entriesOf, entryOf, get, stringOf, type Value } from "../model/value";
import type { CheckContext } from "../validators/context";
import { argumentsOf, bareCall, type Call } from "./calls";
import { findCalls, isTraffic } from "./find-calls";
import { isSampleFile, readItems, type Item } from "./items";
import { Streams } from "./streams";

/** The tools that one sample file can mean. */
export interface ToolDirectory {
  /** The tool that bare arguments are for. */
  readonly bound: Tool | undefined;
  /** The nearest tools of this name. More than one is a tie. */
  find(name: string, source: string | undefined): readonly Tool[];
  names(): readonly string[];
  contextOf(tool: Tool): CheckContext;
}

/** A call, or an item that should be one and is not. */
export interface LoggedCall {
  readonly item: Value;
  readonly call: Call | undefined;
  readonly problem?: Problem | undefined;
}

/** How far back a log's repeats of a call are noticed. */
const REMEMBERED_CALLS = 10_000;
const REMEMBERED_CHARACTERS = 1000;

/** Reads the calls of a sample file, a log or a pasted text, which may come in parts. Each is given once. */
export class CallReader {
  private readonly streams = new Streams();
  private readonly seen = new Set<string>();
  private isLog = false;
  private hasStreams = false;

  constructor(private readonly directory: ToolDirectory) {}

  /** What is plainly no call is left out. A streamed call may be given with a later part than its own. */
  read(unit: Unit, isLast = true): LoggedCall[] {
    const isSample = isSampleFile(unit.file);
    const items = Array.from(readItems(unit), (item) => ({ ...item, calls: this.callsIn(item) }));
    this.isLog ||=
      !isSample &&
      items.some(
        ({ calls, value }) => calls.some(({ args }) => args) || isTraffic(value, this.isParameter),
      );
    const whole = items.flatMap((item) => this.loggedIn(item, item.calls, isSample));
    const joined = this.streams.take(isLast).map((call) => ({ item: call.item, call }));
    const startOf = ({ item }: LoggedCall): number => (item.unit === unit ? item.start : -1);
    const all =
      joined.length > 0 ? [...joined, ...whole].sort((a, b) => startOf(a) - startOf(b)) : whole;
    const finished = new Set(all.flatMap(({ call }) => (call?.doubt ? [] : (call?.id ?? []))));
    const isEarlyState = ({ id, doubt }: Call): boolean =>
      doubt !== undefined && id !== undefined && finished.has(id);
    return all.filter(({ call }) => !call || (!isEarlyState(call) && this.isNew(call)));
  }

  private readonly isTool = (name: string): boolean =>
    this.directory.find(name, undefined).length > 0;

  private readonly isParameter = (name: string): boolean =>
    !!entryOf(get(this.directory.bound?.schema, "properties"), name);

  private callsIn({ value, problem }: Item): Call[] {
    if (problem) return [];
    const found = findCalls(value, this.isTool, (piece) => {
      this.hasStreams = true;
      this.streams.add(piece);
    });
    if (found.every((call) => this.isData(call, value))) return [];
    for (const { id, doubt } of found)
      if (id !== undefined && doubt === undefined) this.streams.supersede(id);
    return found;
  }

  /** Bare arguments may well have a `name` and an `input`, or hold an object that has. */
  private isData(call: Call, item: Value): boolean {
    const { bound } = this.directory;
    if (!bound || call.isMarked) return false;
    const name = call.name?.value;
    const holder = entriesOf(item).find(({ value }) => encloses(value, call.args ?? call.item));
    if (!holder)
      return name !== nameOf(bound) && (this.isParameter("name") || !this.isTool(name ?? ""));
    return this.isParameter(holder.name) && !this.isTool(name ?? "");
  }

  private loggedIn(
    { value: item, problem, isInText }: Item,
    calls: readonly Call[],
    isSample: boolean,
  ): LoggedCall[] {
    const { isLog, isTool, isParameter } = this;
    const { bound } = this.directory;
    if (problem)
      return [{ item, call: findCalls(item, isTool)[0] ?? (bound && bareCall(item)), problem }];
    // A logger's own `name`, or a span's, is not a call without arguments.
    const isNoise = (call: Call): boolean =>
      isLog &&
      !call.args &&
      !call.isMarked &&
      !isTool(call.name?.value ?? "") &&
      call.item === item;
    const real = calls.filter((call) => !isNoise(call));
    if (real.length > 0) return real.map((call) => ({ item: call.item, call }));
    const declared = entriesOf(item).map(({ name }) => isParameter(name));
    const isForeign = declared.length > 0 && !declared.includes(true);
    const isStray =
      (isForeign && (isLog || isInText === true)) ||
      (this.hasStreams && (!isSample || declared.includes(false)));
    if (isStray || (isTraffic(item, isParameter) && !(declared.includes(true) && isSample)))
      return [];
    return [{ item, call: bound && bareCall(item) }];
  }

  /** A transcript has each earlier call again with each request. */
  private isNew(call: Call): boolean {
    if (call.id === undefined) return true;
    const { value } = argumentsOf(call);
    const identity = [
      call.id,
      call.name?.value,
      call.doubt ?? printJson(value),
      stringOf(call.expect),
    ];
    const text = JSON.stringify(identity);
    // A copy of its start, so that no long text is kept alive.
    const key = structuredClone(`${text.length} ${text.slice(0, REMEMBERED_CHARACTERS)}`);
    const isNew = !this.seen.delete(key);
    this.seen.add(key);
    if (this.seen.size > REMEMBERED_CALLS) this.seen.delete(this.seen.values().next().value ?? "");
    return isNew;
  }
}
