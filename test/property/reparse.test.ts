import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import ts from "typescript";
import { expect, test } from "vitest";
import { Tokens } from "../../server/src/languages/rust/tokens";
import { parseFile } from "../../server/src/languages/typescript/parse";
import { edited, edits, runs } from "../support/arbitraries";

function tokensOf(tokens) {
  const rows = Array.from({ length: tokens.count }, (_, token) =>
    ["kind", "start", "end", "partner", "parent"].map((field) => tokens[field](token)).join(),
  );
  return [rows, tokens.comments, tokens.problems];
}

function nodesOf({ tree, broken }) {
  const rows = [tree.text, JSON.stringify(broken)];
  const visitList = (nodes) => {
    rows.push(`list ${nodes.pos} ${nodes.end}`);
    nodes.forEach(visit);
  };
  function visit(node) {
    rows.push(`${node.kind} ${node.pos} ${node.end} in ${node.parent?.pos} ${node.parent?.end}`);
    ts.forEachChild(node, visit, visitList);
  }
  visit(tree);
  return rows.join("\n");
}

const TOOL = `{
    name: "search",
    inputSchema: { type: "object", properties: { order: { enum: ["new", "old"] } }, required: [] },
    run: async (args) => find(args.order, []),
  },`;
const read = (file) => readFileSync(file, "utf8");

test.each([
  [
    "loans.rs",
    read("examples/src/loans.rs"),
    (source, previous?) => new Tokens(source, previous),
    tokensOf,
  ],
  ["reminders.ts", read("examples/src/reminders.ts"), parseFile, nodesOf],
  [
    "list.ts",
    `const tools = [${`\n  ${TOOL}`.repeat(40)}\n];\nserve(tools);\n`,
    parseFile,
    nodesOf,
  ],
  ["calls.ts", `server.add(${TOOL}\n);\n`.repeat(40), parseFile, nodesOf],
])(
  "after any edits, %s parses from its last version as it does afresh",
  async (file, original, parse, dump) => {
    await fc.assert(
      fc.property(edits, (steps) => {
        let [text, last] = [original, parse({ file, text: original })];
        for (const step of steps) {
          const source = { file, text: edited(text, step) };
          last = parse(source, last);
          expect(dump(last)).toEqual(dump(parse(source)));
          if (!step.undo) text = source.text;
        }
      }),
      runs(100),
    );
  },
  0,
);

test("an edit inside one item of an array keeps the nodes of the others", () => {
  const text = 'const tools = [tool("a", {}), tool("b", {})];';
  const itemsOf = ({ tree }) =>
    tree.statements[0].declarationList.declarations[0].initializer.elements;
  const before = parseFile({ file: "a.ts", text });
  const [, second] = itemsOf(before);
  const after = parseFile({ file: "a.ts", text: text.replace('"a"', '"abc"') }, before);
  expect(itemsOf(after)[1]).toBe(second);
  expect(second.getText()).toBe('tool("b", {})');
});
