import { encloses, type Span } from "../../model/span";
import { remember } from "../../model/collections";
import type { Expression, FunctionCode, Of } from "./code";
import { shallowOf } from "./entering";
import { enter, type Entrance, type Slot } from "./entrance";
import type { Linked } from "./links";
import type { Program } from "./run";
import { bindingsOn, functionOf, slotOf, type Binding } from "./slots";
import { namesBoundBy, namesIn, partsOf, wayTo } from "./walk";

/** A function that calls a handler, and the name that it calls. */
export interface Caller {
  readonly callee: Linked;
  readonly call: Span;
}

/** What a caller does with the arguments that it hands to a handler, as a function of its own. */
export function entranceOfCaller(
  { callee, call }: Caller,
  handler: Entrance,
  program: Program,
): Entrance | undefined {
  const way = wayTo(call, callee.code.body);
  const handOver = way.findLast((node) => node.kind === "call" && encloses(node.callee.at, call));
  if (handOver?.kind !== "call") return undefined;
  const slots = [handler.args, handler.name?.[0] ?? []];
  const kept = remember(excerpts, handOver, () => new Map());
  const key = remember(kept, slots.join(" "), () => ({}));
  const excerpt = program.links.shared(key, (links) =>
    excerptOf(callee, way, handOver, slots, { ...program, links }),
  );
  if (!excerpt) return undefined;
  const { code, args, name, notes } = excerpt;
  return {
    callee: { ...callee, code },
    args,
    name: name && handler.name && [name, handler.name[1], handler.name[2]],
    handOver,
    notes,
  };
}

/** A key for each way in which a call is taken to hand over. */
const excerpts = new WeakMap<Expression, Map<string, object>>();

interface Excerpt extends Pick<Entrance, "args" | "notes"> {
  readonly code: FunctionCode;
  readonly name: Slot | undefined;
}

function excerptOf(
  callee: Linked,
  way: readonly Expression[],
  handOver: Of<"call">,
  slots: readonly Slot[],
  program: Program,
): Excerpt | undefined {
  const [source, named] = slots.map(([index, ...rest]) => {
    const value = handOver.args[Number(index)];
    const [variable] = namesIn(value);
    if (!value || variable === undefined) return undefined;
    const code = functionOf([variable], [], callee.code);
    const slot = slotOf(value, [], { ...callee, code }, program);
    return slot && { variable, path: [...slot.slice(1), ...rest] };
  });
  if (!source) return undefined;
  const variables = [...new Set([source.variable, named?.variable ?? source.variable])];
  const slotFor = ({ variable, path }: typeof source): Slot => [
    String(variables.indexOf(variable)),
    ...path,
  ];
  const statements = statementsAbout(source, way.slice(0, way.indexOf(handOver) + 1));
  const code = functionOf(variables, statements, callee.code);
  const args = slotFor(source);
  // With no name given, it does whatever it does for any tool.
  const { notes } = enter({ callee: { ...callee, code }, args, handOver }, shallowOf(program));
  const isAlikeForAll =
    notes.reads.length + notes.validations.length + notes.parses.length + notes.meant.size === 0;
  return { code, args, name: named && slotFor(named), notes: isAlikeForAll ? notes : undefined };
}

/** The statements that deal with the arguments, or with what is made from them, from where their variable is bound on the way to a call. */
function statementsAbout(
  { variable, path: [member] }: { variable: string; path: Slot },
  way: readonly Expression[],
): Expression[] {
  const bindingAt = (index: number): Binding | undefined =>
    bindingsOn(way.slice(index, index + 2)).findLast(
      ({ pattern, init }) =>
        namesBoundBy(pattern).includes(variable) && !namesIn(init).has(variable),
    );
  const index = way.findLastIndex((_, each) => bindingAt(each));
  const binding = index < 0 ? undefined : bindingAt(index);
  const scope = way[index]?.kind === "block" ? way[index] : way[index + 1];
  const all = scope?.kind === "block" ? scope.statements : [scope ?? []].flat();
  const statements = all.slice(all.findIndex((statement) => statement === binding) + 1);
  const [made, needed] = [new Set<string>(), new Set<string>()];
  const boundBy = (node: Expression): string[] =>
    node.kind === "let" ? namesBoundBy(node.pattern) : [];
  function isAbout(node: Expression | undefined): boolean {
    if (node?.kind === "name") return node.name === variable || made.has(node.name);
    const isOtherMember =
      node?.kind === "member" &&
      member !== undefined &&
      node.object.kind === "name" &&
      node.object.name === variable &&
      node.key.kind === "literal" &&
      node.key.value !== member;
    return !!node && !isOtherMember && partsOf(node).some(isAbout);
  }
  const kept = new Set<Expression>();
  for (const statement of statements) {
    if (!isAbout(statement)) continue;
    kept.add(statement);
    for (const name of boundBy(statement)) made.add(name);
  }
  // What they take from the rest of the call, such as the schema for its name, is run too.
  for (const statement of statements.toReversed()) {
    const isNeeded = boundBy(statement).some((name) => needed.has(name));
    if (isNeeded && namesIn(statement).has(variable)) kept.add(statement);
    if (kept.has(statement)) namesIn(statement, needed);
  }
  return statements.filter((statement) => kept.has(statement));
}
