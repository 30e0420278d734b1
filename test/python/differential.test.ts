import { describe, expect, test } from "vitest";
import { modelled } from "../support/python";
import { answersOf, FRAMEWORKS } from "./frameworks";
import { casesFor } from "./modules";

// Generated tools run on the real frameworks. Slotlint may not know, and must not disagree.
const COUNT = Number(process.env.CASES ?? 200);
const SEED = Number(process.env.SEED ?? 1);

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
});
