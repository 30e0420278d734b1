import { describe, expect, test } from "vitest";
import { hoverAt } from "../../server/src/features/hover";
import { validatorNamesOf } from "../../server/src/features/summaries";
import { applyEdits } from "../../server/src/model/edit";
import { VALIDATOR_SETTINGS } from "../../server/src/model/settings";
import { locate } from "../../server/src/model/span";
import { RULES } from "../../server/src/rules/registry";
import { fixAll } from "../../server/src/workspace/fix-all";
import { actionsOn, at, brief, open } from "../support/engine";
import { exampleFiles } from "../support/languages";
import { snapshotOf } from "../support/snapshots";

const errorsIn = (findings) => findings.filter(({ severity }) => severity === "error");
const same = (a) => (b) =>
  a.rule === b.rule && a.message === b.message && a.severity === b.severity;

function fixedTwice(files, name, settings) {
  const workspace = open(files, settings);
  fixAll(workspace, at(name));
  return { second: fixAll(workspace, at(name)).count, findings: workspace.findingsIn(at(name)) };
}

describe.each(RULES)("$name", (rule) => {
  const cases = rule.examples.flatMap((example, index) => {
    const settings = { targets: example.form === "schema" ? [] : null, ...example.settings };
    const good = exampleFiles(example.form, example.good, example.dependencies);
    return exampleFiles(example.form, example.bad, example.dependencies).flatMap((bad, language) =>
      ["\n", "\r\n"].map((newline) => {
        const files = { ...bad.files, [bad.name]: bad.files[bad.name].replaceAll("\n", newline) };
        const label = `example ${index + 1} in ${bad.name}${newline === "\n" ? "" : " with CRLF"}`;
        return { label, name: bad.name, files, good: good[language].files, settings, newline };
      }),
    );
  });

  test("has an example", () => {
    expect(cases).not.toHaveLength(0);
  });

  test.each(VALIDATOR_SETTINGS)(
    "names the slot validator only where it runs, under %s",
    (validator) => {
      for (const { name, files, settings } of cases.filter(({ newline }) => newline === "\n")) {
        const workspace = open(files, { ...settings, validator });
        for (const finding of workspace.findingsIn(at(name))) {
          if (!finding.tool) continue;
          const runs = validatorNamesOf(finding.tool, workspace.contextOf(finding.tool));
          const hover = hoverAt(workspace, { file: at(name), offset: locate(finding.at).start });
          const texts = [
            finding.message,
            hover?.markdown,
            ...actionsOn(workspace, finding).map(({ title }) => title),
          ];
          if (!runs.includes("slots"))
            expect(texts.join("\n")).not.toMatch(/slot validator(?! would)/i);
          if (runs.join() === "full") expect(finding.category).not.toBe("fail-closed");
        }
      }
    },
  );

  test("reports and fixes as its snapshot shows", async () => {
    const shown = cases
      .filter(({ newline }) => newline === "\n")
      .map(({ label, name, files, settings }) => {
        const workspace = open(files, settings);
        return `# ${label}\n\n${snapshotOf(workspace, at(name), rule.name)}`;
      });
    await expect(shown.join("\n")).toMatchFileSnapshot(`../snapshots/${rule.name}.txt`);
  });

  test.each(cases)("$label", ({ name, files, good, settings, newline }) => {
    const ofRule = (findings) => findings.filter((finding) => finding.rule === rule.name);
    const clean = open(good, settings).findingsIn(at(name));
    expect(brief([...ofRule(clean), ...errorsIn(clean)])).toEqual([]);

    const workspace = open(files, settings);
    const before = workspace.findingsIn(at(name));
    expect(ofRule(before)).not.toHaveLength(0);

    for (const finding of ofRule(before)) {
      for (const action of actionsOn(workspace, finding)) {
        if (action.kind === "sample") continue;
        if (action.kind === "edit" && action.edits.some(({ file }) => file !== at(name))) continue;
        const text = action.kind === "edit" ? applyEdits(files[name], action.edits) : files[name];
        const changed = { ...files, [name]: text };
        const config = action.kind === "configure" ? { ...settings, ...action.change } : settings;
        const after = open(changed, config).findingsIn(at(name));
        const context = `${action.title}\n${text}`;

        expect(after.filter(same(finding)).length, context).toBeLessThan(
          before.filter(same(finding)).length,
        );
        expect(brief(after.filter(({ category }) => category === "syntax")), context).toEqual([]);
        if (action.kind === "configure") continue;
        if (!action.title.startsWith("Ignore")) {
          expect(
            brief(
              errorsIn(after).filter((error) => !before.some((old) => old.rule === error.rule)),
            ),
            context,
          ).toEqual([]);
        }
        expect(text.replaceAll(newline, ""), context).not.toMatch(/[\r\n]/);
        expect(fixedTwice(changed, name, config).second, context).toBe(0);
      }
    }

    const { second, findings } = fixedTwice(files, name, settings);
    expect(second).toBe(0);
    expect(errorsIn(findings).length).toBeLessThanOrEqual(errorsIn(before).length);
  });
});
