import type * as TS from "typescript";
import { spanOf, type Span } from "../../model/span";
import type { Step, Tool } from "../../model/tool";
import { runChain } from "../../runtime/chain";
import { stepOf } from "../steps";
import { escapeName } from "../text";
import { ts } from "./compiler";
import { evaluate } from "./evaluate";
import { chainHandler } from "./handlers/handlers";
import type { ParsedFile } from "./parse";
import { spanAt, type Scope } from "./scope";
import {
  argumentsOfCall,
  calleeOf,
  isCall,
  nodeAt,
  plainNameOf,
  receiverOf,
  type Call,
} from "./syntax";

/** The builder calls that follow `tool(..)`, also through a constant. None for some other builder. */
export function followChain(start: Call, file: ParsedFile): Call[] {
  const isStart =
    calleeOf(start)?.text === "tool" &&
    argumentsOfCall(start).length === 2 &&
    /^(slotlint|)$/.test(receiverOf(start)?.getText(file.tree) ?? "");
  const calls: Call[] = [];
  for (let receiver: TS.Node | undefined = isStart ? start : undefined; receiver;) {
    const call: TS.Node = receiver.parent.parent;
    if (
      !ts.isPropertyAccessExpression(receiver.parent) ||
      !isCall(call) ||
      call.expression !== receiver.parent
    ) {
      receiver = nextUse(receiver, file);
      continue;
    }
    const name = receiver.parent.name.text;
    if (!/^(param|schema|build)$/.test(name)) return [];
    calls.push(call);
    receiver = name === "build" ? undefined : call;
  }
  return calls;
}

function nextUse({ parent }: TS.Node, file: ParsedFile): TS.Node | undefined {
  const name =
    ts.isVariableDeclaration(parent) && parent.parent.flags & ts.NodeFlags.Const
      ? plainNameOf(parent)
      : undefined;
  if (name === undefined) return undefined;
  const use = new RegExp(`(?<![\\w$.])${escapeName(name)}\\s*\\.(?:param|schema|build)\\b`, "g");
  use.lastIndex = parent.end;
  const index = use.exec(file.text)?.index;
  const node = index === undefined ? undefined : nodeAt(file.tree, index);
  return node && ts.isIdentifier(node) && node.text === name ? node : undefined;
}

export function readChain(
  start: Call,
  calls: readonly Call[],
  declaration: Span,
  scope: Scope,
): Tool | undefined {
  const [name, description] = argumentsOfCall(start).map((arg) => evaluate(arg, scope));
  if (name?.kind !== "string" && name?.kind !== "unknown") return undefined;
  const build = calls.find((call) => calleeOf(call)?.text === "build");
  const steps = calls.filter((call) => call !== build).map((call) => readStep(call, scope));
  const built = runChain(
    {
      start: spanAt(scope, start.expression),
      steps,
      build: build && spanAt(scope, calleeOf(build) ?? build),
    },
    name,
  );
  const [handler] = build ? argumentsOfCall(build) : [];
  return {
    declaration,
    name,
    description,
    ...built,
    handler: handler && chainHandler(evaluate(handler, scope), built.schema, scope),
  };
}

function readStep(call: Call, scope: Scope): Step {
  const name = calleeOf(call) ?? call;
  const method = spanAt(scope, name, "typescript");
  // The name's own position lies just past the dot.
  const whole = spanOf(scope.unit, name.pos - 1 - scope.unit.start, call.end - scope.unit.start);
  return stepOf(
    { method, whole },
    argumentsOfCall(call).map((arg) => evaluate(arg, scope)),
  );
}
