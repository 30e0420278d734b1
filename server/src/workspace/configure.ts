import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { DEFAULTS, type Config } from "../config/definition";
import { configEdits, withChange, type ConfigChange } from "../config/edit";
import type { Edit } from "../model/edit";
import { CONFIG_FILE, configFilesAbove } from "./configs";
import type { Workspace } from "./workspace";

/** Edits to one file, which may have to be made first. */
export interface FilePlan {
  readonly file: string;
  readonly exists: boolean;
  /** Undefined where the file has a mistake, and so cannot be edited. */
  readonly edits: readonly Edit[] | undefined;
  /** Where to look afterwards, from 0. */
  readonly line?: number;
}

/** Changes the configuration over a file, as that now stands. */
export function planConfigChange(
  workspace: Workspace,
  over: string,
  change: ConfigChange,
): FilePlan {
  workspace.reread(configFilesAbove(dirname(over)));
  const { file, base, config, problems } = workspace.configs.of(over);
  if (file !== undefined) {
    const edits = problems.length > 0 ? undefined : configEdits(file, change, workspace);
    return { file, exists: true, edits };
  }
  // A new file takes over from the editor's settings, so it starts with them.
  const carried = Object.entries(config).filter(
    ([key, value]) => !isDeepStrictEqual(value, DEFAULTS[key as keyof Config]),
  );
  const fresh = join(base, CONFIG_FILE);
  const edits = configEdits(fresh, withChange(Object.fromEntries(carried), change), workspace);
  return { file: fresh, exists: false, edits };
}
