import { surroundingsAmong, withoutIdleValidators } from "../../frameworks/dependencies";
import type { Framework } from "../../frameworks/framework";
import { FRAMEWORKS } from "../../frameworks/typescript";
import type { SourceFile } from "../../model/span";
import type { Surroundings } from "../../model/tool";
import { indexPerKey, type FileIndex } from "../files";
import type { ReadOptions } from "../reading";
import type { WrapperForms } from "../wrapper-forms";
import { SOURCES } from "./handlers/searches";
import { packageOf, versionsOf } from "./packages";

/** What the project says about calls that cannot be resolved. */
export interface ProjectFacts {
  readonly surroundings: Surroundings;
  /** The frameworks that it depends on, and their versions. */
  readonly frameworks: readonly (readonly [Framework, string])[];
  readonly hasLowLevelServer: boolean;
  /** It hands tools to `McpServer` in a loop, so their JSON Schemas may become Zod on the way. */
  readonly registersInBulk: boolean;
  /** The file changes its tools' schemas in bulk, so more may be published than is written. */
  readonly rewritesSchemas: boolean;
  /** It has code that lists every property in `required`, as strict mode wants it. */
  readonly makesSchemasStrict: boolean;
  /** It gives Zod words of its own for every error. */
  readonly hasErrorMap: boolean;
  /** What the file itself imports, of the packages that change what a literal means. */
  readonly imports: readonly string[];
  readonly wrapperForms: WrapperForms;
}

/** `{ ...tool, inputSchema: change(tool.inputSchema) }` */
const REWRITTEN_COPY = /\.\.\.(\w+),[^{}]{0,200}\binput(?:S|_s)chema:[^\n]*?[({\s.]\1\b/;

/** `tool.inputSchema.properties.account = ..` */
const REWRITTEN_IN_PLACE = /\.input(?:S|_s)chema!?\.properties!?(?:\.\w+|\[[^\]\n]*\])? = /;

const TELLING_IMPORTS = /(?:from |require\()["'](ai|@google\/genai)["']/g;

/** What a file may do with the tools of other files, and the signs of it. All must be there. */
const HABITS = {
  servesByHand: [/setRequestHandler/],
  registersInBulk: [/McpServer/, /\.(registerTool|tool)\(\s*(\w+\.)?name\b/],
  checksWithTypeBox: [/typebox\/(value|compiler?|errors|schema)["']/],
  mapsErrors: [/\bz\.(setErrorMap|config)\(/],
  makesStrict: [/\.required\s*=[^=]|required:\s*Object\.keys\(/, /Object\.keys\(\S*\.properties/],
};

const BY_HABIT: FileIndex = {
  ...SOURCES,
  keysIn: (text) =>
    Object.entries(HABITS).flatMap(([habit, signs]) =>
      signs.every((sign) => sign.test(text)) ? habit : [],
    ),
};

const naming = indexPerKey(SOURCES, String);

export function factsAbout(
  source: SourceFile,
  { files, wrapperForms = new Map() }: ReadOptions,
): ProjectFacts {
  const { file, text } = source;
  const project = packageOf(file, files);
  const frameworks = FRAMEWORKS.filter((each) => project?.rangeOf(each.package) !== undefined);
  const someFile = (habit: keyof typeof HABITS): boolean =>
    project !== undefined && files.withKey(BY_HABIT, project.folder, habit).length > 0;
  const hasMcpJson =
    frameworks.some(({ flavour }) => flavour === "mcp") && /properties|Type\.Object/.test(text);
  const hasLowLevelServer =
    text.includes("setRequestHandler(") || (hasMcpJson && someFile("servesByHand"));
  // Elsewhere, a framework that is given a TypeBox schema may check calls with it.
  const isOnlyNotation = (name: string): boolean =>
    name.endsWith("typebox") && hasLowLevelServer && !someFile("checksWithTypeBox");
  const dependencies = project?.dependencies.filter((name) => !isOnlyNotation(name)) ?? [];
  return {
    hasErrorMap: project?.rangeOf("zod") !== undefined && someFile("mapsErrors"),
    registersInBulk: hasMcpJson && someFile("registersInBulk"),
    rewritesSchemas: REWRITTEN_COPY.test(text) || REWRITTEN_IN_PLACE.test(text),
    makesSchemasStrict: text.includes("strict: true") && someFile("makesStrict"),
    surroundings: project
      ? surroundingsAmong(
          withoutIdleValidators(
            dependencies,
            (name) => files.withKey(naming(name), project.folder, name).length > 0,
          ),
        )
      : "no-project",
    frameworks: frameworks.map((each) => [each, versionsOf(each.package, file, files)]),
    hasLowLevelServer,
    wrapperForms,
    imports: Array.from(text.matchAll(TELLING_IMPORTS), ([, name = ""]) => name),
  };
}
