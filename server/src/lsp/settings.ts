import { MessageType, ShowMessageNotification } from "vscode-languageserver";
import { DEFAULTS, SETTINGS, type Config } from "../config/definition";
import { parseConfig } from "../config/file";
import type { Session } from "./session";

/** The client's `slotlint.*` settings for each workspace folder, and under "" for other files. */
export async function editorSettings(
  session: Session,
  pushed: unknown,
): Promise<Map<string, Config>> {
  const { connection, can, workspace } = session;
  const scopes = ["", ...workspace.roots];
  const items = scopes.map((root) => ({
    section: "slotlint",
    scopeUri: root === "" ? undefined : session.uriOf(root),
  }));
  const pulled: unknown[] = can.givesSettings
    ? await connection.workspace.getConfiguration(items).catch(() => [])
    : [];

  const problems = new Set<string>();
  const configs = scopes.map((root, index): [string, Config] => {
    const settings = pulled[index] ?? pushed;
    if (typeof settings !== "object" || settings === null) return [root, DEFAULTS];
    const ours = Object.entries(settings).filter(([key]) => key in SETTINGS);
    const parsed = parseConfig({ file: "", text: JSON.stringify(Object.fromEntries(ours)) });
    for (const { message } of parsed.problems) problems.add(message);
    return [root, parsed.config];
  });
  if (problems.size > 0) {
    const message = `The Slotlint settings are not applied. ${[...problems].join(" ")}`;
    void connection.sendNotification(ShowMessageNotification.type, {
      type: MessageType.Warning,
      message,
    });
  }
  return new Map(configs);
}
