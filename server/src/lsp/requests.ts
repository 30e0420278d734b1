import { ErrorCodes, ResponseError } from "vscode-languageserver";
import { sampleAt, toolsAt } from "../features/project";
import { summariseParameters } from "../features/summaries";
import { printJson } from "../model/json";
import type { Tool } from "../model/tool";
import { isSampleFile } from "../samples/calls";
import { readPasted, toSampleCall } from "../samples/pasted";
import { TARGETS } from "../targets/registry";
import { isConfigFile } from "../workspace/configs";
import { planConfigChange } from "../workspace/configure";
import { directoryFor, fileOf } from "../workspace/sample-directory";
import { planSamples } from "../workspace/sample-files";
import type { Requests, ToolItem } from "./protocol";
import { toItem, toolOf } from "./references";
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
  const items = (tools: readonly Tool[]): ToolItem[] => {
    const positions = session.positions();
    return tools.map((tool) => toItem(tool, session, positions));
  };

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
      return summariseParameters(tool, workspace.hostOf(tool)).map(({ at, ...rest }) => ({
        ...rest,
        location: session.location(at, positions),
      }));
    },

    "slotlint/publishedSchema": (reference) =>
      `${printJson(toolOf(reference, session).schema, "  ")}\n`,

    async "slotlint/toolsCalled"({ uri, text }) {
      await sync.indexed();
      const file = session.fileOf(uri);
      const directory = {
        ...directoryFor(file, workspace.index, workspace.configs),
        bound: undefined,
      };
      const samples = readPasted(text, directory);
      return samples ? items([...new Set(samples.flatMap(({ candidates }) => candidates))]) : null;
    },

    async "slotlint/sampleFile"({ tool: reference, calls = "" }) {
      await sync.indexed();
      const tool = toolOf(reference, session);
      if (tool.name.kind !== "string")
        throw refusal("This tool's name is only known at run time, so no sample can call it.");
      const directory = {
        ...directoryFor(fileOf(tool), workspace.index, workspace.configs),
        bound: tool,
      };
      const given = readPasted(calls, directory)?.map(toSampleCall);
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
      const { validator, targets } = workspace.configs.of(file).config;
      const hasTools =
        workspace.toolsIn(file).length + workspace.index.dependantsOf(file).length > 0;
      const knownTargets = TARGETS.map(({ name, title }) => ({ name, title }));
      return {
        validator,
        targets,
        knownTargets,
        relevant: hasTools || isSampleFile(file) || isConfigFile(file),
      };
    },

    "slotlint/configure"({ uri, change }) {
      const plan = planConfigChange(workspace, session.fileOf(uri), change);
      if (!plan) throw refusal("slotlint.json has a mistake. Correct that first.");
      return {
        uri: session.uriOf(plan.edit.file),
        edit: session.workspaceEdit([plan.edit], !plan.exists),
      };
    },
  };
}
