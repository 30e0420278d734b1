import { isWhole } from "../../../model/handler";
import { parseArgument } from "../../flow/arguments";
import {
  computes,
  constructs,
  contains,
  filterItems,
  flatMapItems,
  identity,
  keeps,
  leastOrGreatest,
  mapItems,
  pure,
  pushItems,
  spends,
} from "../../flow/common-built-ins";
import { tableOf, type BuiltIn, type Dialect, type Invocation } from "../../flow/dialect";
import { failOn } from "../../flow/evaluate";
import {
  isMissing,
  known,
  list,
  NOTHING,
  opened,
  REMOVED,
  scalarOf,
  struct,
  unknown,
  UNKNOWN,
  type Held,
} from "../../flow/held";
import { labelled } from "../../flow/labels";
import { asList, firstItems } from "../../flow/loops";
import { blurred, holding, marksIn, ownMarks } from "../../flow/marks";
import { lengthOf, memberOf, spreadInto, withMember } from "../../flow/members";
import { allOf, anyOf, ifPresent, standIn } from "../../flow/operators";

/** An argument may be a dictionary, and the whole of them is one. */
function isDictionary(held: Held): boolean {
  const inner = opened(held);
  return (
    inner.kind === "struct" ||
    (inner.kind === "unknown" && inner.path !== undefined && !inner.isParsed)
  );
}

/** A function of Python's that is a method elsewhere. */
function onFirst(method: BuiltIn): BuiltIn {
  return (call) => method({ ...call, receiver: call.args[0] ?? NOTHING, args: call.args.slice(1) });
}

function lengthOrNothing(held: Held): Held | undefined {
  const inner = opened(held);
  if (inner.kind === "list") return lengthOf(inner);
  return inner.kind === "struct" && !inner.rest ? blurred(...inner.fields.values()) : undefined;
}

const length: BuiltIn = ({ args: [value = NOTHING], run, at }) =>
  run.withEach(value, at, (option) => {
    const text = scalarOf(option);
    const marks = ownMarks(option);
    return typeof text === "string"
      ? known(Array.from(text).length, marks)
      : (lengthOrNothing(option) ?? unknown(marks));
  });

const truth: BuiltIn = ({ args: [value = NOTHING], run, at }) =>
  run.withEach(value, at, (option) => {
    const inner = opened(option);
    const isObject = inner.kind === "unknown" && inner.isPresent && inner.path?.length !== 0;
    return lengthOrNothing(option) ?? (isObject ? unknown(inner.marks) : option);
  });

function isAbsent(held: Held): boolean | undefined {
  return scalarOf(held) === null ? false : isMissing(held);
}

const item: BuiltIn = ({ args: [object = NOTHING, key = NOTHING], run, at }) => {
  const isFromEnd = Number(scalarOf(key)) < 0;
  const member = isFromEnd ? blurred(object) : memberOf(object, key, at, run);
  const value = opened(member);
  return isDictionary(object) &&
    value.kind === "known" &&
    value.value === undefined &&
    value.marks.length > 0
    ? failOn(value, at, run)
    : member;
};

const get: BuiltIn = ({
  receiver = NOTHING,
  args: [key, fallback],
  name,
  update,
  run,
  at,
  argumentAt = at,
}) => {
  if (!key || !isDictionary(receiver)) return undefined;
  const member = memberOf(receiver, key, at, run);
  const rest = name === "pop" ? withMember(receiver, key, REMOVED) : undefined;
  if (rest) update(rest);
  return fallback
    ? ifPresent(
        member,
        at,
        run,
        (it) => it,
        (missing) => standIn(missing, fallback, argumentAt, run),
        isAbsent,
      )
    : member;
};

const within: BuiltIn = (call) => {
  const [wanted = NOTHING, whole = NOTHING] = call.args;
  const inner = opened(whole);
  const isAllArguments = inner.kind === "unknown" && inner.path?.length === 0;
  if (inner.kind !== "struct" && !isAllArguments)
    return contains({ ...call, receiver: whole, args: [wanted] });
  const member = memberOf(whole, wanted, call.at, call.run);
  const [absent, { marks }] = [isAbsent(member), blurred(unknown(ownMarks(member)), wanted)];
  return absent === undefined ? unknown(marks) : known(!absent, marks);
};

function entries(pick: (key: Held, value: Held) => Held): (dictionary: Held) => Held | undefined {
  return (dictionary) => {
    const inner = opened(dictionary);
    if (inner.kind === "struct" && !inner.rest)
      return list([...inner.fields].map(([key, value]) => pick(known(key), value)));
    const isAll = ownMarks(dictionary).some(isWhole);
    return isDictionary(dictionary)
      ? list(
          [pick(isAll ? UNKNOWN : blurred(dictionary), blurred(dictionary))],
          true,
          blurred(dictionary).marks,
        )
      : undefined;
  };
}

const keysOf = entries((key) => key);

/** A loop over a dictionary is over its keys. */
function iterated(held: Held): Held {
  return (opened(held).kind === "struct" ? keysOf(held) : undefined) ?? held;
}

function overItems(method: BuiltIn): BuiltIn {
  return onFirst((call) => method({ ...call, receiver: iterated(call.receiver ?? NOTHING) }));
}

function quantifier(combine: (tests: readonly Held[]) => Held): BuiltIn {
  return ({ args: [all = NOTHING] }) => {
    const { items, isOpen } = asList(all);
    return isOpen || items.some((each) => opened(each).kind !== "known")
      ? blurred(all)
      : combine(items);
  };
}

function toNumber(convert: (value: number) => number): BuiltIn {
  return pure("same", (value: unknown, base?: unknown) => {
    const number = value === "" || value === null || base !== undefined ? NaN : Number(value);
    if (Number.isNaN(number)) throw new RangeError("This may raise");
    return convert(number);
  });
}

const FUNCTIONS = tableOf<BuiltIn>({
  "#unknown": () => UNKNOWN,
  "#computed isinstance hasattr round sum sorted reversed zip enumerate type": computes,
  "#collected repr json.dumps set frozenset": keeps,
  "#bool bool": truth,
  "#item": item,
  "#in": within,
  "#iter": ({ args: [all = NOTHING] }) => iterated(all),
  "#map": overItems(mapItems),
  "#flatMap": overItems(flatMapItems),
  "#filter": overItems(filterItems),
  "#first": ({ args: [all = NOTHING, count = NOTHING], at, run }) =>
    firstItems(all, count, at, run),
  len: length,
  int: toNumber(Math.trunc),
  float: toNumber(Number),
  "#str str": (call) => (typeof scalarOf(call.args[0]) === "string" ? identity(call) : keeps(call)),
  // To Python, `True` is 1.
  "#number": (call) =>
    typeof scalarOf(call.args[0]) === "boolean" ? toNumber(Number)(call) : identity(call),
  abs: pure("blurred", Math.abs),
  min: leastOrGreatest("<"),
  max: leastOrGreatest(">"),
  any: quantifier(anyOf),
  all: quantifier(allOf),
  range: ({ args }) => list([blurred(...args)], true, marksIn(args)),
  "list tuple": ({ args: [all], run }) =>
    run.paths.reference(all ? asList(iterated(all)) : list([])),
  "typing.cast": ({ args }) => args[1],
  "json.loads": (call) => (marksIn(call.args).some(isWhole) ? identity(call) : computes(call)),
  "time.sleep asyncio.sleep anyio.sleep": spends,
});

const METHODS = tableOf<BuiltIn>({
  "get pop": get,
  keys: ({ receiver = NOTHING }) => keysOf(receiver),
  values: ({ receiver = NOTHING }) => entries((_, value) => value)(receiver),
  items: ({ receiver = NOTHING }) => entries((key, value) => list([key, value]))(receiver),
  copy: ({ receiver = NOTHING, run }) =>
    isDictionary(receiver) ? run.paths.reference(opened(receiver)) : undefined,
  update: ({ receiver = NOTHING, args: [more], update, at, run }) => {
    const inner = opened(receiver);
    if (inner.kind !== "struct" || !more) return undefined;
    update(spreadInto(inner, more, at, run));
    return NOTHING;
  },
  append: pushItems,
  "join format model_dump": keeps,
  strip: pure("blurred", (text: string, characters?: string) =>
    characters === undefined ? text.trim() : {},
  ),
  lower: pure("blurred", (text: string) => text.toLowerCase()),
  upper: pure("blurred", (text: string) => text.toUpperCase()),
  "startswith endswith split replace lstrip rstrip isdigit title encode isoformat": computes,
  model_validate: parse,
});

function parse({
  receiver = NOTHING,
  args: [value = NOTHING],
  run,
  at,
}: Invocation): Held | undefined {
  const model = opened(receiver);
  const site = model.kind === "unknown" ? model.type : undefined;
  const parser = site && run.program.links.parser(site);
  return site && (parser ?? holding(value).marks.some(isWhole))
    ? run.withEach(value, at, (option) => parseArgument(option, parser, site, at, run))
    : undefined;
}

function builtIn(call: Invocation): Held | undefined {
  const { origin, receiver, name, isNew, labels, args, at, run } = call;
  const isGlobal = origin?.package === "builtins" || origin?.package === "";
  const path = origin && [isGlobal ? [] : origin.package, origin.path].flat().join(".");
  if (path === "dict" && args.length === (labels?.length ?? 0))
    return run.paths.reference(labels ? labelled(args, labels, at, run) : struct([]));
  const global = FUNCTIONS.get(path ?? "");
  if (global) return labels ? computes(call) : global({ ...call, receiver: undefined });
  if (isNew) return constructs(call);
  return receiver && (!labels || name === "format" || name === "model_dump")
    ? METHODS.get(name)?.(call)
    : undefined;
}

export const PYTHON_DIALECT: Dialect = {
  builtIn,
  isLogger: ({ package: from, path }) =>
    /^(logging|loguru|structlog)$/.test(from) ||
    path.includes("get_logger()") ||
    (from === "builtins" && path[0] === "print"),
  validatorFrom: ({ package: from }) => (/^(fast)?jsonschema$/.test(from) ? "full" : undefined),
  isCompiled: false,
  absent: undefined,
  parsed: (argument, _parser, _type, run) => run.paths.reference({ ...argument, isParsed: true }),
};
