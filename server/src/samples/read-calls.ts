import type { Problem } from "../model/finding";
import { encloses, type SourceFile } from "../model/span";
import { nameOf, type Tool } from "../model/tool";
import { entriesOf, entryOf, get, type Value } from "../model/value";
import type { CheckContext } from "../validators/context";
import { bareCall, type Call } from "./calls";
import { findCalls, isTraffic } from "./find-calls";
import { isSampleFile, readItems } from "./items";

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

/** The calls in a sample file, a log or a pasted text. What is plainly no call is left out. */
export function readCalls(source: SourceFile, directory: ToolDirectory): LoggedCall[] {
  const { bound } = directory;
  const isTool = (name: string): boolean => directory.find(name, undefined).length > 0;
  const isParameter = (name: string): boolean => !!entryOf(get(bound?.schema, "properties"), name);

  /** Bare arguments may well have a `name` and an `input`, or hold an object that has. */
  function isData(call: Call, item: Value): boolean {
    if (!bound || call.isMarked) return false;
    const name = call.name?.value;
    const holder = entriesOf(item).find(({ value }) => encloses(value, call.args ?? call.item));
    if (!holder) return name !== nameOf(bound) && (isParameter("name") || !isTool(name ?? ""));
    return isParameter(holder.name) && !isTool(name ?? "");
  }

  const items = Array.from(readItems(source), (item) => {
    const found = item.problem ? [] : findCalls(item.value, isTool);
    return { ...item, calls: found.every((call) => isData(call, item.value)) ? [] : found };
  });
  const isLog =
    !isSampleFile(source.file) &&
    items.some(
      ({ calls, value }) => calls.some(({ args }) => args) || isTraffic(value, isParameter),
    );

  return items.flatMap(({ value: item, problem, isInText, calls }): LoggedCall[] => {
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
    const hasParameter = entriesOf(item).some(({ name }) => isParameter(name));
    const isForeign = entriesOf(item).length > 0 && !hasParameter;
    const isStray = isForeign && (isLog || isInText === true);
    if (isStray || (isTraffic(item, isParameter) && !(hasParameter && isSampleFile(source.file))))
      return [];
    return [{ item, call: bound && bareCall(item) }];
  });
}
