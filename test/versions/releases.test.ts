import { isDeepStrictEqual } from "node:util";
import satisfies from "semver/functions/satisfies";
import { expect, test } from "vitest";
import { FRAMEWORKS as MODELS } from "../../server/src/frameworks/typescript";
import { ZOD_4_RELEASES } from "../../server/src/frameworks/zod-releases";
import { at, judged, open, packageWith, plain } from "../support/engine";
import { asJson, FRAMEWORKS, toolIn } from "../support/frameworks";
import { FIELDS, RELEASES } from "./cases";
import { installed } from "./install";

/** A real schema, less what the model says that it does not know. */
function knownPart(real, model) {
  if (typeof model !== "object" || model === null || typeof real !== "object" || real === null)
    return model?.$unknown === undefined ? real : model;
  if (Array.isArray(model))
    return model.at(-1)?.$unknown && model.every((item) => item.$unknown || real.includes?.(item))
      ? model
      : real.map?.((item, index) => knownPart(item, model[index]));
  if ("$unknown" in model)
    return Object.fromEntries(
      Object.keys(model).map((key) => [
        key,
        key === "$unknown" ? model[key] : knownPart(real[key], model[key]),
      ]),
    );
  return Object.fromEntries(
    Object.entries(real).map(([key, value]) => [key, knownPart(value, model[key])]),
  );
}

async function differences(name, versions, field, load) {
  const shape = `{ a: ${field}, n: z.number().min(1) }`;
  const tool = toolIn(name, 4, /sdkTool|claude/.test(name) ? shape : `z.object(${shape})`);
  const files = { ...tool.files, ...packageWith(versions) };
  const { schema, fault } = open(files).toolsIn(at("tool.ts"))[0];
  const model = plain(schema);
  let real, published;
  try {
    real = await tool.start(load, "zod");
    published = asJson(await real.schema());
  } catch (error) {
    const isUnknown = model.$unknown ?? model.properties?.a?.$unknown;
    return fault?.effect === "unpublishable" || isUnknown
      ? []
      : [`throws: ${error.message.slice(0, 80)}`];
  }
  if (fault?.effect === "unpublishable") return published.properties ? ["does not throw"] : [];
  if (fault?.effect === "hidden") return published.properties?.a ? ["is not hidden"] : [];
  const found = [];
  try {
    expect(model).toEqual(knownPart(published, model));
  } catch {
    found.push(`is ${JSON.stringify(published)}, not ${JSON.stringify(model)}`);
  }
  for (const a of real.call ? FIELDS[field] : []) {
    const args = asJson({ a, n: 1 });
    const { rejectedBy, isInDoubt, repair, received = args } = judged(files, args);
    const outcome = asJson(await real.call(args));
    const said = rejectedBy ? { repair: repair || outcome.repair } : { received };
    if (
      !isInDoubt &&
      (!rejectedBy !== (outcome.repair === undefined) || !isDeepStrictEqual(asJson(said), outcome))
    )
      found.push(
        `for ${JSON.stringify(a)} gives ${JSON.stringify(outcome)}, not ${JSON.stringify(said)}`,
      );
  }
  return found;
}

test.each(RELEASES)(
  "%s %s with Zod %s does what is said of it",
  async (name, version, zod, others = {}) => {
    const versions = { [FRAMEWORKS[name].package]: version, zod, ...others };
    const load = await installed(versions);
    const wrong = [];
    for (const field of Object.keys(FIELDS))
      wrong.push(
        ...(await differences(name, versions, field, load)).map((each) => `${field} ${each}`),
      );
    expect(wrong, wrong.join("\n") + "\n").toHaveLength(0);
  },
);

test("each range of releases is run", () => {
  const ranges = [
    ...ZOD_4_RELEASES.map(({ range }) => ["zod", range]),
    ...MODELS.flatMap((model) => model.releases.map(({ range }) => [model.package, range])),
  ];
  const isRun = ([library, range]) =>
    RELEASES.some(([name, version, zod]) =>
      library === "zod"
        ? satisfies(zod, range)
        : FRAMEWORKS[name].package === library && satisfies(version, range),
    );
  expect(ranges.filter((each) => !isRun(each))).toEqual([]);
});
