import { matchesAt } from "./text";

/**
 * Every form of declaration has a marker, so a file without one is never parsed. `word` is kept
 * simple, which lets the regex engine skip ahead; `around` is tried only where it matches.
 */
export interface Marker {
  readonly word: RegExp;
  readonly around?: RegExp;
  /** Places where the word is no key of an object. */
  readonly except?: RegExp;
}

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "y");
}

export const RUST_MARKER: Marker = {
  word: /tool(?:_macro)?[ (\]]|content = "|(?:Args|Input|Params) = |Tool\w*::(?:new|function)|FunctionDe|input(?:_s|S)chema|parameters?[_J]?|schema\(&self|register(?:_tool)?\(/g,
  around: anyOf(
    /(?<![\w.]|fn )tool ?\((?!\))/,
    /(?<=#\[[\w:]*)tool(?:_macro)?[(\]]/,
    /(?<=tag = "(?:name|tool)",\s*)content = "(?:arguments|args|input|parameters)"/,
    /(?<=\btype \w*)(?:Args|Input|Params) = (?<=\bimpl\b.*Tool\d*\b.* for [^]{0,3000})/,
    /(?<!\w)Tool(?:Builder)?::new/,
    /(?<=\.)register(?:_tool)?\(\s*"[\w.-]+",\s*"/,
    /\w+::(?:new\w*|function)\([^;]{0,2000}?(?:[sS]chema|SCHEMA|param|PARAM|json!)/,
    /(?<=\bfn\s+)\w+\s*\(/,
    /(?<![\w."]|pub )(?:input_schema|parameters?_schema)\s*[,}:]/,
    /(?<=")(?:input_schema|inputSchema|parametersJsonSchema)"\s*:/,
    // This word is common, so its value has to be more than another struct's field.
    /(?<![\w.]|pub )parameters(?:\s*[,}]|"?\s*:(?!\s*(?:None|Vec<|Option<|(?:Some\()?\w+\.\w+[.,)\s])))/,
  ),
};

export const TYPESCRIPT_MARKER: Marker = {
  word: /[tT]ool(?=(?:Task)? ?[(<])|input(?:_s|S)chema|parameters|[sS]chema(?=["']?\s*[:,=(}])|argsShape|super\(/g,
  around: anyOf(
    /(?<![\w$])tool ?[(<]|(?<=\b(?:register|add|dynamic|define|create|Structured))Tool/,
    /[tT]ool(?:<[^(\n]*>)?\(\s*(?:["'`][^\n]*?["'`]|[A-Z][\w.]*)\s*,/,
    /(?<=(?:^|[\s{,])["']?)(?:input_schema|inputSchema|parameters(?:JsonSchema)?|argsShape)["']?\s*(?:[,}]|\(\)|(?::[^=\n;]*)?=[^=>]|:\s*(?:[{(</]|[\w$]+\s*(?:[,}(<.!?[]|as\b|satisfies\b)))/,
    // These words are common, so a description has to be near.
    /(?=(?<=args|params|zod)Schema|schema)(?<=[\s{,]["']?(?:args|params|zod)?)(?<!\b(?:const|let) \w*)(?:(?<=\bdescription\b[^]{0,6000})|(?=[^]{0,3000}\bdescription\b))[sS]chema(?:\s*(?:[,}]|\(\)|=[^=>])|["']?\s*:\s*(?:\{|[\w$]+\s*[,}(.]))/,
    /super\((?:(?<=\bclass \w*Tool\b[^]{0,3000})|(?=[^;]*(?:[sS]chema|properties)))/,
  ),
  except: anyOf(
    // An attribute of JSX, a function's parameter, and a copy of another object's field.
    /(?<=\s)(?:schema|parameters)=\{/,
    /(?<=\bfunction \w+\([^()]{0,300})(?:schema|parameters)\b/,
    /parameters: \w+\.parameters,/,
  ),
};

export const PYTHON_MARKER: Marker = {
  word: /tool\b|Tool(?=\(|\.from_function)|input(?:_s|S)chema|parameters|args_schema/g,
  around: anyOf(
    /(?<=\n[ \t]*@[\w.]*)tool/,
    /(?<=\.|\.add_|\bfunction_|\bbeta_(?:async_)?|[^\w.])(?<!def )tool\(/,
    /Tool\.|(?<=\bStructured)Tool/,
    /(?<!\w)(?:input(?:_s|S)chema|args_schema)(?:["']\s*:|(?::[^=\n]*)?\s*=(?!=)|\(self)/,
    // This word is common, so a description or a schema has to be near.
    /(?<![\w.])parameters(?=["']\s*:|(?::[^=\n]*)?\s*=\s*[\w{]|\(self)(?:(?<=\bdescription\b[^]{0,3000})|(?=[^]{0,300}\b(?:description|properties)\b))/,
  ),
};

export const JSON_MARKER: Marker = {
  word: /"(?:input(?:S|_s)chema|parameters(?:JsonSchema|_json_schema)?)"\s*:?\s*(?:[{/]|"\{)/g,
};

/** The offset of each marker, up to `most` of them. */
export function findMarkers(
  text: string,
  { word, around, except }: Marker,
  most = Infinity,
): number[] {
  const offsets: number[] = [];
  word.lastIndex = 0;
  for (let match = word.exec(text); match && offsets.length < most; match = word.exec(text)) {
    const { index } = match;
    const fits = (pattern: RegExp | undefined): boolean =>
      !!pattern && matchesAt(pattern, text, index);
    if (!around || (fits(around) && !fits(except) && !fits(COMMENT_LINE))) offsets.push(index);
  }
  return offsets;
}

export function hasMarker(text: string, marker: Marker): boolean {
  return findMarkers(text, marker, 1).length > 0;
}

const COMMENT_LINE = /(?<=^[ \t]*(?:\/\/|(?:\/\*)?\* )(?:(?!\*\/).){0,200})/my;
