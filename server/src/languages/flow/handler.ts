import { firstOf } from "../../model/collections";
import {
  identityOf,
  isWork,
  pathKey,
  type Given,
  type Handler,
  type Parse,
  type Read,
  type Step,
  type Trace,
  type Validation,
} from "../../model/handler";
import { contains, encloses, locate, type Span } from "../../model/span";
import { entryOf, get } from "../../model/value";
import { shallowOf } from "./entering";
import { enter, type Ending, type Entrance } from "./entrance";
import { union, VERDICT } from "./marks";
import type { Notes } from "./notes";
import type { Program } from "./run";

/** The code that a tool's calls go through. */
export interface Route {
  readonly main: Entrance;
  /** What may run before or after it: its callers, and the other methods of its tool. */
  readonly beside: readonly Entrance[];
  readonly dispatcher?: Span | undefined;
  /** Where the dispatcher picks this tool. What it does around that is for every tool. */
  readonly choice?: Span | undefined;
  readonly isSeenFromStart?: boolean;
  /** Code that is not on this route parses the arguments first. */
  readonly isParsedBefore?: boolean | undefined;
  /** Other code may get the same arguments, so a parameter that is not used here may be used there. */
  readonly isPartial?: boolean;
}

/** Runs a call in which every argument is unknown, and keeps what is needed to run others. */
export function handlerOf(
  route: Route,
  program: Program,
  survey = enter(route.main, program),
): Handler {
  const { main, beside, dispatcher, choice, isSeenFromStart, isPartial } = route;
  const { code } = main.callee;
  const own = survey.notes;
  const shallow = shallowOf(program);
  const others = beside.map((each) => each.notes ?? enter(each, shallow).notes);
  const all = [...others, own];
  program.links.seal();

  // A dispatcher's arm hands the arguments to the function that is this tool's own.
  const homes = [
    code.at,
    ...code.parameters.map(({ at }) => at),
    code.body.at,
    ...(dispatcher ? own.takers.slice(0, 1) : []),
  ];
  function placeOf(at: Span): Read["place"] {
    if (choice && encloses(code.body.at, at) && !encloses(choice, at)) return "beside";
    const isOwn = homes.some((home) => encloses(home, at) || contains(locate(home), locate(at)));
    return isOwn ? "handler" : "helper";
  }
  const reads = [
    ...own.reads.map((read) => ({ ...read, place: placeOf(read.name) })),
    ...others
      .flatMap((notes) => notes.reads)
      .map((read) => ({ ...read, place: "beside" as const })),
  ].map((read) => ({
    ...read,
    isMeant: all.some(({ meant }) => meant.has(read.path[0] ?? "")),
    hasStandIn: own.replaceable.has(read.path[0] ?? ""),
  }));
  const uses = [
    // To test all the arguments alike, or to show them all in an error, is to use none of them.
    ...own.steps.map((step) =>
      isCheck(step) || own.errors.has(step.at) ? withoutWhole(step) : step,
    ),
    // Code beside a handler hands them all around, to hooks and records of the call, and seldom to use them.
    ...others.flatMap(({ steps }) => steps.map(withoutWhole)),
  ].filter(({ kind }) => kind !== "tests");
  const properties = get(program.schema, "properties");
  const mayBeRenamed =
    others.some(({ isReshaped }) => isReshaped) &&
    own.reads.some(({ path: [key = ""] }) => !entryOf(properties, key));
  const parses = new Map(own.parses.map((parse) => [pathKey(parse.path), parse]));
  return {
    at: code.parameters[Number(main.args[0])]?.at ?? code.at,
    dispatcher,
    isSeenFromStart,
    reads,
    comparisons: own.comparisons.map((each) => ({ ...each, place: placeOf(each.at) })),
    parses: [...parses.values()].filter((parse) =>
      own.parses.every((other) => isCompatible(parse, other)),
    ),
    used:
      all.some(({ isCut }) => isCut) || mayBeRenamed || isPartial
        ? undefined
        : uses.map(({ marks }) => marks).reduce(union, []),
    doesWork: own.steps.some(isWork),
    defaulted: own.defaulted,
    unwrapped: own.unwrapped,
    validated: all.flatMap(({ validated }) => validated),
    validation: validationIn(all),
    mayParse:
      route.isParsedBefore === true ||
      own.unreadParses > 0 ||
      own.parses.some(
        (parse) =>
          parse.path.length === 0 && own.parses.some((other) => !isCompatible(parse, other)),
      ),
    run: runnerOf(
      route,
      program,
      beside.map((entrance, index) => ({
        entrance,
        steps: others[index]?.steps.filter(isCheck) ?? [],
      })),
    ),
  };
}

/** Two parses of one argument are one, unless they are with different parsers. */
function isCompatible(a: Parse, b: Parse): boolean {
  return pathKey(a.path) !== pathKey(b.path) || identityOf(a.parser) === identityOf(b.parser);
}

function withoutWhole(step: Step): Step {
  return { ...step, marks: step.marks.filter(({ path }) => path.length > 0) };
}

/** A validator counts where its verdict is acted on. One that is not known may act by itself. */
function validationIn(all: readonly Notes[]): Validation | undefined {
  const decisive = firstOf(all, ({ steps, validations }) => {
    const isActedOn = steps.some(
      ({ kind, marks }) => (kind === "doubts" || kind === "tests") && marks.includes(VERDICT),
    );
    return isActedOn ? validations.find(({ validator }) => validator !== "unknown") : undefined;
  });
  const any = all.flatMap(({ validations }) => validations)[0];
  return decisive ?? (any && { ...any, validator: "unknown" });
}

/** Code beside a handler, and its conditions on the arguments. */
interface Neighbour {
  readonly entrance: Entrance;
  readonly steps: readonly Step[];
}

function isCheck({ kind }: Step): boolean {
  return kind === "decides" || kind === "doubts" || kind === "tests" || kind === "clamps";
}

/** Made apart from `handlerOf`, so that it keeps nothing of the first run alive. */
function runnerOf(
  { main }: Route,
  program: Program,
  beside: readonly Neighbour[],
): (given: Given) => Trace {
  const shallow = shallowOf(program);
  return (given) => {
    const [key] = given.path;
    const isNamed = ({ marks }: Step): boolean =>
      marks.some(({ path }) => path.length > 0 && path[0] === (key ?? path[0]));
    // Code that does not look at the argument by name does what it did in the first run.
    const same = beside.flatMap(({ steps }) => (steps.some(isNamed) ? [] : steps));
    const before = beside.flatMap(({ entrance, steps }) =>
      steps.some(isNamed) ? enter(entrance, shallow, given) : [],
    );
    const { notes, fails } = enter(main, program, given);
    const refusal = before.find(isRefusal);
    const checks = (
      refusal ? refusal.notes.steps : [...same, ...before.flatMap((each) => each.notes.steps)]
    )
      .filter((step) => isCheck(step) && step.kind !== "tests")
      // It is not known what comes of a check there, unless that is an error.
      .map((step) => ({ ...step, isConditional: !refusal }));
    return {
      steps: refusal ? checks : [...checks, ...notes.steps],
      forks: notes.forks,
      fails: fails || refusal !== undefined,
      isCut: notes.isCut,
    };
  };
}

function isRefusal({ fails, notes }: Ending): boolean {
  return (
    fails &&
    !notes.isCut &&
    notes.steps.some(
      ({ kind, marks }) => kind === "decides" && marks.some(({ path }) => path.length > 0),
    )
  );
}
