import { isWhole } from "../../../model/handler";
import { integerRange } from "../../../model/rust-type";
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
  spends,
} from "../../flow/common-built-ins";
import { tableOf, type BuiltIn, type Dialect, type Invocation } from "../../flow/dialect";
import {
  known,
  list,
  NOTHING,
  opened,
  scalarOf,
  struct,
  unknown,
  UNKNOWN,
  variant,
  type Held,
} from "../../flow/held";
import { asList, firstItems } from "../../flow/loops";
import { blurred, holding, marksIn } from "../../flow/marks";
import { lengthOf } from "../../flow/members";
import { allOf, equals, extreme, operate } from "../../flow/operators";
import { isOfKind, JSON_METHODS } from "./json-values";
import { OPTION_METHODS } from "./options";
import { typedArgument } from "./typed-arguments";

const length: BuiltIn = ({ receiver = NOTHING }) => {
  const inner = opened(receiver);
  if (inner.kind === "list") return lengthOf(inner);
  const isText = inner.kind === "known" && typeof inner.value === "string";
  return isText
    ? known(new TextEncoder().encode(inner.value).length, inner.marks)
    : unknown(inner.marks);
};

/** A range is a list of numbers that are not known, which keeps its ends. */
const range: BuiltIn = ({ args: [from = NOTHING, to = NOTHING], name }) => {
  const marks = marksIn([from, to]);
  const ends = { from, to, operator: name === "#.." ? "<" : "<=" };
  return { ...list([blurred(from, to)], true, marks), ends };
};

const within: BuiltIn = (call) => {
  const [inner, value = NOTHING] = [opened(call.receiver ?? NOTHING), call.args[0]];
  if (inner.kind !== "list" || !inner.ends) return contains(call);
  const { from, to, operator } = inner.ends;
  const isEndless = opened(to).kind === "known" && scalarOf(to) === undefined;
  return allOf([
    operate(">=", value, from, call.run),
    isEndless ? known(true) : operate(operator, value, to, call.run),
  ]);
};

/** Whether an integer type has room for a number. Undefined if that is not known. */
function hasRoom(type: string, value: unknown): boolean | undefined {
  const [least, most] = integerRange(type)?.map(Number) ?? [];
  return least === undefined || most === undefined || typeof value !== "number"
    ? undefined
    : least <= value && value <= most;
}

const cast: BuiltIn = ({ args: [value = NOTHING, type], run, at }) =>
  run.withEach(value, at, (option) => {
    const [name, number] = [String(scalarOf(type)), scalarOf(option)];
    const fits = hasRoom(name, number);
    if (fits === undefined) return option;
    return fits ? known(Math.trunc(Number(number)), opened(option).marks) : blurred(option);
  });

const tryFrom: BuiltIn = ({ args: [value = NOTHING], origin, run, at }) =>
  run.withEach(value, at, (option) => {
    const [inner, type = ""] = [opened(option), origin?.path.at(-2)];
    if (inner.kind === "unknown" && inner.read) inner.read.narrowing = type;
    const fits = hasRoom(type, scalarOf(option));
    if (fits === undefined) return inner.kind === "unknown" ? option : blurred(option);
    return fits ? variant("Ok", [option]) : variant("Err", [], blurred(option).marks);
  });

/** The type is whatever takes the result. */
const deserialise: BuiltIn = ({ args: [value = NOTHING], name, run, at, home }) => {
  const inner = opened(
    opened(value).kind === "variant" ? (asList(value).items[0] ?? value) : value,
  );
  const argument = inner.kind === "struct" ? inner.rest : inner;
  const isOfAll = marksIn([value]).some(isWhole);
  // One argument that holds JSON text is a text all the same.
  if (!isOfAll && /from_(str|slice)$/.test(name)) return blurred(value);
  if (isOfAll) run.notes.unreadParses++;
  if (argument !== inner || argument.kind !== "unknown" || !argument.path) return blurred(value);
  return variant("Ok", [{ ...argument, isUnparsed: true, madeAt: { at, home } }]);
};

const copy: BuiltIn = ({ receiver = NOTHING, run }) =>
  receiver.kind === "reference" ? run.paths.reference(opened(receiver)) : receiver;

/** A conversion may be the project's own, unless it is of a plain value. */
const converts: BuiltIn = (call) => {
  const value = call.receiver ?? call.args[0] ?? NOTHING;
  return opened(value).kind === "struct" ? blurred(value) : value;
};

const FUNCTIONS = tableOf<BuiltIn>({
  "#.. #..=": range,
  "#cast": cast,
  "#format": keeps,
  "#unknown": () => UNKNOWN,
  "#filled thread::sleep time::sleep": spends,
  "fs::write": (call) => spends({ ...call, args: call.args.slice(1) }),
  // Unlike a log, standard output may be what a user is shown.
  "print! println!": constructs,
  "#/": ({ args: [a = NOTHING, b = NOTHING], run }) => {
    const quotient = operate("/", a, b, run);
    // Whether these are integers is not known.
    return Number.isInteger(scalarOf(quotient) ?? 0) ? quotient : blurred(quotient);
  },
  "cmp::min": leastOrGreatest("<"),
  "cmp::max": leastOrGreatest(">"),
  "serde_json::from_value serde_json::from_str serde_json::from_slice from_value": deserialise,
  "serde_json::to_string serde_json::to_string_pretty serde_json::to_value serde_json::to_vec": (
    call,
  ) => variant("Ok", [holding(...call.args)]),
  "Box::new Box::pin Arc::new Rc::new String::from": identity,
  "Vec::new": ({ run }) => run.paths.reference(list([])),
  "Vec::with_capacity": (call) => {
    spends(call);
    return call.run.paths.reference(list([]));
  },
  "String::new": () => known(""),
  "Map::new HashMap::new BTreeMap::new": ({ run }) => run.paths.reference(struct([])),
  "write! writeln!": ({ args: [target, ...values], run }) => {
    if (target?.kind !== "reference") return undefined;
    run.paths.write(target.cell, holding(target, ...values));
    return variant("Ok");
  },
});

const ITERATOR_METHODS = tableOf<BuiltIn>({
  "map for_each": mapItems,
  flat_map: flatMapItems,
  filter_map: (call) => ({ ...asList(mapItems(call) ?? NOTHING), isOpen: true }),
  filter: filterItems,
  find: findItem,
  any: quantifier("any"),
  all: quantifier("all"),
  enumerate: ({ receiver = NOTHING }) => {
    const source = asList(receiver);
    return list(
      source.items.map((item) => list([UNKNOWN, item])),
      source.isOpen,
      source.marks,
    );
  },
  rev: ({ receiver = NOTHING }) => {
    const source = asList(receiver);
    return { ...source, items: source.items.toReversed() };
  },
  "count len": length,
});

export const METHODS = tableOf<BuiltIn>({
  "clone cloned copied to_owned to_vec": copy,
  "as_ref as_mut as_deref as_slice borrow collect": identity,
  into: converts,
  to_string: (call) =>
    typeof scalarOf(call.receiver) === "number" ? pure("same", String)(call) : converts(call),
  "iter into_iter iter_mut": ({ receiver = NOTHING }) => asList(receiver),
  chars: pure("same", (text: string) => Array.from(text)),
  len: length,
  is_empty: (call) => equals(length(call) ?? UNKNOWN, known(0), false, call.run),
  contains: within,
  min: leastOrGreatest("<"),
  max: leastOrGreatest(">"),
  clamp: ({ receiver = NOTHING, args: [least = NOTHING, most = NOTHING], nameAt, run }) =>
    extreme("<", extreme(">", receiver, least, nameAt, run), most, nameAt, run),
  take: ({ receiver = NOTHING, args: [count], at, run }) =>
    count ? firstItems(receiver, count, at, run) : receiver,
  truncate: ({ receiver = NOTHING, args: [count = NOTHING], at, run, update }) => {
    update(firstItems(receiver, count, at, run));
    return NOTHING;
  },
  push: pushItems,
  push_str: ({ receiver, args, update, run }) => {
    run.effects++;
    update(holding(receiver, ...args));
    return NOTHING;
  },
  join: keeps,
  repeat: spends,
  then: (call) =>
    call.run.branch(
      call.receiver ?? NOTHING,
      call.at,
      () => variant("Some", [apply(call.args[0], [], call)]),
      () => variant("None"),
    ),
  abs: pure("blurred", Math.abs),
  "round floor ceil": (call) =>
    pure("same", (number: number) => Math[call.name as "round"](number))(call),
  trim: pure("blurred", (text: string) => text.trim()),
  "to_lowercase to_ascii_lowercase": pure("blurred", (text: string) => text.toLowerCase()),
  "to_uppercase to_ascii_uppercase": pure("blurred", (text: string) => text.toUpperCase()),
  starts_with: pure("blurred", (text: string, start: string) => text.startsWith(start)),
  ends_with: pure("blurred", (text: string, end: string) => text.endsWith(end)),
  eq_ignore_ascii_case: pure(
    "blurred",
    (a: string, b: string) => a.toLowerCase() === b.toLowerCase(),
  ),
  "parse try_into replace split lines trim_start_matches trim_end_matches rev strip_prefix saturating_sub saturating_add saturating_mul checked_add checked_sub checked_mul skip first last next sum flatten zip chain fold display to_string_lossy as_bytes as_secs":
    computes,
});

function method(call: Invocation, receiver: Held): Held | undefined {
  const { name, run, at, args } = call;
  const inner = opened(receiver);
  // The `validate` of the validator and garde crates checks the attributes that the schema is derived from.
  if (name === "validate" && inner.kind === "struct" && inner.parsed) {
    run.notes.validated.push({ path: inner.parsed.path, at });
    return variant("Ok");
  }
  if (
    inner.kind === "unknown" &&
    inner.type &&
    args.length === 0 &&
    /^(lock|read|write|borrow_mut)$/.test(name)
  )
    return receiver;
  if (call.isOnState && inner.kind === "unknown" && /^(insert|push|push_back)$/.test(name))
    return spends(call);
  const table = inner.kind === "list" ? ITERATOR_METHODS : OPTION_METHODS;
  return table.get(name)?.(call) ?? JSON_METHODS.get(name)?.(call) ?? METHODS.get(name)?.(call);
}

function builtIn(call: Invocation): Held | undefined {
  const { receiver, origin } = call;
  if (receiver) return method(call, receiver);
  const [owner = "", name = ""] = ["", ...(origin?.path ?? [])].slice(-2);
  const found = FUNCTIONS.get(owner === "" ? name : `${owner}::${name}`);
  if (found) return found(call);
  if (integerRange(owner) && /^(try_)?from$/.test(name))
    return name === "from" ? identity(call) : tryFrom(call);
  if (name === "deserialize") return deserialise(call);
  return /^[A-Z]/.test(owner) ? constructs(call) : undefined;
}

export const RUST_DIALECT: Dialect = {
  builtIn,
  isLogger: ({ package: from, path }) =>
    /^(log|tracing)$/.test(from) ||
    (from === "" && /^(eprint(ln)?|dbg|trace|debug|info|warn|error)!$/.test(path.join())),
  validatorFrom: ({ package: from }) =>
    /^(jsonschema(_valid)?|boon|valico)$/.test(from) ? "full" : undefined,
  isCompiled: true,
  absent: null,
  parsed: (argument, parser, type, run) =>
    parser.kind === "serde"
      ? typedArgument({ ...argument, isPresent: true }, parser.type, run, type)
      : argument,
  isVariant: (name, value) =>
    /^(Parameters|Json)$/.test(name) ? true : isOfKind(name.toLowerCase(), value),
};
