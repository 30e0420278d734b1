import type { JsonObject } from "../model/json";
import type { Release } from "./releases";
import { withoutOneOf } from "./rewrites";

export interface ZodRelease extends Release {
  /** The bundled copy that stands for these releases. */
  readonly load: () => unknown;
  /** How they publish a schema, where the copy does it another way. */
  readonly rewrite?: (schema: JsonObject) => JsonObject;
  /** The calls in which they differ from the copy otherwise. A schema with one is not known. */
  readonly unknownAt?: RegExp;
}

/* eslint-disable @typescript-eslint/no-require-imports -- each is loaded on first need */
export const loadZod3 = (): unknown => require("zod/v3");
const loadZod41 = (): unknown => require("zod41");
const loadZod44 = (): unknown => require("zod44");
const loadNewest = (): unknown => require("zod/v4");

/** Nearly each minor release of Zod 4 publishes or checks something in a new way, so several are bundled. */
export const ZOD_4_RELEASES: readonly ZodRelease[] = [
  { range: ">=3.25.0 <4.1.0", load: loadZod41, rewrite: withoutOneOf, unknownAt: /^(uuid|catch)$/ },
  { range: ">=4.1.0 <4.1.13", load: loadZod41, rewrite: withoutOneOf },
  { range: ">=4.1.13 <4.2.0", load: loadZod41 },
  { range: "4.2.x", load: loadZod41 },
  { range: "4.3.x", load: (): unknown => require("zod43") },
  { range: ">=4.4.0 <4.4.3", load: loadZod44, unknownAt: /^(catch|preprocess)$/ },
  { range: ">=4.4.3 <4.5.0", load: loadZod44 },
  { range: "4.5.x", load: (): unknown => require("zod45") },
  { range: "4.6.x", load: (): unknown => require("zod46") },
  { range: "4.7.x", load: loadNewest },
];
/* eslint-enable @typescript-eslint/no-require-imports */

/** For a release that is newer than all of those. The patterns of these formats change most often. */
export const LATER_ZOD: ZodRelease = {
  range: ">=4.8.0",
  load: loadNewest,
  unknownAt: /^(email|uuid|(iso\.)?datetime|startsWith)$/,
};
