import { isWhole } from "../../../model/handler";
import { mayRunAway } from "../../../schema/time-limit";
import { parseArgument } from "../../flow/arguments";
import { apply } from "../../flow/calls";
import {
  computes,
  constructs,
  contains,
  filterItems,
  findItem,
  flatMapItems,
  identity,
  keeps,
  leastOrGreatest,
  mapItems,
  pure,
  pushItems,
  quantifier,
  reorders,
  spends,
} from "../../flow/common-built-ins";
import { tableOf, type BuiltIn, type Dialect, type Invocation } from "../../flow/dialect";
import {
  isMissing,
  known,
  list,
  NOTHING,
  opened,
  scalarOf,
  struct,
  unknown,
  UNKNOWN,
  type Held,
} from "../../flow/held";
import { asList, firstItems } from "../../flow/loops";
import { blurred, holding, ownMarks } from "../../flow/marks";
import { memberOf, spreadInto } from "../../flow/members";
import { not } from "../../flow/operators";

/** The runtime's own function of this name, on values that are known. */
function native(how: "same" | "blurred"): BuiltIn {
  return (call) => {
    const { origin, receiver, name } = call;
    const path = receiver ? [name] : (origin?.path ?? []);
    const invoke = (...operands: readonly unknown[]): unknown => {
      const start = receiver ? operands[0] : globalThis;
      const fn = path.reduce<unknown>(
        (owner, key) => Reflect.get(Object(owner) as object, key),
        start,
      );
      return Reflect.apply(fn as () => unknown, start, receiver ? operands.slice(1) : operands);
    };
    return pure(how, invoke)(call);
  };
}

function hasKey({ receiver, args, run, at }: Invocation): Held {
  const [object = NOTHING, key = NOTHING] = [receiver ?? [], args].flat();
  const member = memberOf(object, key, at, run);
  const [holder, value] = [opened(object), opened(member)];
  const { marks } = blurred(unknown(ownMarks(member)), key);
  if (value.kind === "known" && value.value === null) return known(true, marks);
  const missing = value.kind === "either" ? undefined : isMissing(member);
  // A field that the code has set to `undefined` is there all the same.
  const isSet = holder.kind === "struct" && holder.fields.has(String(scalarOf(key)));
  return missing === undefined || (missing && isSet) ? unknown(marks) : known(!missing, marks);
}

function entries(pick: (key: Held, value: Held) => Held): BuiltIn {
  return ({ args: [object = NOTHING] }) => {
    const inner = opened(object);
    if (inner.kind === "struct" && !inner.rest)
      return list([...inner.fields].map(([key, value]) => pick(known(key), value)));
    return list([pick(blurred(object), blurred(object))], true, blurred(object).marks);
  };
}

const isArray: BuiltIn = ({ args: [value = NOTHING], run, at }) =>
  run.withEach(value, at, (option) => {
    const inner = opened(option);
    const { marks } = blurred(unknown(inner.marks));
    return inner.kind === "unknown" && !inner.given && inner.path?.length !== 0
      ? unknown(marks)
      : known(inner.kind === "list", marks);
  });

const assign: BuiltIn = ({ args: [target = NOTHING, ...sources], run, at }) => {
  if (target.kind !== "reference") return undefined;
  const all = [target, ...sources].reduce(
    (base: ReturnType<typeof struct>, more) => spreadInto(base, more, at, run),
    struct([]),
  );
  run.paths.write(target.cell, all);
  return target;
};

const newSet: BuiltIn = ({ args: [from], run }) => {
  const { items, isOpen, marks } = from ? asList(from) : list([]);
  const mayRepeat = new Set(items.map(scalarOf)).size < items.length;
  // Repeats are dropped, so the length of a list that was sent is no longer known.
  return run.paths.reference(
    list(items, isOpen || mayRepeat || marks.length > 0, blurred(unknown(marks)).marks),
  );
};

export const FUNCTIONS = tableOf<BuiltIn>({
  "Number String parseInt parseFloat Number.parseInt Number.parseFloat Math.floor Math.ceil Math.round Math.trunc encodeURIComponent encodeURI":
    native("same"),
  "Math.abs Math.sign Math.sqrt Math.pow Math.log Math.log2 Math.log10 isNaN isFinite Number.isNaN Number.isFinite Number.isInteger Number.isSafeInteger":
    native("blurred"),
  "Math.min": leastOrGreatest("<"),
  "Math.max": leastOrGreatest(">"),
  Boolean: ({ args }) => not(not(args[0] ?? NOTHING)),
  "Array.isArray": isArray,
  "JSON.stringify": keeps,
  "Object.freeze Promise.resolve structuredClone Promise.all": identity,
  "JSON.parse": (call) =>
    ownMarks(call.args[0] ?? NOTHING).some(({ path }) => path.length === 0)
      ? identity(call)
      : computes(call),
  "Promise.reject": ({ run, args }) => run.raise(args[0]),
  "Object.keys #keys": (call) =>
    // The names of the arguments are no use of their values.
    ownMarks(call.args[0] ?? NOTHING).some(isWhole)
      ? list([UNKNOWN], true)
      : entries((key) => key)(call),
  "Object.values": entries((_, value) => value),
  "Object.entries": entries((key, value) => list([key, value])),
  "Object.assign": assign,
  "#in Object.hasOwn Object.prototype.hasOwnProperty.call": hasKey,
  "Object.fromEntries Date.now Math.random Date.parse": computes,
  "setTimeout setInterval Array Array.from Buffer.alloc": spends,
  Set: newSet,
  "#regexp": ({ args: [text = NOTHING] }) => ({ ...struct([["text", text]]), tag: "RegExp" }),
});

/** Of a regular expression, and of the text that it is tried on. */
function matches(pattern: Held | undefined, text: Held | undefined, miss: false | null): Held {
  const inner = pattern && opened(pattern);
  const literal =
    inner?.kind === "struct" && inner.tag === "RegExp"
      ? scalarOf(inner.fields.get("text"))
      : undefined;
  const [, source, flags] = /^\/(.*)\/(\w*)$/s.exec(String(literal)) ?? [];
  const [value, { marks }] = [scalarOf(text), blurred(pattern, text)];
  if (source === undefined || typeof value !== "string" || mayRunAway(source, value.length))
    return unknown(marks);
  try {
    return new RegExp(source, flags).test(value)
      ? { kind: "unknown", isPresent: true, marks }
      : known(miss, marks);
  } catch {
    return unknown(marks);
  }
}

const slice: BuiltIn = (call) => {
  const {
    receiver = NOTHING,
    args: [from, to],
    at,
    run,
  } = call;
  return to && scalarOf(from) === 0 ? firstItems(receiver, to, at, run) : native("blurred")(call);
};

/** A function that is called later with the result, or with an error. */
const settles: BuiltIn = (call) => {
  const {
    receiver = NOTHING,
    args: [callback],
    run,
    at,
    name,
  } = call;
  const result = (): Held => apply(callback, [name === "then" ? receiver : UNKNOWN], call);
  return name === "then" ? result() : run.fork(at, [() => receiver, result]);
};

export const METHODS = tableOf<BuiltIn>({
  "toString valueOf toFixed": native("same"),
  "trim trimStart trimEnd toLowerCase toUpperCase startsWith endsWith charAt split substr normalize localeCompare":
    native("blurred"),
  "replace replaceAll padStart padEnd reduce flat at toISOString toLocaleString getTime findIndex":
    computes,
  "slice substring": slice,
  indexOf: (call) => {
    const found = opened(contains(call));
    return found.kind === "known" && found.value === false
      ? known(-1, found.marks)
      : blurred(found);
  },
  "includes has": contains,
  "join concat": keeps,
  "sort reverse": reorders,
  map: mapItems,
  forEach: (call) => {
    mapItems(call);
    return NOTHING;
  },
  flatMap: flatMapItems,
  filter: (call) => (isCallback(call) ? filterItems(call) : undefined),
  find: (call) => (isCallback(call) ? findItem(call) : undefined),
  some: quantifier("any"),
  every: quantifier("all"),
  push: pushItems,
  "unshift add": (call) => pushItems(call) && reorders(call),
  "test exec": ({ receiver, args, name }) =>
    opened(receiver ?? NOTHING).kind === "struct" || name === "test"
      ? matches(receiver, args[0], name === "test" ? false : null)
      : undefined,
  match: ({ receiver, args }) => matches(args[0], receiver, null),
  hasOwnProperty: hasKey,
  repeat: spends,
  "then catch finally": settles,
});

/** Clients have a `find` and a `filter` too, which take a query. */
function isCallback({ args: [first] }: Invocation): boolean {
  const inner = opened(first ?? NOTHING);
  return inner.kind === "function" || (inner.kind === "unknown" && inner.origin !== undefined);
}

function parse({ receiver, args: [value = NOTHING], name, run, at }: Invocation): Held | undefined {
  const schema = opened(receiver ?? NOTHING);
  const site = schema.kind === "unknown" ? (schema.type ?? schema.madeAt) : undefined;
  const parser = site && run.program.links.parser(site);
  const isOfAll = holding(value).marks.some(({ path }) => path.length === 0);
  if (!parser && !isOfAll) return undefined;
  const data = run.withEach(value, at, (option) =>
    parseArgument(option, parser, site ?? { at, home: 0 }, at, run),
  );
  return name.startsWith("safe")
    ? struct([
        ["success", known(true)],
        ["data", data],
      ])
    : data;
}

function builtIn(call: Invocation): Held | undefined {
  const { origin, receiver, name, isNew } = call;
  const isGlobal = origin?.package === "globalThis" || origin?.package === "";
  const global = isGlobal ? FUNCTIONS.get(origin.path.join(".")) : undefined;
  if (global) return global({ ...call, receiver: undefined });
  if (isNew) return name === "Promise" ? undefined : constructs(call);
  if (origin && /^zod(\/|$)/.test(origin.package) && !/arse/.test(name)) return constructs(call);
  if (!receiver) return undefined;
  return /^(safeP|p)arse(Async)?$/.test(name) ? parse(call) : METHODS.get(name)?.(call);
}

const LOGGERS =
  /^(pino|winston|bunyan|loglevel|log4js|debug|consola|tslog|signale|@logtape\/logtape)$/;
const VALIDATORS =
  /^(ajv|@cfworker\/json-schema|jsonschema|@exodus\/schemasafe|(@sinclair\/)?typebox\/(value|compiler?)|@modelcontextprotocol\/\w+\/valida(tion|tors))\b/;

export const TYPESCRIPT_DIALECT: Dialect = {
  builtIn,
  isLogger: ({ package: from, path }) =>
    LOGGERS.test(from) ||
    (from === "globalThis" && /^console\b|^process,std(err|out)/.test(path.join())),
  validatorFrom({ package: from, path }) {
    if (from === "slotlint") return path[0] === "validate" ? "slots" : undefined;
    return VALIDATORS.test(from) ? "full" : undefined;
  },
  isCompiled: false,
  absent: undefined,
  // What Zod does to the values is the validator's to say.
  parsed: (argument, _parser, _type, run) => run.paths.reference({ ...argument, isParsed: true }),
};
