import { apply } from "./calls";
import type { BuiltIn, Invocation } from "./dialect";
import {
  external,
  known,
  list,
  NOTHING,
  opened,
  scalarOf,
  truthOf,
  unknown,
  UNKNOWN,
  type Held,
} from "./held";
import { join } from "./join";
import { asList, mapped } from "./loops";
import { blurred, holding, marksIn, ownMarks, union, weakened } from "./marks";
import { allOf, anyOf, equals, extreme } from "./operators";

/** What the tables of built-ins are made from. */

/** Its result is only known to come from what it was given. Functions among that are run. */
export const computes: BuiltIn = (call) => blurred(call.receiver, ...ranArguments(call));

/** Its result has what it was given in it, as it was. */
export const keeps: BuiltIn = (call) => holding(call.receiver, ...ranArguments(call));

export const identity: BuiltIn = ({ receiver, args }) => receiver ?? args[0] ?? NOTHING;

function ranArguments(call: Invocation): Held[] {
  const { receiver, args, run, at } = call;
  return args.map((arg) => {
    if (opened(arg).kind !== "function") return arg;
    const item = join(asList(receiver ?? NOTHING).items);
    return run.fork(at, [() => apply(arg, [item, item], call), () => NOTHING]);
  });
}

/** A value that is only made, and does no work. It may still be all that happens to an argument. */
export const constructs: BuiltIn = (call) => {
  const { run, at, origin, home } = call;
  const { marks } = holding(...ranArguments(call));
  run.note("holds", marks, at);
  return external(origin, marks, { at, home });
};

/** Work whose amount is given by its arguments, as a wait or an allocation. */
export const spends: BuiltIn = (call) => {
  const { run, args, at, name } = call;
  run.note("drives", marksIn(args), at, name);
  return blurred(...ranArguments(call).filter((each) => !args.includes(each)));
};

type Operands = readonly [never, ...never[]];

/** A function of plain values. With `same`, a value that is out of bounds still is afterwards. */
export function pure(
  how: "same" | "blurred",
  compute: (...operands: Operands) => unknown,
): BuiltIn {
  return (call) => {
    const operands = [call.receiver ?? [], call.args].flat();
    const [first = NOTHING] = operands;
    return call.run.withEach(first, call.at, (option) => {
      const all = [option, ...operands.slice(1)].map(opened);
      if (!all.every((each) => each.kind === "known")) {
        const isArgument = how === "same" && operands.length === 1 && all[0]?.kind === "unknown";
        if (isArgument) return option;
        return (
          (how === "same" ? keeps : computes)({
            ...call,
            receiver: option,
            args: operands.slice(1),
          }) ?? NOTHING
        );
      }
      const marks = how === "same" ? marksIn(all) : blurred(...all).marks;
      try {
        return fromRuntime(
          compute(...(all.map(({ value }) => value) as unknown as Operands)),
          marks,
        );
      } catch {
        return unknown(weakened(marks, "blurred"));
      }
    });
  };
}

function fromRuntime(value: unknown, marks: Held["marks"]): Held {
  if (Array.isArray(value))
    return list(
      value.map((item) => fromRuntime(item, marks)),
      false,
      marks,
    );
  return typeof value === "object" && value !== null
    ? unknown(marks)
    : known(value as undefined, marks);
}

export function leastOrGreatest(operator: "<" | ">"): BuiltIn {
  return ({ receiver, args, run, ...call }) => {
    // A method is shown by its name, since its receiver may be a long chain.
    const at = receiver ? call.nameAt : call.at;
    const [first, ...others] = [receiver ?? [], args].flat();
    return first && others.length > 0
      ? others.reduce((best, other) => extreme(operator, best, other, at, run), first)
      : blurred(first);
  };
}

export function contains({
  receiver = NOTHING,
  args: [wanted = NOTHING, start],
  run,
}: Invocation): Held {
  if (start) return blurred(receiver, wanted, start);
  const [inner, word] = [opened(receiver), scalarOf(wanted)];
  if (inner.kind === "known" && typeof inner.value === "string" && word !== undefined)
    return known(inner.value.includes(String(word)), blurred(inner, wanted).marks);
  if (inner.kind !== "list" || inner.isOpen) return blurred(receiver, wanted);
  const options = opened(wanted);
  const each = options.kind === "either" ? options.options : [wanted];
  return join(
    each.map((option) => anyOf(inner.items.map((item) => equals(item, option, false, run)))),
  );
}

export const mapItems: BuiltIn = (call) =>
  mapped(call.receiver ?? NOTHING, call.at, call.run, (item) =>
    apply(call.args[0], [item, unknown([])], call),
  );

/** An item that is not known to be a list may be one of any length. */
export const flatMapItems: BuiltIn = (call) => {
  const outer = asList(mapItems(call) ?? NOTHING);
  const parts = outer.items.map((item) =>
    opened(item).kind === "known" ? list([item]) : asList(item),
  );
  return list(
    parts.flatMap(({ items }) => items),
    outer.isOpen || parts.some(({ isOpen }) => isOpen),
    weakened(parts.map(({ marks }) => marks).reduce(union, outer.marks), "blurred"),
  );
};

export function quantifier(which: "any" | "all"): BuiltIn {
  return (call) => {
    const { items, isOpen } = asList(mapItems(call) ?? NOTHING);
    return isOpen ? blurred(...items) : (which === "any" ? anyOf : allOf)(items);
  };
}

/** The items for which a function holds. The others are dropped by a decision on them. */
export const filterItems: BuiltIn = (call) => {
  const source = asList(call.receiver ?? NOTHING);
  const tests = asList(mapItems(call) ?? NOTHING).items;
  const truths = source.isOpen ? [] : tests.map((test) => truthOf(test));
  for (const test of new Set(tests)) call.run.decide(test, call.at);
  const items = source.items.filter((_, index) => truths[index] !== false);
  const isExact = !source.isOpen && !truths.includes(undefined);
  const isWhole = isExact && items.length === source.items.length;
  const marks = union(weakened(source.marks, "blurred"), tests.map(ownMarks).reduce(union, []));
  return list(items, !isExact, isWhole ? source.marks : marks);
};

export const findItem: BuiltIn = (call) => {
  const { items, isOpen, marks } = asList(filterItems(call) ?? NOTHING);
  const none = known(undefined, weakened(marks, "blurred"));
  return isOpen ? join([...items, none]) : (items[0] ?? none);
};

/** It leaves a list in an order that is not known. */
export const reorders: BuiltIn = (call) => {
  const inner = opened(call.receiver ?? NOTHING);
  if (inner.kind !== "list") return computes(call);
  call.update({ ...inner, isOpen: true });
  return computes(call);
};

export const pushItems: BuiltIn = ({ receiver = NOTHING, args, update, run }) => {
  const inner = opened(receiver);
  if (inner.kind !== "list") return undefined;
  run.effects++;
  update({ ...inner, items: [...inner.items, ...args] });
  return UNKNOWN;
};
