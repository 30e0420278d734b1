import type { FrameworkUse } from "../model/tool";

/** VS Code hands a contributed tool's input straight on. Copilot Chat checks it first. */
export const COPILOT: Omit<FrameworkUse, "at"> = {
  name: "vscode",
  title: "Copilot Chat",
  runs: "copilot",
  repair: ({ message }) =>
    message &&
    `ERROR: Your input to the tool was invalid (${message})\nPlease check your input and try again.`,
};
