import { withArticle } from "../model/phrasing";
import { unknownValidator } from "./unknown";
import type { Validator } from "./validator";

/** A server reads a `tools/call` request before it looks at the tool. Some take `null` for no arguments. */
export const MCP_GATE: Validator = {
  ...unknownValidator("the call is a request of MCP"),
  title: "the MCP server",
  judge: ({ kind }) => ({
    errors:
      kind === "object" || kind === "null"
        ? []
        : [
            {
              path: [],
              problem: { problem: "type_mismatch", expected: "object", actual: kind },
              message: `MCP takes \`arguments\` only as an object, and this is ${withArticle(kind)}.`,
            },
          ],
  }),
};
