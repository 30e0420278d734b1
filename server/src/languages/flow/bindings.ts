import { stringOf, unknownValue } from "../../model/value";
import type { Expression, Pattern } from "./code";
import { argumentsIn, carriesArguments, OTHER, present, type Held, type Locals } from "./held";
import { alternatives, fallBack } from "./operators";
import type { Tracer } from "./tracer";

/** Gives each name of a pattern its part of a value. */
export function bind(pattern: Pattern, held: Held, locals: Locals, tracer: Tracer): void {
  const { facts } = tracer;
  for (const use of pattern.uses ?? []) {
    const used = facts.tentatively(() => tracer.evaluate(use, locals));
    if (carriesArguments(used)) alternatives([held, used], facts);
  }
  switch (pattern.kind) {
    case "bind":
      if (pattern.fallback && held.kind === "argument")
        fallBack(held, pattern.fallback.at, pattern.fallback.value(), facts);
      locals.declare(pattern.name, held);
      return;
    case "wrapped":
      if (pattern.inner)
        bind(pattern.inner, pattern.name === "Err" ? OTHER : present(held), locals, tracer);
      return;
    case "either":
      for (const option of pattern.options) bind(option, held, locals, tracer);
      return;
    case "fields":
      if (held.kind === "argument" && pattern.fields.every(([name]) => /^\d/.test(name.value)))
        facts.testForEmpty(held);
      for (const [name, inner] of pattern.fields)
        bind(inner, tracer.named(held, name), locals, tracer);
      if (pattern.rest) bind(pattern.rest, held, locals, tracer);
      return;
    case "range":
      facts.bound(held, "either", unknownValue(pattern.at), pattern.at);
      return;
    case "constant":
      facts.test(tracer.evaluate(pattern.constant, locals));
      facts.examine(held, pattern.constant.at);
  }
}

export function assign(target: Expression, source: Held, locals: Locals, tracer: Tracer): void {
  const { facts } = tracer;
  let base = target;
  for (; base.kind === "member"; base = base.object)
    facts.handOn(tracer.evaluate(base.key, locals));
  if (base.kind !== "name") tracer.evaluate(base, locals);
  const before = base.kind === "name" ? locals.get(base.name) : undefined;
  if (base !== target && before?.kind === "argument" && before.path.length === 0 && !before.type)
    facts.rewrites = true;
  if (!carriesArguments(source)) {
    const isCopy = argumentsIn(before ?? OTHER).some(({ path }) => path.length === 0);
    const key = isCopy && target.kind === "member" ? stringOf(target.key.value()) : undefined;
    if (key !== undefined) facts.filledIn.add(key);
    return;
  }
  // `if (!repo) repo = args.repository`
  if (target === base && before?.kind === "argument" && tracer.branches > 0)
    alternatives([before, source], facts);
  if (base.kind !== "name" || !before) facts.handOn(source);
  else if (target === base) locals.assign(base.name, source);
  else if (before.kind !== "argument") locals.assign(base.name, stored(before, target, source));
}

function stored(holder: Held, target: Expression, source: Held): Held {
  const parts = new Map(holder.kind === "bundle" ? holder.parts : []);
  const key = target.kind === "member" ? stringOf(target.key.value()) : undefined;
  return { kind: "bundle", parts: parts.set(key ?? `…${parts.size}`, source) };
}
