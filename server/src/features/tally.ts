import { only } from "../model/collections";
import { ITEMS, pathLabel } from "../model/handler";
import { toJson, type Json } from "../model/json";
import { LIMITS } from "../model/limits";
import { code, shortened } from "../model/phrasing";
import { appendToPointer, childAt, pointerSegments } from "../model/pointer";
import { entriesOf, entryOf, get, isSettled, type Value } from "../model/value";
import { outcomeOf, type Judgement, type Sample } from "../samples/judge";
import { leadsToPath } from "../samples/probes";
import type { Violation } from "../schema/conformant";
import { routesTo } from "../schema/routes";
import { likelyName } from "../schema/spelling";

/** One way in which a log's calls go wrong, with the first call that does. */
export interface Tallied {
  readonly tool: string | null;
  readonly parameter: string;
  /** Such as `missing`, `type_mismatch`, `unchecked`, or the keyword that is broken. */
  readonly problem: string;
  readonly outcome: "rejected" | "slipped" | "dropped" | "unchecked";
  /** An unknown key that stands beside the missing one. */
  readonly likelyCause?: string | undefined;
  readonly message: string;
  count: number;
  readonly line: number;
  readonly example: Json;
}

type CallProblem = Pick<Tallied, "parameter" | "problem" | "outcome" | "message" | "likelyCause">;

/** Counts a log's problems by tool, parameter and kind, and keeps nothing else of its calls. */
export class Tally {
  private readonly rows = new Map<string, Tallied>();
  /** Problems of further kinds, past the limit on rows. */
  uncounted = 0;

  add(sample: Sample, tool: string | null, line: () => number, reason: () => string): void {
    const keyed = problemsOf(sample, reason).map(
      (each) =>
        [
          [tool, each.parameter, each.problem, each.outcome, each.likelyCause].join("\0"),
          each,
        ] as const,
    );
    for (const [key, found] of new Map(keyed.reverse())) {
      const row = this.rows.get(key);
      if (row) row.count++;
      else if (this.rows.size >= LIMITS.problemsCounted) this.uncounted++;
      else {
        const text = JSON.stringify(toJson(sample.judgement?.args ?? sample.item));
        const example =
          text.length > LONGEST_EXAMPLE
            ? shortened(text, LONGEST_EXAMPLE)
            : (JSON.parse(text) as Json);
        // Its strings are cut from the log's text, which they would keep alive.
        this.rows.set(
          structuredClone(key),
          structuredClone({ tool, ...found, count: 1, line: line(), example }),
        );
      }
    }
  }

  worstFirst(): Tallied[] {
    return [...this.rows.values()].sort((a, b) => b.count - a.count || a.line - b.line);
  }
}

const LONGEST_EXAMPLE = 2000;

function problemsOf(sample: Sample, reason: () => string): CallProblem[] {
  const { judgement } = sample;
  if (!judgement || outcomeOf(sample) === "unchecked")
    return [{ parameter: "", problem: "unchecked", outcome: "unchecked", message: reason() }];
  const { errors, violations, slipped, rejectedBy, args } = judgement;

  const ofPath = (path: readonly string[], problem: string, message: string): CallProblem => ({
    parameter: pathLabel(path.map((step) => (/^\d+$/.test(step) ? ITEMS : step))),
    problem,
    outcome: rejectedBy ? "rejected" : "slipped",
    message,
    likelyCause: problem === "missing" ? strayKeyBeside(path, judgement) : undefined,
  });
  const ofViolation = ({ pointer, keyword, message }: Violation): CallProblem => {
    const missing = keyword === "required" ? /"(.*)"/.exec(message)?.[1] : undefined;
    return missing === undefined
      ? ofPath(pointerSegments(pointer), keyword, message)
      : ofPath([...pointerSegments(pointer), missing], "missing", message);
  };
  if (!rejectedBy) {
    const strays = undeclaredKeys(args, [], judgement).filter(
      (key) => !slipped.some(({ pointer }) => pointer === appendToPointer("", key)),
    );
    return [
      ...slipped.map(ofViolation),
      ...strays.map((key): CallProblem => ({
        ...ofPath([key], "unexpected", `${code(key)} is not a declared parameter.`),
        outcome: judgement.stripped.some((path) => only(path) === key) ? "dropped" : "slipped",
      })),
    ];
  }
  return violations?.length
    ? violations.map(ofViolation)
    : errors.map(({ path, problem, message }) => ofPath(path, problem.problem, message));
}

function undeclaredKeys(
  object: Value | undefined,
  path: readonly string[],
  { tree }: Judgement,
): string[] {
  const holders =
    path.length === 0
      ? [tree.root]
      : tree.nodes.filter((node) => routesTo(node, tree).some((route) => leadsToPath(route, path)));
  const declared = holders.flatMap(({ value }) => get(value, "properties") ?? []);
  if (
    declared.length === 0 ||
    !declared.every(isSettled) ||
    holders.some(({ value }) => get(value, "additionalProperties")?.kind === "object")
  )
    return [];
  return entriesOf(object).flatMap(({ name }) =>
    declared.some((each) => entryOf(each, name)) ? [] : name,
  );
}

/** The unknown key that was probably meant for a missing one. */
function strayKeyBeside(path: readonly string[], judgement: Judgement): string | undefined {
  const outer = path.slice(0, -1);
  const strays = undeclaredKeys(
    outer.reduce<Value | undefined>(childAt, judgement.args),
    outer,
    judgement,
  );
  return only(strays) ?? likelyName(path.at(-1) ?? "", strays);
}
