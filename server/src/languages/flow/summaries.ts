import { remember } from "../../model/collections";
import type { Mark, Step } from "../../model/handler";
import type { Expression } from "./code";
import type { Held } from "./held";

/** What a statement did in the first run, which takes every path. */
export interface Summary {
  /** The arguments that it depends on, a bit for each. */
  readonly touched: number;
  readonly value: Held;
  readonly bound: readonly (readonly [name: string, Held])[];
  readonly returned: readonly Held[];
  readonly thrown: readonly Held[];
  readonly work: readonly Step[];
  readonly hasForks: boolean;
  readonly isOver: boolean;
}

const EVERY_ARGUMENT = -1;

/** The summaries of one handler's long statements. */
export class Summaries {
  /** A statement that ran twice has none, since its runs may differ. */
  readonly byStatement = new Map<Expression, Summary | undefined>();
  private readonly bits = new Map<string, number>();

  prune(): void {
    for (const [node, summary] of this.byStatement) if (!summary) this.byStatement.delete(node);
  }

  /** Past 31 arguments, several share a bit. */
  bitOf(key: string | undefined): number {
    if (key === undefined) return EVERY_ARGUMENT;
    return remember(this.bits, key, () => 1 << (this.bits.size % 31));
  }

  bitsOf(marks: readonly Mark[]): number {
    let bits = 0;
    for (const { path } of marks) bits |= this.bitOf(path[0]);
    return bits;
  }
}
