import type { Settings } from "../model/settings";
import type { Envelope, Tool } from "../model/tool";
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

/** Without `strict`, Gemini's Interactions API takes the same flat envelope as OpenAI's Responses. */
const FLAT_ENVELOPE = ["openai", "gemini-json-schema"];

function isAmbiguous({ flavour, object }: Envelope): boolean {
  return flavour === "openai-responses" && !entryOf(object, "strict");
}

/** Whether the schema, as it is written, has to meet strict mode. */
export function isSentStrict({ object, isMadeStrict }: Envelope): boolean {
  return booleanOf(get(object, "strict")) === true && !isMadeStrict;
}

/** Whether a tool goes to just one of its targets, and nothing shows which. */
export function goesToOneOf({ envelope }: Tool, { targets }: Settings): boolean {
  return targets === null && envelope !== undefined && isAmbiguous(envelope);
}

export function targetsOf({ envelope, schema, framework }: Tool, settings: Settings): Target[] {
  const chosen = settings.targets
    ?.flatMap((name) => named(name) ?? [])
    .map((target) => named(target.through?.[framework?.name ?? ""]?.variant) ?? target);
  if (!envelope) return chosen ?? [];
  const { throughGeminiSdk } = envelope;
  // Google's SDK moves a schema that names its draft to `parametersJsonSchema`.
  const flavour =
    throughGeminiSdk && entryOf(schema, "$schema") && envelope.flavour === "gemini"
      ? "gemini-json-schema"
      : envelope.flavour;
  if (!chosen && isAmbiguous(envelope))
    return TARGETS.filter(({ name }) => FLAT_ENVELOPE.includes(name));

  const targets = (chosen ?? TARGETS.filter((target) => target.envelopes.includes(flavour))).map(
    (target) => named(target.variants?.[isSentStrict(envelope) ? "strict" : flavour]) ?? target,
  );
  return [...new Set(targets)];
}
