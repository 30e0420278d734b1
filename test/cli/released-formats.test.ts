import { cpSync } from "node:fs";
import { expect, test } from "vitest";
import { slotlintJson } from "../support/command";
import { folderWith } from "../support/engine";

test("a configuration, sample files, ignore comments and a baseline of version 1 open whole", () => {
  const folder = folderWith({});
  cpSync("test/released/v1", folder, { recursive: true });
  const { findings, summary } = slotlintJson(folder, ["check"]);
  expect(findings.map(({ rule, severity, file }) => `${file} ${rule} ${severity}`)).toEqual([
    "shelve.args.jsonc slot-error information",
  ]);
  expect(summary).toMatchObject({
    tools: 2,
    samples: 5,
    unchecked: 0,
    baseline: { findings: 1, stale: 0 },
  });
});
