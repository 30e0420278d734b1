import type { Settings } from "../model/settings";
import type { Tool } from "../model/tool";
import { booleanOf, entryOf, get } from "../model/value";
import * as providers from "./providers";
import type { Target } from "./target";

export const TARGETS: readonly Target[] = Object.values(providers).sort((a, b) =>
  a.name < b.name ? -1 : 1,
);

export const TARGET_NAMES = TARGETS.map((target) => target.name);

function named(name: string | undefined): Target | undefined {
  return TARGETS.find((target) => target.name === name);
}

export function targetsOf({ envelope }: Tool, settings: Settings): Target[] {
  const chosen = settings.targets?.flatMap((name) => named(name) ?? []);
  if (!envelope) return chosen ?? [];
  const { flavour, object } = envelope;
  // Without `strict`, Gemini's Interactions API takes the same flat envelope as OpenAI's Responses.
  if (!chosen && flavour === "openai-responses" && !entryOf(object, "strict")) return [];
  const isStrict = booleanOf(get(object, "strict")) === true;
  const targets = (chosen ?? TARGETS.filter((target) => target.envelopes.includes(flavour))).map(
    (target) => named(target.variants?.[isStrict ? "strict" : flavour]) ?? target,
  );
  return [...new Set(targets)];
}
