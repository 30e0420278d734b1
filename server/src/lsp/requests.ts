import { ErrorCodes, ResponseError } from "vscode-languageserver";
import { sampleAt, toolsAt } from "../features/project";
import { summariseParameters, validatorNamesOf } from "../features/summaries";
import { printJson } from "../model/json";
import { locate } from "../model/span";
import { fileOf, nameOf, type Tool } from "../model/tool";
import { isSampleFile } from "../samples/items";
import { readPasted, toSampleCall } from "../samples/pasted";
import { TARGETS } from "../targets/registry";
import { isConfigFile } from "../workspace/configs";
import { directoryFor } from "../workspace/sample-directory";
import { planSamples } from "../workspace/sample-files";
import type { Requests, ToolItem } from "./protocol";
import { toItems, toolOf } from "./references";
import type { Session } from "./session";
import type { Sync } from "./sync";

type Handlers = {
  [Method in keyof Requests]: (
    params: Requests[Method][0],
  ) => Requests[Method][1] | Promise<Requests[Method][1]>;
};

function refusal(message: string): ResponseError {
  return new ResponseError(ErrorCodes.InvalidRequest, message);
}

/** Answers our own client's requests. */
export function requestHandlers(session: Session, sync: Sync): Handlers {
  const { workspace } = session;
  const items = (tools: readonly Tool[]): ToolItem[] => toItems(tools, session);

  return {
    async "slotlint/tools"({ uri, position }) {
      if (uri === undefined) {
        await sync.indexed();
        return items(workspace.tools());
      }
      const file = session.fileOf(uri);
      if (!position) return items(workspace.toolsIn(file));
      const cursor = session.cursorOf({ textDocument: { uri }, position });
      const sample = sampleAt(workspace, cursor);
      return items(sample?.candidates ?? toolsAt(workspace, cursor));
    },

    "slotlint/parameters"(reference) {
      const tool = toolOf(reference, session);
      const positions = session.positions();
      return summariseParameters(tool, workspace.contextOf(tool)).map(({ at, ...rest }) => ({
        ...rest,
        location: session.location(at, positions),
      }));
    },

    "slotlint/publishedSchema": (reference) =>
      `${printJson(toolOf(reference, session).schema, "  ")}\n`,

    async "slotlint/toolsCalled"({ uri, text }) {
      await sync.indexed();
      const directory = { ...directoryFor(session.fileOf(uri), workspace), bound: undefined };
      const { samples, trouble } = readPasted(text, directory);
      // The text has no place of its own, so each tool of the name is a choice.
      const names = new Set(samples.flatMap(({ candidates }) => candidates.map(nameOf)));
      const tools = [...names].flatMap((name) => workspace.index.toolsByName().get(name) ?? []);
      return { tools: items(tools), hasCalls: samples.length > 0, trouble };
    },

    async "slotlint/sampleFile"({ tool: reference, calls = "" }) {
      await sync.indexed();
      const tool = toolOf(reference, session);
      if (tool.name.kind !== "string")
        throw refusal("This tool's name is only known at run time, so no sample can call it.");
      const directory = { ...directoryFor(fileOf(tool), workspace), bound: tool };
      const given = readPasted(calls, directory).samples.map((sample) =>
        toSampleCall(sample, tool),
      );
      const { file, exists, edits, line } = planSamples(workspace, tool, given);
      if (!edits) throw refusal(`Nothing was added, because ${file} does not parse.`);
      return { uri: session.uriOf(file), exists, line, edits: session.textEdits(edits) };
    },

    "slotlint/checkAsSchema"({ uri }) {
      const file = session.fileOf(uri);
      workspace.pointAt(file);
      const schemas = workspace.toolsIn(file).filter(({ bare }) => bare);
      if (schemas.length === 0) workspace.index.setInterest(file, { named: false });
      sync.refresh.everything();
      return items(schemas);
    },

    "slotlint/status"({ uri }) {
      const file = session.fileOf(uri);
      const { config, problems } = workspace.configs.of(file);
      const { validator, targets } = config;
      const [problem] = [...problems, ...(workspace.configs.baselineOf(file)?.problems ?? [])];
      const sampled = workspace.samplesIn(file).flatMap(({ candidates }) => candidates);
      const tools = [...workspace.toolsIn(file), ...workspace.toolsUsing(file), ...sampled];
      const hasTools = tools.length > 0;
      const knownTargets = TARGETS.map(({ name, title }) => ({ name, title }));
      return {
        validator,
        validators: [
          ...new Set(tools.flatMap((tool) => validatorNamesOf(tool, workspace.contextOf(tool)))),
        ],
        targets,
        knownTargets,
        problem: problem && {
          message: problem.message,
          location: session.location(locate(problem.at)),
        },
        relevant: hasTools || isSampleFile(file) || isConfigFile(file),
      };
    },
  };
}
