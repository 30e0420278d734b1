import { expect, test } from "vitest";
import { applyEdits } from "../../server/src/model/edit";
import { planConfigChange } from "../../server/src/workspace/configure";
import { at, open } from "../support/engine";

const TEXT = `{
  "allow": [
    "format", // a vendor checks it
    /* for now */ "pattern" // until May
  ],
  "rules": {
    // noisy
    "unchecked-items": "hint" // see the wiki
  },
  "targets": [
    "openai", // the agent
    "gemini" // the server
  ],
  "validator": /* not Ajv */ "slots" // last
}
`;

function changed(text, change) {
  const { edits } = planConfigChange(open({ "slotlint.json": text }), at("a.json"), change);
  return applyEdits(text, edits);
}

test.each([
  [{ allow: ["maximum"] }, '"pattern" // until May', '"pattern", // until May\n    "maximum"'],
  [{ allow: ["format"] }, "", ""],
  [
    { rules: { handler: "off" } },
    '"hint" // see the wiki',
    '"hint", // see the wiki\n    "handler": "off"',
  ],
  [{ rules: { "unchecked-items": "off" } }, '"hint"', '"off"'],
  [
    { targets: ["openai", "gemini", "mcp"] },
    '"gemini" // the server',
    '"gemini", // the server\n    "mcp"',
  ],
  [{ targets: ["gemini"] }, '"openai", ', ""],
  [{ validator: "full" }, '"slots"', '"full"'],
  [{ exclude: ["a"] }, '"slots" // last', '"slots", // last\n  "exclude": ["a"]'],
])("%j edits only its own member", (change, from, to) => {
  expect(changed(TEXT, change)).toBe(TEXT.replace(from, to));
});

test("a list that gives way to null leaves its comments", () => {
  expect(changed(TEXT, { targets: null })).toContain(
    '  // the agent\n  // the server\n  "targets": null,',
  );
});

test.each(["", "// ours"])("a file that holds only %j gets an object", (text) => {
  expect(changed(text, { validator: "full" })).toBe(
    `${text}${text && "\n"}{\n  "validator": "full"\n}\n`,
  );
});
