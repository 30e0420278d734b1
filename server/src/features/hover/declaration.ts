import type { Finding } from "../../model/finding";
import { shortened } from "../../model/phrasing";
import { locate } from "../../model/span";
import type { Tool } from "../../model/tool";
import { itemsOf } from "../../model/value";
import { counterexampleOf } from "../../rules/attempt";
import { declaredReads } from "../../rules/handler/parameters";
import { printArguments } from "../../samples/skeleton";
import { isJsonType } from "../../schema/keywords";
import { typeNamed, typesOf } from "../../schema/types";
import { isProperty, type SchemaNode } from "../../schema/walk";
import { toolTreeOf, type ToolTree } from "../../validators/tool-tree";
import { titleOf, withQuirk } from "../../validators/validator";
import { codeSpan, paragraphs, sentence } from "../markdown";
import { isAt, type Cursor, type Project } from "../project";
import { builderNote, type Note } from "./builder";
import { keywordHover } from "./keyword";
import { parameterHover, toolHover, unreadableNote } from "./parameter";
import { zodNote } from "./zod";

export function declarationNote(tool: Tool, project: Project, cursor: Cursor): Note | undefined {
  const tree = toolTreeOf(tool, project.contextOf(tool));
  const note =
    builderNote(tree, cursor) ??
    zodNote(tree, project, cursor) ??
    schemaNote(tree, project, cursor) ??
    handlerNote(tree, cursor) ??
    nameNote(tree, project, cursor);
  const finding =
    note && project.findingsOf(tool).find((each) => each.example && isAt(each.at, cursor));
  const proof = finding && counterexample(finding, tree);
  return note && { at: note.at, markdown: paragraphs(note.markdown, proof) };
}

const LONGEST_PROOF = 1000;

function counterexample(finding: Finding, tree: ToolTree): string | undefined {
  const args = counterexampleOf(finding, tree.context);
  if (args === undefined) return undefined;
  const usual =
    finding.category === "fail-open"
      ? "This breaks the schema and reaches the handler:"
      : `The schema allows this, and ${titleOf(tree)} rejects it:`;
  const lead = finding.proves === undefined ? usual : `This call ${finding.proves}:`;
  const text = printArguments(args, tree);
  return `${lead} ${codeSpan(shortened(text, LONGEST_PROOF))}`;
}

function nameNote(tree: ToolTree, project: Project, cursor: Cursor): Note | undefined {
  const { name, schema } = tree.tool;
  if (isAt(name, cursor)) return { at: name, markdown: toolHover(tree, project) };
  const markdown =
    schema.kind === "unknown" && isAt(schema, cursor) ? unreadableNote(schema) : undefined;
  return markdown === undefined ? undefined : { at: schema, markdown };
}

function schemaNote(tree: ToolTree, project: Project, cursor: Cursor): Note | undefined {
  const property = tree.nodes.find((node) => isProperty(node) && isAt(node.at, cursor));
  if (property) {
    return {
      at: property.at,
      markdown: paragraphs(
        parameterHover(property, tree),
        ...sampleErrors(property, tree, project),
      ),
    };
  }
  // A keyword that the builder added has a span, but is not written there.
  const isConverted = tree.tool.chain !== undefined && tree.tool.chain.written !== tree.tool.schema;
  for (const use of tree.uses.filter(({ owner }) => !isConverted || owner.syntax)) {
    const { name, key, value } = use.entry;
    if (isAt(key, cursor)) return { at: key, markdown: keywordHover(use, tree, project) };
    const word = [value, ...itemsOf(value)].find(
      (each) => each.kind === "string" && isAt(each, cursor),
    );
    if (word?.kind !== "string") continue;
    if (name === "type") return { at: word, markdown: describeType(word.value, tree) };
    const named =
      name === "required"
        ? tree.nodes.find((node) => node.holder?.node === use.node && node.key === word.value)
        : undefined;
    if (named) return { at: word, markdown: parameterHover(named, tree) };
  }
  return undefined;
}

function describeType(name: string, tree: ToolTree): string {
  const head = `${codeSpan(name)} is published as written`;
  const lenient = withQuirk(tree, "skips-invalid-keywords");
  if (!isJsonType(name)) {
    const what = typeNamed(name, tree)
      ? "Only Gemini knows this spelling"
      : "It is not a JSON Schema type";
    return `${head}. ${what}${lenient ? `, and ${lenient.title} lets any value pass it` : ""}.`;
  }
  return name === "integer" && lenient
    ? `${head}. A whole float such as \`3.0\` passes it too.`
    : `${head}.`;
}

const MOST_ERRORS = 5;

function sampleErrors(node: SchemaNode, { tool }: ToolTree, project: Project): string[] {
  if (node.place !== "parameter") return [];
  const errors = project.samplesOf(tool).flatMap(({ item, judgement }) => {
    const file = locate(item).file.replace(/^.*[\\/]/, "");
    const own = judgement?.errors.filter(({ path }) => path[0] === node.key) ?? [];
    return own.map(({ message }) => `Rejected in ${codeSpan(file)}: ${sentence(message)}`);
  });
  return [...new Set(errors)].slice(0, MOST_ERRORS);
}

function handlerNote(tree: ToolTree, cursor: Cursor): Note | undefined {
  const reads = declaredReads(tree);
  const named = reads.find(({ read }) => isAt(read.name, cursor));
  if (named) return { at: named.read.name, markdown: parameterHover(named.node, tree) };

  const { read, node } = reads.find(({ read }) => isAt(read.accessor, cursor)) ?? {};
  if (!node || !read?.accessor || !/^as_[iu]64$/.test(read.accessor.value)) return undefined;
  if (!typesOf(node.value, tree)?.includes("integer")) return undefined;
  const negatives = read.accessor.value === "as_u64" ? " So does a negative number." : "";
  const markdown = `\`3.0\` ${withQuirk(tree, "keeps-floats") ? "passes the validator as" : "is valid as"} an integer for ${codeSpan(read.name.value)}, and gives \`None\` here.${negatives}`;
  return { at: read.accessor, markdown };
}
