import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { DEFAULTS, type Config } from "../config/definition";
import { withSettings } from "../config/file";
import type { Edit } from "../model/edit";
import { CONFIG_FILE, configFilesAbove } from "./configs";
import type { Workspace } from "./workspace";

/** The edit that changes the configuration over a file. Undefined while that has a mistake. */
export function planConfigChange(
  workspace: Workspace,
  over: string,
  change: Partial<Config>,
): { edit: Edit; exists: boolean } | undefined {
  // The edit replaces the whole text, so it must not rest on an older one.
  workspace.reread(configFilesAbove(dirname(over)));
  const { file, base, config, problems } = workspace.configs.of(over);
  if (problems.length > 0) return undefined;
  const text = file === undefined ? "" : workspace.textOf(file);
  // A new file takes over from the editor's settings, so it starts with them.
  const carried = Object.entries(file === undefined ? config : {}).filter(
    ([key, value]) => !isDeepStrictEqual(value, DEFAULTS[key as keyof Config]),
  );
  const edit = {
    file: file ?? join(base, CONFIG_FILE),
    start: 0,
    end: text.length,
    text: withSettings(text, { ...Object.fromEntries(carried), ...change }),
  };
  return { edit, exists: file !== undefined };
}
