import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { DiagnosticTag, env, extensions, Selection, window, workspace } from "vscode";
import {
  apply,
  brief,
  closeAll,
  diagnostics,
  eventually,
  fixesFor,
  hoverOn,
  lenses,
  rangeOf,
  retype,
  run,
  show,
  uriOf,
} from "./editor";

const has = (document, finding) =>
  eventually(() => assert.ok(brief(document).includes(finding), brief(document).join("\n")));
const lacks = (document, finding) =>
  eventually(() => assert.ok(!brief(document).includes(finding)));

const write = (name, text) => writeFile(uriOf(name).fsPath, text);
const read = (name) => readFile(uriOf(name).fsPath, "utf8");
const declare = (name, n) =>
  `{ "name": "${name}", "inputSchema": { "type": "object", "properties": { "n": ${n} } } }`;

async function catalogue() {
  const document = await show("src/catalogue.rs");
  await has(document, 'ignored-keyword "maximum"');
  return document;
}

describe("the installed extension", () => {
  afterEach(closeAll);

  it("shows diagnostics while editing", async () => {
    const document = await catalogue();
    assert.match(
      extensions.getExtension("slotlint.slotlint").extensionPath,
      /extensions[\\/]slotlint\.slotlint-/,
    );
    assert.deepEqual(diagnostics(document)[0].tags, [DiagnosticTag.Unnecessary]);
    await retype(document, '"usize"', '"u64"');
    await lacks(document, 'unknown-param-type "usize"');
    await retype(document, '"enum"', '"enmu"');
    await has(document, 'misspelt-keyword "enmu"');
  });

  it("links each diagnostic to its explanation", async () => {
    const [{ code }] = diagnostics(await catalogue());
    assert.match((await workspace.openTextDocument(code.target)).getText(), /^# ignored-keyword/);
  });

  it("explains keywords on hover, with a counterexample", async () => {
    assert.match(
      await hoverOn(await catalogue(), '"maximum"'),
      /at most this[^]*Not enforced[^]*"limit": 101/,
    );
  });

  it("validates sample args from a lens, with slot errors as hovers", async () => {
    const source = await catalogue();
    const { command, arguments: args } = (await lenses(source)).find(
      ({ title }) => title === "Validate sample args",
    );
    await run(command, ...args);
    const samples = window.activeTextEditor.document;
    assert.equal(samples.uri.path, uriOf("src/catalogue.args.jsonc").path);
    await has(samples, 'slot-error "paperback"');
    assert.match(
      await hoverOn(samples, '"5"'),
      /field `limit` must be integer, got string[^]*repair line[^]*missing required field `query`/,
    );
    assert.match(await hoverOn(source, '"limit"'), /field `limit` must be integer, got string/);
    assert.equal((await lenses(samples))[0].title, "✓ Passes the slot validator");

    await retype(source, '"print"', '"paperback"');
    await lacks(samples, 'slot-error "paperback"');
  });

  it("starts an unsaved sample file for a tool that has none", async () => {
    const source = await show("tools/branches.jsonc");
    await has(source, 'unknown-type "int"');
    const { start } = rangeOf(source, '"hours"');
    window.activeTextEditor.selection = new Selection(start, start);
    await run("slotlint.validateSampleArgs");
    const samples = window.activeTextEditor.document;
    assert.ok(samples.isUntitled && samples.uri.path.endsWith("tools/book_room.args.jsonc"));
    assert.match(
      samples.getText(),
      /"source": "branches.jsonc[#:][^]*\/\/ "hours"[^]*A typical mistake/,
    );
    await eventually(async () => {
      const titles = (await lenses(samples)).map(({ title }) => title);
      assert.deepEqual(titles, ["✓ Passes the slot validator", "✗ Rejected by the slot validator"]);
    });
  });

  it("writes one starter for a double click", async () => {
    const source = await show("tools/branches.jsonc");
    const { command, arguments: args } = await eventually(
      async () => (await lenses(source))[0] ?? assert.fail(),
    );
    await Promise.all([run(command, ...args), run(command, ...args)]);
    assert.equal(window.activeTextEditor.document.getText().match(/A typical mistake/g).length, 1);
  });

  it("takes a call from the selection or the clipboard", async () => {
    await catalogue();
    const log = await workspace.openTextDocument({
      content: 'called {"name": "similar_books", "input": {"isbn": 7, "count": "3"}}',
    });
    const editor = await window.showTextDocument(log);
    editor.selection = new Selection(log.positionAt("called ".length), log.lineAt(0).range.end);
    await run("slotlint.validateSampleArgs");
    const samples = window.activeTextEditor.document;
    await has(samples, "slot-error 7");

    await env.clipboard.writeText(
      '{"name": "similar_books", "arguments": "{\\"isbn\\": true, \\"count\\": \\"1\\"}"}',
    );
    await run("slotlint.validateClipboard");
    await has(samples, "slot-error true");
  });

  it("keeps the published schema live", async () => {
    const source = await catalogue();
    await run("slotlint.showPublishedSchema", {
      uri: source.uri.toString(),
      name: "similar_books",
      line: 0,
    });
    const published = workspace.textDocuments.find(({ uri }) => uri.scheme === "slotlint-schema");
    assert.equal(JSON.parse(published.getText()).properties.count.type, "string");
    await retype(source, '"usize"', '"u64"');
    await eventually(() =>
      assert.equal(JSON.parse(published.getText()).properties.count.type, "integer"),
    );
  });

  it("refreshes a tool when a file that it borrows from is edited", async () => {
    const loans = await show("src/loans.rs");
    await has(loans, "lossy-accessor as_u64");
    const policy = await show("src/policy.rs");
    await retype(policy, "u64 = 28", '&str = "28"');
    await has(policy, 'malformed-keyword "28"');
  });

  it("follows a configuration above the folder, and edits it as it now is", async () => {
    const own = await read("slotlint.json");
    await write("../slotlint.json", '{ "alow": [] }');
    await workspace.fs.delete(uriOf("slotlint.json"));
    const source = await catalogue();
    await eventually(() => assert.equal(diagnostics({ uri: uriOf("../slotlint.json") }).length, 1));
    for (const comment of ["pulled", "pulled again, and longer"]) {
      await write("../slotlint.json", `{\n  // ${comment}\n  "allow": ["maximum"]\n}\n`);
      await lacks(source, 'ignored-keyword "maximum"');
      await eventually(async () => {
        const picking = Promise.resolve(run("slotlint.selectTargets")).then(() => true);
        // Nothing tells when the list is up, so it is accepted until the command ends.
        while (!(await Promise.race([picking, sleep(500)])))
          await run("workbench.action.acceptSelectedQuickOpenItem");
        assert.equal(
          await read("../slotlint.json"),
          `{\n  // ${comment}\n  "allow": ["maximum"],\n  "targets": null\n}\n`,
        );
      });
    }
    await write("slotlint.json", own);
    await has(source, 'ignored-keyword "maximum"');
  });

  it("edits slotlint.json as it is when a quick fix is chosen", async () => {
    const own = await read("slotlint.json");
    const source = await catalogue();
    const fixes = await fixesFor(source, rangeOf(source, '"maximum"'));
    const config = await show("slotlint.json");
    await retype(config, "{", '{\n  "allow": [\n    "format" // by a proxy\n  ],');
    await config.save();
    await apply(fixes.find(({ title }) => title.startsWith("Allow")));
    assert.match(await read("slotlint.json"), /"format", \/\/ by a proxy\n {4}"maximum"\n/);
    await retype(config, config.getText(), own);
    await config.save();
  });

  it("applies the configuration without a restart", async () => {
    const source = await catalogue();
    await retype(await show("slotlint.json"), '"auto"', '"full"');
    await show("src/catalogue.rs");
    await lacks(source, 'ignored-keyword "maximum"');
  });

  it("adds a sample after a comment, once", async () => {
    const samples = "tools/count.args.jsonc";
    await write(samples, '[\n  { "name": "count", "arguments": {} } // from prod, 2 Jan\n]\n');
    await write("tools/count.jsonc", declare("count", '{ "type": "integer", "maximum": 3 }'));
    const source = await show("tools/count.jsonc");
    await has(source, 'ignored-keyword "maximum"');
    for (let round = 0; round < 2; round++) {
      const fixes = await fixesFor(source, rangeOf(source, "maximum"));
      await apply(fixes.find(({ title }) => title === "Add as sample"));
    }
    assert.match(
      await read(samples),
      /\{\} \}, \/\/ from prod, 2 Jan\n {2}\{\n[^/]*"n": 4 ?\}\n {2}\}\n\]\n$/,
    );
    assert.equal((await read(samples)).match(/"name"/g).length, 2);
  });

  it("shows a finding in a closed file at its use", async () => {
    await write("src/kinds.rs", 'pub const KIND: &str = "usize";');
    await write(
      "src/kind_use.rs",
      'use crate::kinds::KIND;\nfn f() { tool("k", "d").param("n", KIND).build(h) }',
    );
    await has(await show("src/kind_use.rs"), "unknown-param-type KIND");
  });

  it("keeps the published schema with its namesake when lines are inserted", async () => {
    const twin = (owner, type) =>
      `fn ${owner}() { tool("twin", "d").param("n", "${type}").build(h) }\n`;
    await write("src/twins.rs", twin("first", "string") + twin("second", "integer"));
    const source = await show("src/twins.rs");
    const { command, arguments: args } = await eventually(async () => {
      const all = await lenses(source);
      assert.equal(all.length, 4);
      return all[3];
    });
    await run(command, ...args);
    const published = workspace.textDocuments.find(({ uri }) =>
      uri.path.includes("twin in second"),
    );
    await retype(source, "fn first", `${"\n".repeat(80)}fn first`);
    await retype(source, '"integer"', '"number"');
    await eventually(() =>
      assert.equal(JSON.parse(published.getText()).properties.n.type, "number"),
    );
  });

  it("takes a Zod tool from a finding to its fix, and judges a sample by it", async () => {
    const source = await show("src/notices.ts");
    await has(source, "non-json-type z.date");
    const fixes = await fixesFor(source, rangeOf(source, "z.date"));
    await apply(fixes.find(({ title }) => title.includes("an ISO date")));
    await lacks(source, "non-json-type z.date");
    const args = { member: "m-17", due: "2027-01-02T10:00:00Z", copies: 4, urgent: true };
    await write("src/notices.args.json", JSON.stringify({ name: "send_notice", arguments: args }));
    const sample = await show("src/notices.args.json");
    await has(sample, "slot-error 4");
    assert.match(
      await hoverOn(sample, '4,"urgent'),
      /Too big: expected number to be <=3 at copies/,
    );
  });

  it("reads Zod with the release that the project has", async () => {
    await write("tools/package.json", '{ "dependencies": { "zod": "4.3.6", "ai": "6.0.357" } }');
    await write(
      "tools/label.ts",
      'import { z } from "zod"; import { tool } from "ai"; export const t = tool({ inputSchema: z.object({ a: z.record(z.any()) }) });',
    );
    await has(await show("tools/label.ts"), "non-json-type z.record");
    await workspace.fs.delete(uriOf("tools/package.json"));
  });

  it("takes an rmcp tool from a finding to a sample that shows it", async () => {
    const source = await show("src/fines.rs");
    await has(source, "ignored-keyword max = 100");
    assert.match(await hoverOn(source, "max = 100"), /Not enforced[^]*"percent": ?101/);
    await write("src/fines.args.jsonc", "[]\n");
    const fixes = await fixesFor(source, rangeOf(source, "max = 100"));
    await apply(fixes.find(({ title }) => title === "Add as sample"));
    await has(await show("src/fines.args.jsonc"), "slipped-value 101");
  });

  it("takes a Python tool from a finding to its fix, and validates a sample", async () => {
    const source = await show("src/renewals.py");
    await has(source, "ignored-keyword maximum");
    assert.match(await hoverOn(source, "maximum"), /Not enforced[^]*"weeks": ?9/);
    const fixes = await fixesFor(source, rangeOf(source, "maximum"));
    await apply(fixes.find(({ title }) => title.includes("`le`")));
    await lacks(source, "ignored-keyword maximum");
    const call = { name: "renew_loan", arguments: { loan_id: "l-1", weeks: 9 } };
    await write("src/renewals.args.jsonc", JSON.stringify([call]));
    const samples = await show("src/renewals.args.jsonc");
    await has(samples, "slot-error 9");
    assert.match(
      await hoverOn(samples, "weeks"),
      /Error executing tool renew_loan[^]*less than or equal to 8/,
    );
  });

  it("takes the examples to no findings with quick fixes alone", async () => {
    for (const name of [
      "src/catalogue.rs",
      "src/holds.rs",
      "src/loans.rs",
      "src/reminders.ts",
      "tools/branches.jsonc",
      "src/catalogue.args.jsonc",
    ]) {
      const document = await show(name);
      await eventually(() => assert.notEqual(diagnostics(document).length, 0));
      const isExpected = ({ code, severity }) => code.value === "slot-error" && severity > 1;
      await eventually(async () => {
        const next = diagnostics(document).find((diagnostic) => !isExpected(diagnostic));
        const fixes = next ? await fixesFor(document, next.range) : [];
        const fix = fixes.find(
          ({ title, edit }) => edit?.has(document.uri) && title !== "Add as sample",
        );
        if (fix) await apply(fix);
        assert.equal(next?.message, undefined);
      });
    }
  });
});
