import { expect, test } from "vitest";
import { nameOf } from "../../server/src/model/tool";
import { at, open, packageWith } from "../support/engine";

const TOOLS = `import { tool } from "ai";
import { z } from "zod";
export const weatherTool = tool({ description: "Weather", inputSchema: z.object({ city: z.string() }) });
export function makeNote(session) {
  return tool({ description: "Note", inputSchema: z.object({ text: z.string() }) });
}`;
const IMPORT = 'import { makeNote, weatherTool } from "./tools";\n';
const project = (route, tools = TOOLS) =>
  open({ "tools.ts": tools, "route.ts": route, ...packageWith({ ai: "5.0.0", zod: "4.1.0" }) });
const namesIn = (workspace) => workspace.toolsIn(at("tools.ts")).map(nameOf);

test.each([
  'streamText({ tools: { weather: weatherTool, "add-note": makeNote(session) } });',
  'const allTools = { ...(isPro ? { weather: weatherTool } : {}), "add-note": await makeNote(s) };',
  'const weather = weatherTool; const note = makeNote(s); function getTools() { return { weather, "add-note": note }; }',
  'tools.weather = weatherTool;\nconst toolset = { "add-note": makeNote() };',
  'async function load() { const { weatherTool, makeNote } = await import("./tools"); const tools = { weather: weatherTool, "add-note": makeNote() }; }',
])("a tool of the AI SDK takes its key from %s", (route) => {
  expect(namesIn(project(IMPORT + route))).toEqual(["weather", "add-note"]);
});

test.each([
  `${IMPORT}const icons = { sun: weatherTool }; const tools = {};`,
  `${IMPORT}const tools = [{ label: "Weather", impl: weatherTool }];`,
  `${IMPORT}const tools = { weatherTool }; const oldTools = { weather: weatherTool };`,
  'import { weatherTool } from "other"; const tools = { weather: weatherTool };',
])("it keeps the name of its variable beside %s", (route) => {
  expect(namesIn(project(route))).toEqual(["weatherTool", "makeNote"]);
});

test("a function that is given its schema takes no key of its callers", () => {
  const tools = `${TOOLS}
const define = (options) => tool({ description: "Any", inputSchema: options.inputSchema });
const tools = { add: define({ description: "Add", inputSchema: z.object({ a: z.number() }) }) };`;
  expect(namesIn(project("", tools)).filter((name) => name === "add")).toHaveLength(1);
});

test("a sample follows an edit to the key", () => {
  const route = (key) => `${IMPORT}streamText({ tools: { ${key}: weatherTool } });`;
  const workspace = project(route("weather"));
  workspace.open(at("a.args.json"), '{ "name": "weather", "arguments": { "city": 1 } }');
  const rules = () => workspace.findingsIn(at("a.args.json")).map(({ rule }) => rule);
  expect(rules()).toEqual(["slot-error"]);
  workspace.open(at("route.ts"), route("sky"));
  expect(rules()).toEqual(["unknown-tool"]);
  workspace.open(at("route.ts"), "");
  expect(namesIn(workspace)).toEqual(["weatherTool", "makeNote"]);
  workspace.open(at("route.ts"), route("weather"));
  expect(rules()).toEqual(["slot-error"]);
});
