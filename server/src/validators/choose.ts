import type { Parse } from "../model/handler";
import type { Settings } from "../model/settings";
import { parserOf, type Tool } from "../model/tool";
import type { Written } from "../model/value";
import { copilotValidator } from "./copilot";
import { fullValidator } from "./full";
import { noValidator } from "./none";
import { pydanticValidator } from "./pydantic";
import { jsonschemaValidator } from "./python-jsonschema";
import { serdeValidator } from "./serde";
import { slotValidator } from "./slots";
import { unknownValidator } from "./unknown";
import type { Validator } from "./validator";
import { zodValidator } from "./zod";

/** What runs on a tool's arguments: first what its host runs, and then the types that they are parsed into. */
export function validatorsOf(tool: Tool, { validator: setting }: Settings): Validator[] {
  const { framework, handler } = tool;
  const declared = declaredParse(tool);
  const parses = declared ? [declared] : (handler?.parses ?? []);
  const parsers = parses.map(validatorFor);
  const first = setting === "auto" ? hostValidatorOf(tool, parses) : BY_SETTING[setting];
  const later = parsers.map((parser) => ({
    ...parser,
    isFrameworks: framework?.runs === "parser" && parser.parse?.path.length === 0,
  }));
  return first ? [first, ...later] : later;
}

function validatorFor(parse: Parse): Validator {
  const { parser } = parse;
  switch (parser.kind) {
    case "serde":
      return serdeValidator(parse, parser.type);
    case "zod":
      return zodValidator(parse, parser.schema);
    case "pydantic":
      return pydanticValidator(parse, parser.schema);
  }
}

/** A framework that is given the Zod schema or the model itself parses the arguments with it. */
function declaredParse(tool: Tool): Parse | undefined {
  const { framework, envelope, schema } = tool;
  const parser = parserOf(tool);
  const isGiven = framework ? framework.runs === "parser" : !envelope && parser?.kind === "zod";
  return isGiven && parser && parser.kind !== "serde"
    ? { path: [], parser, at: framework?.at ?? schema }
    : undefined;
}

const SET = { words: "the configuration says so" };

const BY_SETTING = { slots: slotValidator(SET), full: fullValidator(SET), none: noValidator(SET) };

const ASSUMED = {
  ...slotValidator({ words: "it is assumed, since nothing shows another" }),
  isAssumed: true,
};

function hostValidatorOf(tool: Tool, parses: readonly Parse[]): Validator | undefined {
  const { chain, framework, handler, surroundings = "no-project" } = tool;
  if (chain) return slotValidator({ words: "the tool is made with the builder", at: chain.start });
  const { validator: found, at: runAt } = handler?.validation ?? {};
  const evidence = { words: "the code hands it this schema and the arguments", at: runAt };
  if (found === "full") return fullValidator(evidence);
  if (found === "slots") return slotValidator(evidence);
  const { runs, title = "", at } = framework ?? {};
  if (framework?.runsJsonschema) return jsonschemaValidator({ words: `${title} runs it`, at });
  if (runs === "schema")
    return { ...fullValidator({ words: `${title} runs one`, at }), isFrameworks: true };
  if (runs === "copilot") return { ...copilotValidator(at), isFrameworks: true };
  if (runs === "parser" && parses.length > 0) return undefined;
  if (found)
    return unknownValidator("the arguments go to code that may check them against the schema");
  if (surroundings === "validator" && !handler?.isSeenFromStart)
    return unknownValidator(
      "the project uses a JSON Schema validator, and not all the way to this tool is in sight",
    );
  if (parses.some(({ path }) => path.length === 0)) return undefined;
  if (handler?.mayParse)
    return unknownValidator("the handler parses its arguments in a way that cannot be read");
  if (runs === "nothing") return noValidator({ words: `${title} runs none`, at });
  if (framework) return unknownValidator(`it is not known what ${title} runs on this schema`);
  const isJson = (tool.declaration as Partial<Written>).syntax === "json";
  const isPlainJson = surroundings === "plain" && isJson;
  if (handler && handler.reads.length > 0 && !isPlainJson)
    return noValidator({
      words: "the handler takes raw JSON, and none is seen to run before it",
      at: handler.at,
    });
  if (surroundings === "traffic") return unknownValidator("a reply or a request does not show it");
  const isHomeGround = surroundings === "no-project" || isPlainJson;
  return isHomeGround && tool.schema.kind !== "unknown"
    ? ASSUMED
    : unknownValidator("the code that takes its calls is not in sight");
}
