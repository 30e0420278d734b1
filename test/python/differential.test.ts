import { describe, expect, test } from "vitest";
import { modelled } from "../support/python";
import { answersOf, FRAMEWORKS } from "./frameworks";
import { casesFor, moduleOf } from "./modules";

// Generated tools run on the real frameworks. Slotlint may not know, and must not disagree.
const COUNT = Number(process.env.CASES ?? 200);
const SEED = Number(process.env.SEED ?? 1);

/** Parameters, and a call that their author would take for valid. */
const TRAPS = [
  ["a: int, **rest", '{"a": 1}'],
  ["a: int, _b: int = 1", '{"a": 1}'],
  ["a: int, model_config: int = 1", '{"a": 1}'],
  ["a: int, args: int", '{"a": 1, "args": 1}'],
  ["a: int = Field(1), b: int = Field(...)", '{"a": 1, "b": 1}'],
  ["a: int = 1, *, b: int = Field(...)", '{"a": 1, "b": 1}'],
  ['a: str = Field(regex="^a$")', '{"a": "a"}'],
  ['a: str = Field(pattern="^(?!b)a$")', '{"a": "a"}'],
  ["a: str = Field(ge=1)", '{"a": "a"}'],
  ["a: int = Field(max_length=1)", '{"a": 1}'],
  ["a: Union[int, str] = Field(ge=1)", '{"a": "a"}'],
  ["a: dict", '{"a": {}}'],
  ["a: Plain", '{"a": {}}'],
  ["b: int", '{"b": 1}'],
];

describe.each(FRAMEWORKS)("$name", (framework) => {
  test("publishes and checks generated tools as Slotlint says", () => {
    const cases = casesFor(framework, SEED, COUNT);
    const answers = answersOf(framework, cases);
    let [asked, decided] = [0, 0];
    cases.forEach(({ source, calls }, index) => {
      const { tool, schema, outcomes } = modelled(source, framework.packages.join("\n"), calls);
      const real = answers[index];
      const label = /@.*\ndef probe.*/.exec(source)[0];
      expect
        .soft(tool.fault?.effect === "refused", `${label} ${real.throws}`)
        .toBe("throws" in real);
      if (real.throws) return;
      expect.soft(schema, label).toEqual(real.schema);
      asked += calls.length;
      outcomes.forEach((outcome, call) => {
        if (outcome) expect.soft(outcome, `${label} ${calls[call]}`).toEqual(real.outcomes[call]);
        if (outcome) decided++;
      });
    });
    console.log(`${framework.name}: ${decided} of ${asked} calls decided`);
    expect(decided / asked).toBeGreaterThan(0.75);
  });

  test("throws on a trap, or fails its valid call, just where Slotlint says so", () => {
    const cases = TRAPS.flatMap(([parameters, call]) =>
      framework.decorators.map((decorator) => ({
        source: moduleOf(
          framework,
          decorator,
          parameters,
          [],
          "Probes.\n\n    Args:\n        a: One.\n    ",
        ),
        calls: [call],
        label: `@${decorator} ${parameters}`,
      })),
    );
    const said = cases.map(({ source, label }) => {
      const { tool } = modelled(source, framework.packages.join("\n"), []);
      const leaks = tool.derivedFrom.model.fields.some(
        ({ role, isRequired }) => role && isRequired,
      );
      const effect = tool.fault?.effect.replace("unpublishable", "refused");
      return `${label}: ${effect ?? (leaks ? "uncallable" : "works")}`;
    });
    const real = answersOf(framework, cases).map(({ throws, outcomes }, index) => {
      const effect = throws ? "refused" : outcomes[0].error && "uncallable";
      return `${cases[index].label}: ${effect ?? "works"}`;
    });
    expect(said).toEqual(real);
  });
});
