import { surroundingsAmong } from "../../frameworks/dependencies";
import type { Framework } from "../../frameworks/framework";
import { FRAMEWORKS } from "../../frameworks/typescript";
import type { SourceFile } from "../../model/span";
import type { Surroundings } from "../../model/tool";
import type { Files } from "../files";
import { withOwnValidator } from "../own-validator";
import { BY_NAME, LOW_LEVEL, SERVERS, VALIDATORS } from "./dispatch";
import { packageOf, versionsOf } from "./packages";

/** What the project says about calls that cannot be resolved. */
export interface ProjectFacts {
  readonly surroundings: Surroundings;
  /** The frameworks that it depends on, and their versions. */
  readonly frameworks: readonly (readonly [Framework, string])[];
  readonly hasLowLevelServer: boolean;
  /** It hands tools to `McpServer` in a loop, so their JSON Schemas may become Zod on the way. */
  readonly registersInBulk: boolean;
  /** The file maps its tools to copies with other schemas, so more may be published than is written. */
  readonly rewritesSchemas: boolean;
  /** What the file itself imports, of the packages that change what a literal means. */
  readonly imports: readonly string[];
}

/** `{ ...tool, inputSchema: change(tool.inputSchema) }` */
const REWRITTEN_COPY = /\.\.\.(\w+),[^{}]{0,200}\binput(?:S|_s)chema:[^\n]*?[({\s.]\1\b/;

const TELLING_IMPORTS =
  /(?:from |require\()["'](ai|@google\/genai|ajv[\w/]*|@cfworker\/json-schema|jsonschema)["']/g;

export function factsAbout(source: SourceFile, files: Files): ProjectFacts {
  const { file, text } = source;
  const project = packageOf(file, files);
  const frameworks = FRAMEWORKS.filter((each) => project?.rangeOf(each.package) !== undefined);
  const isMcp = frameworks.some(({ flavour }) => flavour === "mcp");
  const hasFileThat = (key: string): boolean =>
    isMcp &&
    project !== undefined &&
    text.includes("properties") &&
    files.withKey(SERVERS, project.folder, key).length > 0;
  return {
    registersInBulk: hasFileThat(BY_NAME),
    rewritesSchemas: REWRITTEN_COPY.test(text),
    surroundings: project
      ? withOwnValidator(surroundingsAmong(project.dependencies), VALIDATORS, project.folder, files)
      : "no-project",
    frameworks: frameworks.map((each) => [each, versionsOf(each.package, file, files)]),
    hasLowLevelServer: text.includes("setRequestHandler(") || hasFileThat(LOW_LEVEL),
    imports: Array.from(text.matchAll(TELLING_IMPORTS), ([, name = ""]) => name),
  };
}
