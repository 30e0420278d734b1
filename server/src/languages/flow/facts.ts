import {
  ITEMS,
  pathKey,
  type BoundCheck,
  type Handler,
  type Parse,
  type Read,
  type Switch,
} from "../../model/handler";
import { innermost, wireFields } from "../../model/serde-names";
import { sameSpan, type Span } from "../../model/span";
import { unknownValue, type StringValue, type Value } from "../../model/value";
import { argumentsIn, OTHER, type Held, type HeldArgument } from "./held";

/** Collects what a handler does with its arguments. */
export class Facts {
  readonly reads: Read[] = [];
  readonly checks: BoundCheck[] = [];
  readonly switches: Switch[] = [];
  readonly parses = new Set<Parse>();
  readonly examined = new Map<string, Span>();
  readonly tested = new Set<string>();
  readonly testedForEmpty = new Set<string>();
  readonly handedOn = new Set<string>();
  readonly validated = new Map<string, Span>();
  /** The names that it sets in a copy of its arguments. */
  readonly filledIn = new Set<string>();
  /** By `pathKey`. Those that it has tested for being whole numbers. */
  readonly wholeNumbers = new Set<string>();
  /** It changes its arguments, so what it reads later may not be what was sent. */
  rewrites = false;
  mayParse = false;
  isGuessing = false;
  /** The code at hand is the test of an `if` that refuses the call. */
  isGuarding = false;
  private handsOnRaw = false;
  private handsOnRequest = false;

  get isEmpty(): boolean {
    return this.reads.length + this.parses.size + this.handedOn.size === 0 && !this.handsOnRequest;
  }

  /** The member of an argument. A field of a parsed type goes by the key that serde reads it from. */
  member({ path, type }: HeldArgument, name: StringValue): HeldArgument {
    const fields = type ? wireFields(type) : [];
    const own = fields.find(({ field }) => field.name === name.value);
    // A field that is not on the wire is a flattened type or the inside of a newtype.
    if (
      type &&
      !own &&
      innermost(type).kind !== "unknown" &&
      (fields.length > 0 || /^\d/.test(name.value))
    )
      return { kind: "argument", path, type };
    const inner = [...path, own?.key ?? name.value];
    const read: Read = { name, path: inner, isTyped: type !== undefined, tentative: false };
    this.reads.push(read);
    return {
      kind: "argument",
      path: inner,
      read,
      type: type && (own?.field.type ?? { kind: "unknown", at: name }),
    };
  }

  /** For code that may run for other tools only. */
  tentatively(trace: () => Held): Held {
    const known = this.reads.length;
    const held = trace();
    for (const read of this.reads.slice(known)) read.tentative = true;
    return held;
  }

  /** For code that may not run at all. Its reads and checks can rule out a finding, but never cause one. */
  asGuess<T>(trace: () => T): T {
    const { reads, switches, parses, rewrites, handsOnRequest, isGuessing } = this;
    const [knownReads, knownSwitches, knownParses] = [reads.length, switches.length, parses.size];
    this.isGuessing = true;
    const result = trace();
    for (const read of reads.slice(knownReads))
      Object.assign(read, {
        isGuess: true,
        tentative: true,
        accessor: undefined,
        unwrap: undefined,
        fallback: undefined,
      });
    for (const { path, arms } of switches.splice(knownSwitches))
      switches.push({ path, arms, isShared: true, workingDefault: undefined });
    for (const parse of [...parses].slice(knownParses)) {
      parses.delete(parse);
      this.doubt({ kind: "argument", path: parse.path }, parse.at);
    }
    Object.assign(this, { rewrites, handsOnRequest, isGuessing });
    return result;
  }

  /** What a loop over an argument sees. An iterator already stands for the items. */
  eachOf(held: HeldArgument): HeldArgument {
    return held.path.at(-1) === ITEMS ? held : this.item(held);
  }

  item({ path, type }: HeldArgument): HeldArgument {
    const outer = type && innermost(type);
    const item =
      outer && ("item" in outer ? outer.item : ({ kind: "unknown", at: outer.at } as const));
    return { kind: "argument", path: [...path, ITEMS], type: item };
  }

  bound(
    subject: Held | undefined,
    side: BoundCheck["side"],
    limit: Value,
    at: Span,
    how: BoundCheck["how"] = "tests",
  ): void {
    for (const { path, isScaled } of argumentsIn(subject ?? OTHER))
      this.checks.push(
        isScaled
          ? { path, side, limit: unknownValue(at), at, how: "perhaps" }
          : { path, side, limit, at, how, isWhole: this.wholeNumbers.has(pathKey(path)) },
      );
  }

  examine(held: Held, at: Span): void {
    for (const { path } of argumentsIn(held))
      if (!this.examined.has(pathKey(path))) this.examined.set(pathKey(path), at);
  }

  test(held: Held): void {
    for (const { path } of argumentsIn(held)) this.tested.add(pathKey(path));
  }

  testForEmpty(held: Held): void {
    this.test(held);
    for (const { path } of argumentsIn(held)) this.testedForEmpty.add(pathKey(path));
  }

  handOn(held: Held): void {
    this.handsOnRequest ||= held.kind === "request";
    for (const { path, type } of argumentsIn(held)) {
      this.handedOn.add(pathKey(path));
      this.handsOnRaw ||= path.length === 0 && !type;
    }
  }

  /** Code that cannot be read may check anything about it. */
  doubt(held: Held, at: Span): void {
    this.handOn(held);
    this.examine(held, at);
    this.test(held);
    this.bound(held, "either", unknownValue(at), at, "perhaps");
  }

  toHandler(at: Span, isStub: boolean): Handler {
    // Code may be traced twice, and a validation hook may parse as the handler does.
    const all = [...this.parses].filter(
      (parse, index, list) => list.findIndex((each) => isSameParse(each, parse)) === index,
    );
    const wholes = all.filter(({ path }) => path.length === 0);
    // Of several types for the same arguments, each holds only for some calls.
    const isInDoubt = this.rewrites || wholes.length > 1;
    if (isInDoubt || isStub || this.handsOnRequest) this.handedOn.add("");
    const { checks, switches, examined, tested, handedOn, handsOnRaw, validated } = this;
    const reads = this.rewrites ? [] : this.reads;
    for (const read of reads) read.tentative ||= this.filledIn.has(read.name.value);
    const parses = isInDoubt ? [] : all;
    const opaque = handedOn.has("") || reads.length === 0;
    return {
      at,
      reads,
      checks,
      switches,
      parses,
      examined,
      tested,
      testedForEmpty: this.testedForEmpty,
      handedOn,
      handsOnRaw,
      validated,
      opaque,
      mayParse: this.mayParse || (isInDoubt && wholes.length > 0),
    };
  }
}

function isSameParse(a: Parse, b: Parse): boolean {
  const [first, second] = [a, b].map(({ parser }) =>
    parser.kind === "serde" && parser.type.kind === "named" ? parser.type.definition : parser,
  );
  return pathKey(a.path) === pathKey(b.path) && (first === second || sameSpan(a.at, b.at));
}
