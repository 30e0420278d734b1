import { LIMITS } from "../../model/limits";
import { encloses, sameSpan, textOf, type Location, type Span } from "../../model/span";
import type { StringValue } from "../../model/value";
import { assign, bind } from "./bindings";
import { traceBlock, traceIf, traceMatch } from "./branches";
import { traceCall } from "./calls";
import type { Expression, FunctionCode } from "./code";
import type { Facts } from "./facts";
import {
  ALL_ARGUMENTS,
  argumentsIn,
  bundleOf,
  carriesArguments,
  constantOf,
  derivedFrom,
  Locals,
  OTHER,
  type Closure,
  type Held,
} from "./held";
import { traceBinary, traceUnary } from "./operators";
import type { Relevance } from "./relevance";

/** Members of a request that hold the arguments, and those that lead further in. */
const HOLDS_ARGUMENTS = /^(arguments|args|input|parameters|tool_?[iI]nput)$/;
const LEADS_TO_ARGUMENTS = /^(params|function)$/;

/** Most of a handler is work that never names an argument. These are not entered unless they do. */
const BRANCHING = new Set<Expression["kind"]>(["block", "if", "match", "loop", "call"]);

/** A function that is being traced. */
interface Frame {
  readonly code: FunctionCode;
  readonly results: Held[];
  /** Those that it has made so far. */
  readonly closures: Closure[];
  readonly hasAll: boolean;
  readonly args: readonly Held[];
  readonly isClosure: boolean;
}

/** An object that was built from single arguments. */
function isBuiltFromParts(held: Held): boolean {
  return held.kind === "bundle" && argumentsIn(held).every(({ path }) => path.length > 0);
}

function hasSeveralCallers(code: FunctionCode): boolean {
  const callers = code.callers();
  return !callers || callers.length > 1;
}

/** Follows the arguments through code, in one pass over every branch, and notes what happens to them. */
export class Tracer {
  private readonly stack: Frame[] = [];
  private steps = 0;
  /** How many branches deep the code is, since a parse in a branch holds only for some calls. */
  branches = 0;
  wasRequest = false;
  /** The code has come to a branch on the tool's name. */
  hasBranched = false;
  /** In a dispatcher's caller, only the code before the dispatch is of interest. */
  stopsAtDispatchers = false;

  constructor(
    readonly facts: Facts,
    readonly relevance: Relevance,
    /** The tool's name in the `match` or `if` that picks this handler. Other arms are not entered. */
    readonly chosen: Location | undefined,
    /** Every place where code branches on the tool's name, since it may do so again further on. */
    readonly mentions: readonly Location[],
  ) {}

  get canGoDeeper(): boolean {
    return this.stack.length <= LIMITS.helpers * 2 && this.steps < LIMITS.handlerSteps;
  }

  get isInHelper(): boolean {
    return this.stack.at(-1)?.hasAll === false;
  }

  /** The function at hand is given one value, or is given some and has other callers. */
  get servesOthers(): boolean {
    const frame = this.stack.at(-1);
    if (this.isInHelper) return true;
    if (!frame || frame.isClosure) return false;
    return frame.args.some(isBuiltFromParts) && hasSeveralCallers(frame.code);
  }

  isRunning({ at }: FunctionCode): boolean {
    return this.stack.some(({ code }) => sameSpan(code.at, at));
  }

  /**
   * Whether a name is written in a helper that is called from several places. Such a helper may
   * read it for other tools. A name that the helper is given belongs to its caller.
   */
  private isInSharedHelper(name: StringValue): boolean {
    const helpers = this.stack.slice(1).map(({ code }) => code);
    const writer = helpers.findLastIndex(({ body }) => encloses(body().at, name.via ?? name));
    return helpers.slice(0, writer + 1).some(hasSeveralCallers);
  }

  call(closure: Closure, args: readonly Held[] = []): Held {
    closure.isAccountedFor = true;
    return this.run(closure.code(), args, closure.locals);
  }

  run(code: FunctionCode, args: readonly Held[], outer?: Locals, self?: Held): Held {
    const locals = new Locals(outer);
    if (self) locals.declare("self", self);
    code.parameters.forEach(({ pattern, isRest, at }, index) => {
      if (isRest) this.facts.doubt(bundleOf(args.slice(index)), at);
      bind(pattern, args[index] ?? OTHER, locals, this);
    });
    const [results, closures]: [Held[], Closure[]] = [[], []];
    const hasAll = [self ?? OTHER, ...args].some(
      (arg) =>
        arg.kind === "request" ||
        arg.kind === "bundle" ||
        (arg.kind === "argument" && arg.path.length === 0),
    );
    this.stack.push({
      code,
      results,
      closures,
      args,
      isClosure: outer !== undefined,
      hasAll: hasAll || this.stack.length === 0 || (outer !== undefined && !this.isInHelper),
    });
    const last = this.evaluate(code.body(), locals);
    // A closure that is stored or returned may be called at any time.
    for (const closure of closures)
      if (!closure.isAccountedFor)
        this.facts.asGuess(() => this.inBranch(() => this.call(closure)));
    this.stack.pop();
    return [last, ...results].find(carriesArguments) ?? OTHER;
  }

  evaluate(expression: Expression, locals: Locals): Held {
    if (++this.steps > LIMITS.handlerSteps) {
      this.facts.handOn(ALL_ARGUMENTS);
      return OTHER;
    }
    const isSkipped = BRANCHING.has(expression.kind) && !locals.matterIn(textOf(expression.at));
    const held = isSkipped ? OTHER : this.evaluateForm(expression, locals);
    return held === OTHER ? { kind: "other", expression } : held;
  }

  inBranch<T>(work: () => T): T {
    this.branches++;
    const result = work();
    this.branches--;
    return result;
  }

  private evaluateForm(expression: Expression, locals: Locals): Held {
    const value = (inner: Expression): Held => this.evaluate(inner, locals);
    switch (expression.kind) {
      case "other":
        return OTHER;
      case "name":
        return locals.get(expression.name) ?? OTHER;
      case "member":
        return this.member(value(expression.object), value(expression.key), expression.at);
      case "call":
        return traceCall(expression, locals, this);
      case "binary":
        return traceBinary(expression, value(expression.left), value(expression.right), this.facts);
      case "unary":
        return traceUnary(expression, value(expression.operand), this.facts);
      case "function": {
        const closure: Closure = { kind: "closure", code: expression.code, locals };
        this.stack.at(-1)?.closures.push(closure);
        return closure;
      }
      case "block":
        return traceBlock(expression.statements(), new Locals(locals), this);
      case "let": {
        const held = value(expression.init);
        if (expression.isTest) this.facts.test(held);
        const { otherwise } = expression;
        if (otherwise) this.facts.tentatively(() => this.inBranch(() => value(otherwise)));
        bind(expression.pattern, held, locals, this);
        return OTHER;
      }
      case "assign":
        assign(expression.target, value(expression.source), locals, this);
        return OTHER;
      case "if":
        return traceIf(expression, new Locals(locals), this);
      case "match":
        return traceMatch(expression, locals, this);
      case "loop": {
        const over = value(expression.over);
        const inner = new Locals(locals);
        if (over.kind === "bundle") this.facts.doubt(over, expression.at);
        else if (over.kind !== "argument" || over.path.length === 0) this.facts.handOn(over);
        bind(
          expression.pattern,
          over.kind === "argument" ? this.facts.eachOf(over) : over,
          inner,
          this,
        );
        this.evaluate(expression.body, inner);
        return OTHER;
      }
      case "return":
        this.stack.at(-1)?.results.push(value(expression.result));
        return OTHER;
      case "group": {
        const parts = expression.parts.map(
          ([key, part], index) => [key ?? `…${index}`, value(part)] as const,
        );
        for (const [, part] of parts) if (part.kind === "closure") this.call(part);
        return parts.some(([, part]) => carriesArguments(part))
          ? { kind: "bundle", parts: new Map(parts) }
          : OTHER;
      }
    }
  }

  member(object: Held, key: Held, at: Span): Held {
    // A table that is indexed by an argument tells its values apart.
    if (carriesArguments(key)) this.facts.examine(key, at);
    if (!carriesArguments(object)) return OTHER;
    const name = constantOf(key, at);
    if (name.kind === "string") return this.named(object, name);
    if (object.kind === "argument" && object.path.length > 0 && name.kind === "number")
      return this.facts.item(object);
    this.facts.handOn(object);
    return OTHER;
  }

  /** A member of an object that the code has built. A spread after a key overrides it. */
  private partOf(parts: ReadonlyMap<string, Held>, name: StringValue): Held {
    const entries = [...parts];
    const index = entries.findIndex(([key]) => key === name.value);
    const spreads = entries.slice(index + 1).filter(([key]) => key.startsWith("…"));
    const own = entries[index]?.[1];
    if (own && spreads.length === 0) return own;
    const read = (): Held =>
      bundleOf([own ?? OTHER, ...spreads.map(([, part]) => this.named(part, name))]);
    if (!own && spreads.length <= 1) return read();
    // Another of its parts may supply the name.
    return bundleOf(argumentsIn(this.facts.tentatively(read)).map(derivedFrom));
  }

  named(object: Held, name: StringValue): Held {
    const key = name.value;
    if (object.kind === "bundle") return this.partOf(object.parts, name);
    if (object.kind === "request") {
      if (HOLDS_ARGUMENTS.test(key)) return ALL_ARGUMENTS;
      return LEADS_TO_ARGUMENTS.test(key) ? object : OTHER;
    }
    if (object.kind !== "argument") return OTHER;
    const isTop = object.path.length === 0 && !object.type;
    // The parameter turns out to hold the whole request, and not only the arguments.
    if (isTop && /^(args|arguments|params)$/.test(key) && !this.relevance.declares(key)) {
      this.wasRequest = true;
      return object;
    }
    if (object.parse && /^(data|success|error)$/.test(key))
      return key === "data" ? derivedFrom(object) : OTHER;
    const isCount = key === "length" || (!object.read && /^(size|byteLength)$/.test(key));
    if (isCount && object.path.length > 0) return derivedFrom(object);
    const member = this.facts.member(object, name);
    if (isTop && member.read && !this.relevance.declares(key))
      member.read.tentative = this.isInSharedHelper(name);
    return member;
  }
}
