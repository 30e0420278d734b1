import type {
  Comparison,
  Handler,
  Mark,
  Parse,
  Read,
  Scalar,
  Step,
  Validation,
} from "../../model/handler";
import { remember } from "../../model/collections";
import type { Span } from "../../model/span";

/** What a run has seen. */
export class Notes {
  readonly steps: Step[] = [];
  /** The top-level keys that have gone anywhere so far. */
  readonly used = new Set<string>();
  /** Those of them that work has been done with, as they came. */
  readonly spent = new Set<string>();
  readonly forks = new Set<Span>();
  /** The calls that made the errors that it throws. */
  readonly errors = new Set<Span>();
  readonly reads: Omit<Read, "place">[] = [];
  readonly comparisons: Omit<Comparison, "place">[] = [];
  readonly parses: Parse[] = [];
  /** The top-level keys that stand in for one another, or that the code puts in itself. */
  readonly meant = new Set<string>();
  /** The top-level keys under which an absent value is replaced, with what by, and those under which it is unwrapped. */
  readonly defaulted = new Map<string, Scalar[]>();
  /** Those for which the code has a value of its own, other than an empty one. */
  readonly replaceable = new Set<string>();
  readonly unwrapped = new Set<string>();
  /** The functions that were given all the arguments, in the order in which they were entered. */
  readonly takers: Span[] = [];
  /** The calls of a validator, of which only those count whose verdict is acted on. */
  readonly validations: Validation[] = [];
  readonly validated: Handler["validated"][number][] = [];
  /** How many parses are of a type that cannot be read. */
  unreadParses = 0;
  /** The arguments are handed over as something else, perhaps under other names. */
  isReshaped = false;
  isCut = false;

  noteDefault(marks: readonly Mark[], value: Scalar): void {
    for (const { path } of marks) remember(this.defaulted, path[0] ?? "", () => []).push(value);
  }
}
