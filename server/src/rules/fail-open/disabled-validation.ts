import { code } from "../../model/phrasing";
import { slippingPastSkipped } from "../../samples/counterexamples";
import { usePointer } from "../../schema/walk";
import { uncompilable } from "../../validators/copilot";
import { withQuirk } from "../../validators/validator";
import { moveToDescription, removeKeyword } from "../fixes/keywords";
import type { ToolRule } from "../rule";
import { unknownKeyword } from "../schema/unknown-keyword";

const tool = (keywords: string): string => `{
  "name": "open_page",
  "displayName": "Open a page",
  "modelDescription": "Opens a page",
  "inputSchema": { "type": "object", "properties": { "url": { "type": "string", ${keywords} } } }
}`;

export const disabledValidation: ToolRule = {
  name: "disabled-validation",
  category: "fail-open",
  severity: "warning",
  summary: "A keyword turns off all of Copilot's validation of a contributed tool.",
  explanation: `Copilot Chat compiles the schemas of \`languageModelTools\` with Ajv. A \`format\`, a keyword that Ajv does not
know or a later \`$schema\` makes that fail, and Copilot then checks nothing. Move what it says into the description. This was read from Copilot
Chat 0.42's source, and only Ajv was run.`,
  examples: [{ form: "json", bad: tool('"format": "uri"'), good: tool('"description": "A URI."') }],
  check: (tree) =>
    (withQuirk(tree, "compiles-strictly") ? uncompilable(tree) : []).map((use) => ({
      at: use.entry.key,
      message: `Copilot's Ajv cannot compile a schema with this ${code(use.entry.name)}, so no argument of this tool is checked (read from Copilot's source).`,
      pointer: usePointer(use),
      explains: (other) => other.rule === unknownKeyword.name && other.pointer === usePointer(use),
      example: () => slippingPastSkipped(tree),
      fixes: () => [...moveToDescription(use), removeKeyword(use)],
    })),
};
