import { intrinsic, literal, WILDCARD, type Expression, type Form } from "../../flow/code";
import { Kind } from "../kind";
import { JSON_MACRO } from "../macros";
import { keptText, tokenAt } from "../scope";
import type { Run } from "../tokens";
import type { Lowering } from "./lower";
import { lowerPattern } from "./lower-patterns";

/** The macros of the standard library, of serde_json and of anyhow, as what they expand to. Any other is a call. */
export function lowerMacro(path: string, opener: number, code: Lowering): Form {
  const { tokens, scope } = code;
  const name = path.slice(path.lastIndexOf(":") + 1);
  const at = tokenAt(scope, opener);
  const runs = tokens.args(opener);
  const text = (from: number): Expression =>
    intrinsic(
      "format",
      runs.slice(from).flatMap((run) => valuesIn(run, code)),
      at,
    );
  const failure = (how: "return" | "throw", from: number): Expression => ({
    kind: "exit",
    how,
    result: { kind: "variant", name: "Err", parts: [text(from)], at },
    at,
  });
  if (JSON_MACRO.test(name)) return lowerJson(tokens.inside(opener), code);
  const [first = tokens.inside(opener), second] = runs;
  switch (name) {
    case "vec":
      return code.group(opener);
    case "format":
    case "format_args":
    case "anyhow":
    case "eyre":
      return text(0);
    case "bail":
      return failure("return", 0);
    case "panic":
    case "unreachable":
      return failure("throw", 0);
    case "ensure":
    case "assert":
      return {
        kind: "binary",
        operator: "||",
        left: code.part(first),
        right: failure(name === "ensure" ? "return" : "throw", 1),
      };
    case "todo":
    case "unimplemented":
      return { kind: "opaque", parts: undefined };
    case "matches":
      return second
        ? lowerMatches(
            code.part(first),
            { from: second.from, to: runs.at(-1)?.to ?? second.to },
            code,
          )
        : text(0);
    default: {
      const args = runs.flatMap((run) => valuesIn(run, code));
      // With arms, as in `select!`, it is no call.
      const { from, to } = tokens.inside(opener);
      if (tokens.seek(from, Kind.FatArrow) < to) return { kind: "opaque", parts: args };
      return {
        kind: "call",
        callee: { kind: "name", name: `${path}!`, at: tokenAt(scope, opener - 2) },
        args,
      };
    }
  }
}

/** An argument of a macro that formats: `x`, `name = x`, or a text with the variables that it names. */
function valuesIn(run: Run, code: Lowering): Expression[] {
  const { tokens, scope } = code;
  if (tokens.kind(run.from) === Kind.String && run.to === run.from + 1) {
    const at = tokenAt(scope, run.from);
    const names = keptText(scope, run.from).matchAll(/(?<!\{)(?:\{\{)*\{([a-z_]\w*)[:}]|(\w+)\$/g);
    return [
      code.part(run),
      ...Array.from(names, ([, name, width = ""]): Expression => ({
        kind: "name",
        name: name ?? width,
        at,
      })),
    ];
  }
  let from =
    tokens.kind(run.from + 1) === Kind.Equals && run.from + 1 < run.to ? run.from + 2 : run.from;
  if (/^[%?]$/.test(tokens.text(from))) from++;
  return [code.part({ from, to: run.to })];
}

function lowerMatches(subject: Expression, run: Run, code: Lowering): Form {
  const { tokens } = code;
  let guard = run.from;
  while (guard < run.to && !tokens.is(guard, "if")) guard = tokens.after(guard);
  const arms = [
    {
      pattern: lowerPattern({ from: run.from, to: guard }, code),
      guard: guard < run.to ? code.part({ from: guard + 1, to: run.to }) : undefined,
      body: literal(true, subject.at),
    },
    { pattern: WILDCARD, body: literal(false, subject.at) },
  ];
  return { kind: "match", subject, arms };
}

function lowerJson(run: Run, code: Lowering, depth = 0): Expression {
  const { tokens } = code;
  const { from, to } = run;
  const isGroup = tokens.opens(from) && tokens.after(from) === to && depth < 32;
  if (tokens.is(from, "null")) return code.node(from, { kind: "literal", value: null }, to);
  if (!isGroup || tokens.kind(from) === Kind.OpenParen) return code.part(run);
  const items = tokens.args(from);
  if (tokens.kind(from) === Kind.OpenBracket)
    return code.node(
      from,
      { kind: "list", parts: items.map((item) => lowerJson(item, code, depth + 1)) },
      to,
    );
  const parts = items.map((item) => {
    const colon = tokens.seek(item.from, Kind.Colon, Kind.Colon, item.to);
    return [
      code.part({ from: item.from, to: colon }),
      lowerJson({ from: colon + 1, to: item.to }, code, depth + 1),
    ] as const;
  });
  return code.node(from, { kind: "record", parts }, to);
}
