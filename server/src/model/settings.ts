import type { Severity } from "./finding";

export const VALIDATORS = ["slots", "full", "none"] as const;

/** What the host runs on the arguments before the handler. */
export type Validator = (typeof VALIDATORS)[number];

export const VALIDATOR_NAMES: Record<Validator, string> = {
  slots: "the slot validator",
  full: "the full validator",
  none: "no validator",
};

/** The part of the configuration that decides findings. */
export interface Settings {
  readonly validator: Validator;
  /** Null leaves the choice to each tool's envelope. */
  readonly targets: readonly string[] | null;
  readonly rules: Readonly<Record<string, Severity | "off">>;
  readonly allow: readonly string[];
}
