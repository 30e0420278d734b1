import subset from "semver/ranges/subset";
import type { CrateVersions } from "../cargo";

export interface SchemarsSettings {
  /** schemars 0.8. */
  readonly isLegacy: boolean;
  readonly isDraft7: boolean;
  /** What later drafts allow is rewritten for draft 7. */
  readonly rewritesForDraft7: boolean;
  /** `nullable: true` in place of the type `null`. */
  readonly addsNullable: boolean;
  readonly inlines: boolean;
  /** The root's keywords that are left out. */
  readonly omits: readonly string[];
}

export function defaultSettings({ schemars }: CrateVersions): SchemarsSettings {
  const isLegacy = subset(schemars, "<0.9.0");
  return {
    isLegacy,
    isDraft7: isLegacy,
    rewritesForDraft7: isLegacy,
    addsNullable: false,
    inlines: false,
    omits: [],
  };
}

/** rmcp brings its own schemars. From 1.8 it takes the root's annotations off a tool's input. */
export function rmcpSettings({ rmcp }: CrateVersions, purpose: "input" | "type"): SchemarsSettings {
  return {
    isLegacy: subset(rmcp, "<0.3.0"),
    isDraft7: subset(rmcp, "<0.9.1"),
    rewritesForDraft7: false,
    addsNullable: subset(rmcp, "<0.17.0"),
    inlines: false,
    omits: purpose === "input" && !subset(rmcp, "<1.8.0") ? ["title", "description"] : [],
  };
}

/** The settings that some code gives its generator. Undefined if it changes one that is not known here. */
export function settingsIn(code: string, versions: CrateVersions): SchemarsSettings | undefined {
  const [, preset] =
    /Schema(?:Settings|Generator)::(draft07|draft2020_12|default)\(/.exec(code) ?? [];
  const changes = Array.from(
    code.matchAll(/\.(\w+)\s*=(?!=)\s*(\w+)/g),
    ([, name = "", value = ""]) => `${name}=${value}`,
  );
  const isKnown = (change: string): boolean =>
    /^(inline_subschemas=(true|false)|meta_schema=None)$/.test(change);
  if (
    preset === undefined ||
    !changes.every(isKnown) ||
    /transform|visitor|for_serialize/.test(code)
  )
    return undefined;
  const usual = defaultSettings(versions);
  const isDraft7 = usual.isLegacy || preset === "draft07";
  return {
    ...usual,
    isDraft7,
    rewritesForDraft7: isDraft7,
    inlines: changes.includes("inline_subschemas=true"),
    omits: changes.includes("meta_schema=None") ? ["$schema"] : [],
  };
}
