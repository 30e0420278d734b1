import manifest from "../../package.json";
import { SETTINGS } from "../../server/src/config/definition";

/** `package.json` with the editor's settings brought into line with their definition. */
export function withEditorSettings(): object {
  const properties = Object.fromEntries(
    Object.entries(SETTINGS).map(([key, setting]) => [
      `slotlint.${key}`,
      {
        ...setting,
        description: `${setting.description} A slotlint.json takes the place of these settings.`,
        scope: "resource",
      },
    ]),
  );
  return {
    ...manifest,
    contributes: { ...manifest.contributes, configuration: { title: "Slotlint", properties } },
  };
}
