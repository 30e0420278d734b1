import type { Problem } from "../model/finding";
import { LIMITS } from "../model/limits";
import type { Span } from "../model/span";
import type { Tool } from "../model/tool";
import { unknownValue, type UnknownValue, type Value } from "../model/value";
import type { Outcome } from "./units";

export const TOO_DEEP = `This is nested more than ${LIMITS.depth} levels deep, so it is not checked.`;
export const TOO_LARGE = `This expands to over ${LIMITS.expansions} values, so it is not checked.`;
export const TOO_REPETITIVE = `This repeats over ${LIMITS.repeats} subschemas, so it is not checked.`;

/** Keeps the evaluation of one tool finite, and remembers what went wrong on the way. */
export class Budget {
  private problem: Problem | undefined;
  private depth = 0;
  private expansions = 0;
  private readonly following: string[] = [];

  nested(at: Span, evaluate: () => Value): Value {
    if (this.problem?.kind === "unreadable") return unknownValue(at);
    if (this.depth >= LIMITS.depth) return this.fail("unreadable", at, TOO_DEEP);
    if (this.following.length > 0 && !this.spend()) {
      return this.fail("unreadable", at, TOO_LARGE);
    }
    this.depth++;
    const value = evaluate();
    this.depth--;
    return value;
  }

  /** Counts one more expansion. Gives whether there was room for it. */
  spend(): boolean {
    return ++this.expansions <= LIMITS.expansions;
  }

  /** Evaluates a definition for the use at `at`. A use that is reached from itself is unknown. */
  follow(at: Span, evaluate: () => Value): Value {
    const use = `${at.unit.file} ${at.unit.start + at.start}`;
    if (this.following.includes(use)) return unknownValue(at);
    this.following.push(use);
    const value = evaluate();
    this.following.pop();
    return value;
  }

  fail(kind: Problem["kind"], at: Span, message: string): UnknownValue {
    if (!this.problem || kind === "unreadable") this.problem = { kind, at, message };
    return unknownValue(at, "syntax");
  }

  /** A problem is only reported where a tool was found. */
  outcome(tools: readonly Tool[], wrapper?: string): Outcome {
    const { problem } = this;
    if (tools.length === 0 || !problem) return { tools, wrapper };
    return { tools: tools.map((tool) => ({ ...tool, hasProblem: true })), problem, wrapper };
  }
}
