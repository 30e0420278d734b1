/** Each is far above real use. Past one, the user is told and the work goes on. */
export const LIMITS = {
  fileBytes: 20 * 1024 * 1024,
  depth: 256,
  /** Expressions evaluated through constants, bindings and helpers, for one tool. */
  expansions: 50_000,
  /** References followed to build one example or one inlined schema. */
  references: 200,
  patternMilliseconds: 250,
  findingsShown: 5_000,
} as const;
