import { code, listOf } from "../model/phrasing";
import type { Tool } from "../model/tool";
import { entryOf, type StringValue } from "../model/value";
import { forbidsNothing } from "../schema/idle";
import { featuresOf } from "../schema/patterns";
import { intendedKeyword } from "../schema/spelling";
import { typesOf } from "../schema/types";
import { nodePointer, parametersOf, type KeywordUse, type SchemaNode } from "../schema/walk";
import { isWellFormed } from "../schema/well-formed";
import { toolTreeOf, type ToolTree } from "../validators/tool-tree";
import { CONDITIONS } from "./conditions";
import { outputSchemaOf } from "./envelope-shapes";
import { firstOver, MEASURES, type MeasureName, type Part } from "./measures";
import { atUse, type Place } from "./place";
import { isSentStrict } from "./registry";
import { SHAPES, type ShapeName } from "./shapes";
import { includes, type Claim, type Target } from "./target";

/** One target's claim, applied to one place. */
export interface Objection extends Place {
  readonly target: Target;
  readonly claim: Claim;
  readonly topic: "keyword" | "tool-name" | "parameter-name" | ShapeName | MeasureName;
}

export function applies({ during }: Claim, { envelope }: Tool, target: Target): boolean {
  const isResponses = envelope?.flavour === "openai-responses";
  switch (during) {
    case undefined:
      return true;
    case "own-envelope":
      return envelope !== undefined && target.envelopes.includes(envelope.flavour);
    case "unprivileged-contribution":
      return envelope?.flavour === "vscode" && !envelope.isPrivileged;
    case "without-gemini-sdk":
      return !envelope?.throughGeminiSdk;
    case "responses":
      return isResponses;
    case "not-responses":
      return !isResponses;
    case "strict":
      return envelope !== undefined && isSentStrict(envelope);
    case "strict-omitted":
      return isResponses && !entryOf(envelope.object, "strict");
  }
}

function isRemoved({ entry }: KeywordUse, { tool }: ToolTree, { through }: Target): boolean {
  return through?.[tool.framework?.name ?? ""]?.removes?.includes(entry.name) ?? false;
}

/** What a target holds against one keyword where it stands. */
export function keywordObjection(
  use: KeywordUse,
  tree: ToolTree,
  target: Target,
): Objection | undefined {
  const { name, value } = use.entry;
  if (isRemoved(use, tree, target)) return undefined;
  const holds = (claim: Claim): boolean => applies(claim, tree.tool, target);
  const objection = (claim: Claim | undefined, subject: string): Objection | undefined =>
    claim && { ...atUse(use, subject.trim()), target, claim, topic: "keyword" };

  const claim = target.keywords.find(
    (each) =>
      includes(each.keywords, name) &&
      holds(each) &&
      (!each.when || CONDITIONS[each.when].holds(use, tree)),
  );
  if (claim)
    return objection(
      claim,
      `${code(use.entry.key.value)} ${claim.when ? CONDITIONS[claim.when].phrase : ""}`,
    );
  if (value.kind !== "string") return undefined;

  if (name === "format") {
    const onString = typesOf(use.owner, tree)?.includes("string") ?? false;
    const format = target.formats.find(
      (each) => holds(each) && includes(each.formats, value.value) && (onString || !each.on),
    );
    return objection(format, `the format ${code(value.value)}`);
  }
  if (name !== "pattern") return undefined;
  const features = featuresOf(value.value);
  const rule = target.patterns.find(
    (each) => holds(each) && each.features.some((f) => features.has(f)),
  );
  const found = rule?.features.filter((feature) => features.has(feature)) ?? [];
  return objection(rule, `a \`pattern\` with ${listOf(found)}`);
}

/** A misspelt or malformed key already has its finding. A dropped keyword matters only if it had an effect. */
function matters(use: KeywordUse, { claim }: Objection, tree: ToolTree): boolean {
  if (!isWellFormed(use, tree) || intendedKeyword(use.entry, use.owner)) return false;
  if (claim.effect !== "dropped") return true;
  if (use.entry.name === "default") return use.entry.value.kind !== "null";
  return use.keyword?.role === "constraint" && !forbidsNothing(use, tree);
}

/** The usual fix for these keeps the schemas inside them, so those are judged too. */
const REWRITABLE = new Set(["anyOf", "oneOf", "$defs", "definitions"]);

export function schemaObjections(tree: ToolTree, target: Target): Objection[] {
  const objections: Objection[] = [];
  const received: SchemaNode[] = [tree.root];
  for (const node of received) {
    for (const use of node.uses) {
      if (isRemoved(use, tree, target)) continue;
      const objection = keywordObjection(use, tree, target);
      if (objection && matters(use, objection, tree)) objections.push(objection);
      const survives =
        !objection ||
        (objection.claim.effect === "refused" &&
          node.place !== "root" &&
          REWRITABLE.has(use.entry.name)) ||
        use.keyword?.role === "definitions";
      if (survives && !target.passesThrough?.includes(use.entry.name)) {
        for (const child of use.children) received.push(child);
      }
    }
  }
  for (const claim of target.shapes) {
    if (!applies(claim, tree.tool, target)) continue;
    for (const place of SHAPES[claim.shape].find(received, tree)) {
      objections.push({ ...place, target, claim, topic: claim.shape });
    }
  }
  return objections;
}

/** MCP's `outputSchema` is no input, so only its keywords and properties are judged, and only by a target that reads it. */
export function outputObjections({ tool, context }: ToolTree, target: Target): Objection[] {
  const schema = target.readsOutputSchema
    ? outputSchemaOf(tool.envelope?.object)?.value
    : undefined;
  if (!schema) return [];
  return schemaObjections(toolTreeOf(tool, context, schema), {
    ...target,
    shapes: target.shapes.filter(({ shape }) => shape === "boolean-parameter"),
  }).map(({ at, subject, claim, topic }) => ({ at, subject, claim, topic, target }));
}

export function nameObjections(tree: ToolTree, target: Target): Objection[] {
  const { tool } = tree;
  const judge = (of: "tool" | "parameter", at: StringValue, node?: SchemaNode): Objection[] => {
    const claim = target.names.find(
      (each) => each.of === of && applies(each, tool, target) && !each.pattern.test(at.value),
    );
    if (!claim) return [];
    const note = [`Names ${claim.rule}.`, claim.note ?? []].flat().join(" ");
    const subject = `the ${of} name ${code(at.value)}`;
    const pointer = node && nodePointer(node);
    return [{ at, subject, pointer, target, claim: { ...claim, note }, topic: `${of}-name` }];
  };
  // A bare schema is named after its file, and that name is never sent.
  return [
    ...(tool.name.kind === "string" && !tool.bare ? judge("tool", tool.name) : []),
    ...parametersOf(tree).flatMap((node) => judge("parameter", node.at as StringValue, node)),
  ];
}

export type Limit = Target["limits"][number];

export function limitObjection<P extends Part>(
  parts: readonly P[],
  limit: Limit,
  target: Target,
): (Objection & { part: P }) | undefined {
  const over = firstOver(parts, limit.measure, limit.most);
  if (!over) return undefined;
  const { part, reached } = over;
  const subject = `a total of ${reached} ${MEASURES[limit.measure].noun}`;
  const note = [`The limit is ${limit.most}.`, limit.note ?? []].flat().join(" ");
  const claim = { ...limit, note };
  return {
    part,
    at: part.at,
    pointer: part.pointer?.(),
    subject,
    target,
    claim,
    topic: limit.measure,
  };
}

export function toolLimitObjections(tree: ToolTree, target: Target): Objection[] {
  const objections = target.limits.flatMap((limit) => {
    const { over, parts } = MEASURES[limit.measure];
    if (over === "list" || !applies(limit, tree.tool, target)) return [];
    if (tree.tool.bare && limit.measure === "name-length") return [];
    return limitObjection(parts(tree), limit, target) ?? [];
  });
  // Limits on one measure are listed from the surest down.
  return objections.filter(
    (each, at) => objections.findIndex((o) => o.topic === each.topic) === at,
  );
}
