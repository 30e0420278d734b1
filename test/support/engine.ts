import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { actionsFor } from "../../server/src/features/actions";
import { loadParser } from "../../server/src/languages/python/parser";
import { judgeSamples } from "../../server/src/samples/judge";
import { applyEdits } from "../../server/src/model/edit";
import { toJson } from "../../server/src/model/json";
import { textOf } from "../../server/src/model/span";
import { nameOf } from "../../server/src/model/tool";
import { Workspace } from "../../server/src/workspace/workspace";

await loadParser();

function rethrow(_step, error) {
  throw error;
}

export const ROOT = "/project";
export const at = (name) => join(ROOT, name);

/** A workspace with these files open in an editor, and nothing on disk. */
export function open(files, settings = {}) {
  const workspace = new Workspace(rethrow, settings);
  workspace.roots = [ROOT];
  for (const [name, text] of Object.entries<string>(files)) workspace.open(at(name), text);
  return workspace;
}

export function folderWith(files) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "slotlint test ")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [name, content] of Object.entries<string | Buffer>(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}

export const findingsIn = (name, text, settings = {}) =>
  open({ [name]: text }, settings).findingsIn(at(name));

/** Each finding as its rule and the text that it underlines. */
export const brief = (findings) =>
  findings.map((finding) => `${finding.rule} ${textOf(finding.at)}`);

export const plain = (value) => JSON.parse(JSON.stringify(toJson(value)));

/** The published schemas of the first file's tools, by name. */
export function schemasIn(files) {
  const tools = open(files).toolsIn(at(Object.keys(files)[0]));
  return Object.fromEntries(tools.map((tool) => [nameOf(tool), plain(tool.schema)]));
}

export const envelope = (schema) =>
  `{ "name": "search", "inputSchema": ${typeof schema === "string" ? schema : JSON.stringify(schema)} }`;

export const lintSchema = (schema, settings = {}) =>
  findingsIn("tools.json", envelope(schema), { targets: [], ...settings });

export const objectOf = (properties, rest = {}) => ({ type: "object", properties, ...rest });

/** Opens a file whose text marks the cursor with `|>`. */
export function withCursor(name, marked, others = {}, settings = {}) {
  const offset = marked.indexOf("|>");
  const workspace = open({ ...others, [name]: marked.replace("|>", "") }, settings);
  return [workspace, { file: at(name), offset }] as const;
}

export const actionsOn = (workspace, finding) =>
  actionsFor(finding, workspace.configs.of(finding.at.unit.file).context, workspace);

/** The text after the first fix whose title matches. */
export function afterFix(name, text, title, settings = {}) {
  const workspace = open({ [name]: text }, settings);
  const actions = workspace
    .findingsIn(at(name))
    .flatMap((finding) => actionsOn(workspace, finding));
  const action = actions.find((each) => each.title.includes(title));
  if (action?.kind !== "edit")
    throw new Error(`No "${title}" among: ${actions.map((each) => each.title).join("; ")}`);
  return applyEdits(text, action.edits);
}

/** The errors and warnings of the first file, wherever they land. */
export const problemsIn = (files, settings = {}) =>
  brief(
    open(files, settings)
      .findingsIn(at(Object.keys(files)[0]))
      .filter(({ severity }) => severity === "error" || severity === "warning"),
  );

/** Its hints too, less the one warning that a dispatcher gets for all its tools. */
export const remarksIn = (files, settings = {}) =>
  brief(
    open(files, settings)
      .findingsIn(at(Object.keys(files)[0]))
      .filter(({ rule }) => rule !== "unvalidated-dispatcher"),
  );

/** What becomes of one call of the first file's only tool. */
export function judged(files, args, settings = {}) {
  const workspace = open(files, settings);
  const [bound] = workspace.toolsIn(at(Object.keys(files)[0]));
  const directory = {
    bound,
    find: () => [bound],
    names: () => [],
    contextOf: () => workspace.contextOf(bound),
  };
  const text = JSON.stringify({ name: nameOf(bound), arguments: args });
  return judgeSamples({ file: at("call.args.json"), text }, directory)[0].judgement;
}

export const packageWith = (dependencies) => ({ "package.json": JSON.stringify({ dependencies }) });
