import intersects from "semver/ranges/intersects";
import subset from "semver/ranges/subset";
import type { Misuse, Publishing } from "../../../frameworks/framework";
import { USUAL_PUBLISHING } from "../../../frameworks/mcp";
import { releaseAt } from "../../../frameworks/releases";
import { firstOf } from "../../../model/collections";
import { jsonObject } from "../../../model/json";
import { spanOf, textOf, type Span } from "../../../model/span";
import type { FrameworkUse, PublishingFault, Tool } from "../../../model/tool";
import { entriesOf, entryOf, objectValue, type ObjectValue } from "../../../model/value";
import { fromDraft } from "../../drafts";
import { looksLikeSchema } from "../../envelope";
import { asUnknownPublisher } from "../../uncertainty";
import { isDerived, isShape, type DeclaredTool, type FormUse } from "../declared-tool";
import type { Scope } from "../scope";
import { zodNodeOf } from "./arguments";
import { objectFromShape } from "./calls";
import { majorOf } from "./library";
import { zodStepsOf } from "./origins";
import { givenKindOf, misuseOf, publish } from "./publish";

export type Published = Pick<Tool, "schema" | "envelope" | "framework" | "derivedFrom" | "fault">;

/** A tool that no framework is seen to take gets no keyword that only some of them add. */
const ANY_FRAMEWORK: Publishing = {
  ...USUAL_PUBLISHING,
  rewrite: (schema) => jsonObject(Object.entries(schema).filter(([name]) => name !== "$schema")),
};

const NO_PARAMETERS = { type: "object", properties: {} };

export function frameworkUse(
  { framework, versions, at }: FormUse,
  runs: FrameworkUse["runs"],
): FrameworkUse {
  const [range = "", repair] =
    framework.repairs.find(
      ([each]) => intersects(versions, each) && (versions !== "*" || !each.startsWith("<")),
    ) ?? [];
  const isSure =
    versions === "*" ||
    (subset(versions, range) && releaseAt("newest", versions, framework.releases).release);
  return {
    name: framework.name,
    title: framework.title,
    at,
    runs,
    repair: isSure ? repair : undefined,
  };
}

/** Undefined for a release that is not modelled. */
function publishingOf({ framework, versions }: FormUse, { zod }: Scope): Publishing | undefined {
  const { release, isInDoubt } = releaseAt(zod.end, versions, framework.releases);
  const [range = "", withZod] = release?.withZod ?? [];
  const isOlderZod = withZod && subset(zod.release.range, range);
  zod.isInDoubt ||= isInDoubt;
  return release && { ...framework.publishing, ...release, ...(isOlderZod && withZod) };
}

/** A tool whose schema is Zod, a raw shape of it, or nothing. Undefined for any other. */
export function readZodSchema(declared: DeclaredTool, scope: Scope): Published | undefined {
  const { schema, use, name, object, schemaKey } = declared;
  const envelope = use && {
    object: withoutDerived(object ?? objectValue(name, []), scope),
    flavour: use.framework.flavour,
  };
  const own = zodNodeOf(schema, scope);
  const field = firstOf(entriesOf(schema), ({ value }) => zodNodeOf(value, scope));
  const isEmpty =
    !schema || (schema.kind === "object" && !schema.open && schema.entries.length === 0);
  if (!schema || isEmpty)
    return {
      schema: fromDraft(NO_PARAMETERS, schema ?? name),
      envelope,
      framework: use && frameworkUse(use, "unknown"),
    };
  const node = own ?? (field && objectFromShape(schema, majorOf(field), scope));
  if (!node) return undefined;

  const publishing = use && publishingOf(use, scope);
  const usual = publish(node, publishing ?? ANY_FRAMEWORK, schema, scope);
  if (!use) return { ...usual, fault: undefined };
  const derived = publishing
    ? usual
    : { ...usual, schema: asUnknownPublisher(usual.schema), fault: undefined };
  const misuse = misuseOf(use, own ? givenKindOf(node) : "shape", majorOf(node), schemaKey);
  const isParsed = misuse?.effect !== "broken" && misuse?.key === undefined;
  const framework = frameworkUse(use, isParsed ? "parser" : "unknown");
  if (!misuse) return { ...derived, envelope, framework };
  const last = zodStepsOf(node).find(({ method }) => !/^(describe|meta)$/.test(method));
  const fault = faultOf(
    misuse,
    declared,
    misuse.effect === "hidden" || !misuse.needs ? last?.at : undefined,
  );
  const published = misuse.effect === "hidden" ? fromDraft(NO_PARAMETERS, schema) : derived.schema;
  return {
    schema: published,
    derivedFrom: isParsed ? derived.derivedFrom : undefined,
    envelope,
    framework,
    fault,
  };
}

export function faultOf(
  { effect, says, needs, key }: Misuse,
  { object, schemaKey = "", schema, name }: DeclaredTool,
  cause?: Span,
): PublishingFault {
  const written = schema?.via ?? schema ?? name;
  const label = entryOf(object, schemaKey)?.key;
  const remedy = needs && { needs, at: key === undefined ? written : (label ?? written) };
  const opening = spanOf(
    written.unit,
    written.start,
    written.start + (/^[\w$.]+/.exec(textOf(written))?.[0].length ?? 1),
  );
  return { effect, says, remedy, at: (key === undefined ? cause : label) ?? opening };
}

/** An output schema in Zod is no JSON Schema to check. */
export function withoutDerived(object: ObjectValue, scope: Scope): ObjectValue {
  const output = entryOf(object, "outputSchema");
  const isLiteral =
    !output ||
    (looksLikeSchema(output.value) && !isDerived(output.value) && !isShape(output.value, scope));
  return isLiteral
    ? object
    : objectValue(
        object,
        object.entries.filter((entry) => entry !== output),
        object.open,
      );
}
