/** Each is far above real use. Past one, the user is told and the work goes on. */
export const LIMITS = {
  fileBytes: 20 * 1024 * 1024,
  depth: 256,
  /** Expressions evaluated through constants, bindings and helpers, for one tool. */
  expansions: 50_000,
  /** Subschemas that one derived schema writes out again, because it uses them more than once. */
  repeats: 10_000,
  /** References followed to build one example or one inlined schema. */
  references: 200,
  /** Re-exports followed to find one name. */
  imports: 32,
  /** Wrappers that call wrappers. */
  wrappers: 4,
  /** Functions inside one another, from the handler down, and expressions in one run of them. */
  helpers: 5,
  handlerSteps: 20_000,
  /** After this many, only a helper that takes all the arguments is still entered. */
  followedSteps: 1500,
  /** Methods of one name, or functions that branch on one tool's name, that are looked into. */
  namesakes: 12,
  /** Tools that one extension registers with VS Code. */
  registrations: 500,
  /** Rust types read for one tool, and types flattened into one another. */
  types: 500,
  flattening: 6,
  /** Values tried against types, for one call. */
  deserialisations: 1_000_000,
  patternMilliseconds: 250,
  /** Pages of one `tools/list`, and the bytes that a server may write for them. */
  pages: 1000,
  snapshotBytes: 100 * 1024 * 1024,
  /** Pairs of schemas compared, for one tool. */
  comparisons: 20_000,
  /** Rows of a log's summary. */
  problemsCounted: 10_000,
  findingsShown: 5_000,
} as const;
