import { encloses, type Span } from "../../model/span";
import type { Expression } from "./code";
import type { Entrance, Slot } from "./entrance";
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
  const sources = [handler.args, handler.name?.[0] ?? []].map(([index, ...rest]) => {
    const value = handOver.args[Number(index)];
    const [variable] = namesIn(value);
    if (!value || variable === undefined) return undefined;
    const code = functionOf([variable], [], callee.code);
    const slot = slotOf(value, [], { ...callee, code }, program);
    return slot && { variable, path: [...slot.slice(1), ...rest] };
  });
  const [args, name] = sources;
  if (!args) return undefined;
  const variables = [...new Set([args.variable, name?.variable ?? args.variable])];
  const slotFor = ({ variable, path }: typeof args): Slot => [
    String(variables.indexOf(variable)),
    ...path,
  ];
  const statements = statementsAbout(args, way.slice(0, way.indexOf(handOver) + 1));
  return {
    callee: { ...callee, code: functionOf(variables, statements, callee.code) },
    args: slotFor(args),
    name: name && handler.name && [slotFor(name), handler.name[1], handler.name[2]],
    handOver,
  };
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
