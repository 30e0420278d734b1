import type { Severity } from "./finding";

/** What the host runs on the arguments before the handler. With `auto`, each tool's own code decides. */
export const VALIDATOR_SETTINGS = ["auto", "slots", "full", "none"] as const;
export type ValidatorSetting = (typeof VALIDATOR_SETTINGS)[number];

/** The part of the configuration that decides findings. */
export interface Settings {
  readonly validator: ValidatorSetting;
  /** Null leaves the choice to each tool's envelope. */
  readonly targets: readonly string[] | null;
  readonly rules: Readonly<Record<string, Severity | "off">>;
  readonly allow: readonly string[];
}
