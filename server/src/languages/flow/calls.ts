import { isWhole } from "../../model/handler";
import { declared } from "./arguments";
import { SELF, type Of } from "./code";
import type { Invocation } from "./dialect";
import { isOfInterest, isShort, looksIntoShort, noteEntry } from "./entering";
import { evaluate, failOn, itemsOf } from "./evaluate";
import { cellOf, denoted } from "./names";
import {
  instance,
  isMissing,
  known,
  list,
  NOTHING,
  opened,
  optionsOf,
  UNKNOWN,
  type Closure,
  type Held,
} from "./held";
import { inOrder } from "./labels";
import { holding, marksIn, NAME, withMarks, SCHEMA } from "./marks";
import { asSchema, fieldOf, isTable, memberOf } from "./members";
import { callOutside, escape, noteValidation } from "./outside";
import { bind } from "./patterns";
import { namesIn } from "./walk";
import type { Frame, Run } from "./run";

export function runCall(node: Of<"call">, frame: Frame): Held {
  const { run, home } = frame;
  const { callee, at } = node;
  if (node === run.handOver) return handOver(node, frame);
  if (callee.kind === "name" && run.program.dialect.isCompiled && isPath(callee.name, frame))
    return callPath(callee, node, frame);
  const target = evaluate(callee.kind === "member" ? callee.object : callee, frame);
  if (isLogger(target, run)) return log(node, target, frame);
  const key = callee.kind === "member" ? evaluate(callee.key, frame) : undefined;
  const { items, isOpen } = itemsOf(node.args, frame);
  const args = isOpen ? node.args.map(() => holding(...items)) : items;
  if (run.paths.isOver) return NOTHING;
  const result = run.withEach(target, at, (option) =>
    key ? callMethod(option, key, args, node, frame) : callFunction(option, args, node, frame),
  );
  if (result.kind === "unknown" && args.includes(run.name)) return withMarks(result, [NAME]);
  return node.type ? declared(result, { at: node.type, home }, run) : result;
}

function isPath(name: string, frame: Frame): boolean {
  return !name.startsWith("#") && !name.endsWith("!") && !cellOf(name, frame);
}

/** A function of another module is only looked for if it is given something of interest, since that means reading a file. */
function callPath({ name, at }: Of<"name">, node: Of<"call">, frame: Frame): Held {
  const { run, home } = frame;
  const { links } = run.program;
  const args = itemsOf(node.args, frame).items;
  if (run.paths.isOver) return NOTHING;
  const isNear = name.startsWith("Self::") || !name.includes("::");
  const isWanted =
    (isNear && run.depth < 3) || isOfInterest(node, args, run) || marksIn(args).includes(SCHEMA);
  // A later run may want less than the first, which then only looked for it as the project's own.
  const own = isWanted || run.given ? links.name(name, { at, home }) : undefined;
  const denotation = own ?? links.foreign(name, { at, home });
  const result = callFunction(denotation ? denoted(denotation, run) : UNKNOWN, args, node, frame);
  return node.type ? declared(result, { at: node.type, home }, run) : result;
}

function isLogger(held: Held, run: Run): boolean {
  const inner = opened(held);
  return inner.kind === "unknown" && !!inner.origin && run.program.dialect.isLogger(inner.origin);
}

/** Work inside a log line still counts. What is only looked at for its sake does not. */
function log({ args }: Of<"call">, logger: Held, frame: Frame): Held {
  const { steps, comparisons } = frame.run.notes;
  const [start, compared] = [steps.length, comparisons.length];
  itemsOf(args, frame);
  steps.push(...steps.splice(start).filter(({ kind }) => kind === "forwards"));
  comparisons.length = compared;
  return logger;
}

/** What a caller adds to the arguments is there for the handler to read. */
function handOver({ args }: Of<"call">, frame: Frame): Held {
  const { notes } = frame.run;
  const own = args.filter((arg) => [...namesIn(arg)].some((name) => cellOf(name, frame)));
  const values = itemsOf(own, frame).items.flatMap(optionsOf).map(opened);
  for (const value of values)
    if (value.kind === "struct" && value.rest?.path)
      for (const key of value.fields.keys()) notes.meant.add(key);
  notes.isReshaped ||= marksIn(values).some(
    ({ path, how }) => path.length === 0 && how === "blurred",
  );
  return UNKNOWN;
}

function callFunction(callee: Held, args: readonly Held[], node: Of<"call">, frame: Frame): Held {
  const inner = opened(callee);
  if (inner.kind === "function") return callOwn(inner, args, node, frame.run);
  const name = node.callee.kind === "name" ? node.callee.name : "";
  if (inner.kind === "unknown" && inner.type && node.isNew)
    return instance(inner.type, escape(name, args, node.at, frame.run).marks);
  return callOutside(name, callee, undefined, args, node, frame);
}

function callMethod(
  receiver: Held,
  key: Held,
  args: readonly Held[],
  node: Of<"call">,
  frame: Frame,
): Held {
  const { run } = frame;
  const { links, dialect, schemaKeys } = run.program;
  const [inner, word] = [opened(receiver), opened(key)];
  if (word.kind !== "known" && isTable(inner))
    return run.withEach(memberOf(inner, key, node.at, run), node.at, (entry) =>
      callFunction(entry, args, node, frame),
    );
  if (word.kind !== "known") return escape("", [receiver, key, ...args], node.at, run, true);
  const name = String(word.value);
  if (dialect.absent === undefined && isMissing(inner))
    return node.callee.kind === "member" && node.callee.isOptional
      ? known(undefined, inner.marks)
      : failOn(inner, node.at, run);
  if (schemaKeys.includes(name) && args.length === 0) return asSchema(receiver);
  const isOwnField = inner.kind === "struct" && dialect.absent === undefined && !inner.tag;
  const field =
    isOwnField && inner.fields.has(name) ? fieldOf(inner, word, node.at, run) : undefined;
  const type = inner.kind === "struct" || inner.kind === "unknown" ? inner.type : undefined;
  const isOnSelf =
    node.callee.kind === "member" &&
    node.callee.object.kind === "name" &&
    node.callee.object.name === SELF;
  const isWanted =
    type &&
    ((isOnSelf && run.depth < 3) || !!run.given || isOfInterest(node, [receiver, ...args], run));
  const member = isWanted ? links.member(name, type, true) : undefined;
  const method = field ?? (member && denoted(member, run));
  if (!method && key === run.name) return escape(name, [receiver, ...args], node.at, run, true);
  if (!method) return callOutside(name, receiver, receiver, args, node, frame);
  const own = opened(method);
  if (own.kind === "function")
    return callOwn(
      own.names
        ? own
        : { ...own, self: inner.kind === "struct" ? receiver : (own.self ?? receiver) },
      args,
      node,
      run,
    );
  return isLogger(own, run) ? NOTHING : callOutside(name, method, undefined, args, node, frame);
}

function callOwn(callee: Closure, args: readonly Held[], node: Of<"call">, run: Run): Held {
  const { code, names, self, home } = callee;
  const values = [self, ...args];
  const isTooDeep = (!names && run.depth >= run.program.depth) || run.stack.includes(code.at);
  const marks = marksIn(values);
  noteValidation(undefined, marks, node.at, run);
  const isWanted =
    !!names || (isShort(code) && looksIntoShort(run)) || isOfInterest(node, values, run);
  const { labels, at } = node;
  if (isWanted && !isTooDeep && !(labels && code.parameters.some(({ isRest }) => isRest))) {
    noteEntry(node, code, marks, run);
    if (marks.some(isWhole)) run.notes.takers.push(code.body.at);
    return invoke(callee, labels ? inOrder(args, labels, code, at, run) : args, run);
  }
  const result = escape(code.name, [self ?? NOTHING, ...args], node.at, run, true);
  return code.resultType ? declared(result, { at: code.resultType, home }, run) : result;
}

/** Runs a function, and gives what it returns. */
export function invoke(callee: Closure, args: readonly Held[], run: Run): Held {
  const { code: head, home, names, self } = callee;
  const { paths, isLoopTest } = run;
  if (paths.isOver) return NOTHING;
  const code = (head.isHead && run.program.links.whole({ at: head.at, home })) || head;
  const returns = paths.open();
  const frame: Frame = { run, home, returns, names: { cells: new Map(), outer: names } };
  if (self) frame.names.cells.set(SELF, paths.cell(self));
  run.idle.delete(callee);
  run.stack.push(code.at);
  run.depth += Number(!names);
  run.isLoopTest = false;
  code.parameters.forEach(({ pattern, type, isRest, at }, index) => {
    const given = isRest ? list(args.slice(index)) : (args[index] ?? NOTHING);
    bind(pattern, type ? declared(given, { at: type, home }, run) : given, at, frame);
  });
  paths.arrive(returns, evaluate(code.body, frame));
  run.stack.pop();
  run.depth -= Number(!names);
  run.isLoopTest = isLoopTest;
  const result = paths.close(returns);
  return code.resultType ? declared(result, { at: code.resultType, home }, run) : result;
}

/** Calls what a built-in was given as a function. */
export function apply(callee: Held | undefined, args: readonly Held[], call: Invocation): Held {
  const { run, at } = call;
  const inner = callee ? opened(callee) : UNKNOWN;
  if (
    inner.kind === "function" &&
    !run.stack.includes(inner.code.at) &&
    (inner.names ?? run.depth < run.program.depth)
  )
    return invoke(inner, args, run);
  const origin = inner.kind === "unknown" ? inner.origin : undefined;
  const name = origin?.path.at(-1) ?? "";
  const { builtIn } = run.program.dialect;
  if (isLogger(inner, run)) return NOTHING;
  const plain = { ...call, name, nameAt: call.argumentAt ?? at, origin, isNew: false };
  // A path such as `Value::as_str` is a method of its first argument.
  const result =
    origin &&
    (builtIn({ ...plain, receiver: args[0], args: args.slice(1), origin: undefined }) ??
      builtIn({ ...plain, receiver: undefined, args }));
  return result ?? escape(name, args, at, run, !origin);
}
