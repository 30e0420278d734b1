import { rename } from "../../model/change";
import { code } from "../../model/phrasing";
import { wireFields } from "../../model/serde-names";
import { entryOf } from "../../model/value";
import { isAllowed, leadsToPath, probesOf } from "../../samples/probes";
import { isRequired } from "../../schema/declared";
import { likelyName } from "../../schema/spelling";
import { isProperty, nodePointer } from "../../schema/walk";
import { isAt } from "../../model/handler";
import { isUnused } from "../../validators/handler";
import { typeAt } from "../../validators/serde";
import { CITY, typedWith } from "../example-text";
import { removeKeyword } from "../fixes/keywords";
import type { ToolRule } from "../rule";
import { didYouMean, subjectOf } from "../wording";
import { hasChoice, isOwn, unreadParam } from "./unread-param";

const PROPERTIES = `${CITY},\n    "maxDays": { "type": "integer" }`;

export const droppedProperty: ToolRule = {
  name: "dropped-property",
  category: "handler",
  severity: "warning",
  summary: "The type has no field for a declared property.",
  explanation:
    "The model chooses a value, and it is dropped in silence, or rejected where unknown fields are denied.",
  examples: [
    {
      form: "rust",
      bad: typedWith(PROPERTIES, "city: Option<String>,\n    max_days: Option<u8>,"),
      good: typedWith(
        PROPERTIES,
        'city: Option<String>,\n    #[serde(rename = "maxDays")]\n    max_days: Option<u8>,',
      ),
    },
  ],
  check(tree) {
    const { handler } = tree.tool;
    const byNode = Map.groupBy(probesOf(tree), ({ route }) => route.node);
    return [...byNode.values()].flatMap(([probe]) => {
      const node = probe?.route.node;
      if (!probe || !node || !isProperty(node) || !isOwn(node) || !hasChoice(node)) return [];
      const { route, outcome, validator, args } = probe;
      const isRefused = outcome.errors.some(
        ({ path, problem }) => problem.problem === "unexpected" && leadsToPath(route, path),
      );
      // The handler may still have the raw arguments.
      const isReadRaw =
        handler !== undefined &&
        (handler.reads.some((read) => !read.isTyped && isAt(route.path)(read)) ||
          (validator.parse?.parser.kind === "serde" &&
            handler.used !== undefined &&
            !isUnused(route.path, handler) &&
            route.path.length === 1));
      const isDropped = outcome.stripped?.some((path) => leadsToPath(route, path)) && !isReadRaw;
      if (!isRefused && !isDropped) return [];
      const properties = node.holder?.entry.value;
      const entry = entryOf(properties, node.key ?? "");
      const outer =
        route.outer && validator.parse?.parser.kind === "serde"
          ? typeAt(validator.parse.parser.type, route.outer.path.slice(validator.parse.path.length))
          : undefined;
      const intended = likelyName(
        node.key ?? "",
        (outer ? wireFields(outer) : [])
          .map(({ key }) => key)
          .filter((key) => !entryOf(properties, key)),
      );
      return {
        at: node.at,
        message: `The type has no field for ${subjectOf(node)}, so ${validator.title} ${isRefused ? "rejects a call that has it" : "drops what the model sends"}.${didYouMean([intended ?? []].flat())}`,
        pointer: nodePointer(node),
        related: validator.parse && [
          {
            at: outer?.kind === "named" ? outer.definition.at : validator.parse.at,
            message: "The type is here.",
          },
        ],
        explains: (other) => other.rule === unreadParam.name && other.at === node.at,
        proves: isRefused ? "is valid, and is rejected" : "is valid, and its value is lost",
        example: () => (isAllowed(probe, tree) ? args : undefined),
        fixes: () =>
          properties?.kind !== "object" || !entry || isRequired(node)
            ? []
            : [
                intended === undefined
                  ? removeKeyword({ owner: properties, entry })
                  : {
                      title: `Rename to ${code(intended)}`,
                      changes: [rename(properties, entry, intended)],
                    },
              ],
      };
    });
  },
};
