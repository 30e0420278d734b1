import { entriesOf, entryOf } from "../../model/value";
import { slippedValue } from "../../rules/sample/slipped-value";
import type { Sample } from "../../samples/judge";
import { parameterNamed } from "../../schema/walk";
import { codeBlock, paragraphs, sentence } from "../markdown";
import { isAt, type Cursor, type Project } from "../project";
import { changesOf, verdictOf } from "../verdict";
import type { Note } from "./builder";
import { parameterHover, toolHover } from "./parameter";

export function sampleNote(sample: Sample, project: Project, cursor: Cursor): Note | undefined {
  const { call, judgement } = sample;
  if (!judgement) return undefined;
  const { args, errors, repair, tree } = judgement;
  const changes = sentence(changesOf(judgement) ?? "");
  if (isAt(call?.name, cursor)) {
    return {
      at: call.name,
      markdown: paragraphs(sentence(verdictOf(sample) ?? ""), changes, toolHover(tree, project)),
    };
  }
  if (!isAt(args, cursor)) return undefined;

  const entry = entriesOf(args).find(({ key, value }) => isAt(key, cursor) || isAt(value, cursor));
  const own = errors.filter(({ path }) => entry && path[0] === entry.name);
  const here =
    own.length > 0
      ? own
      : errors.filter(({ path: [field] }) => field === undefined || !entryOf(args, field));
  const slipped = slippedValue
    .check(sample)
    .filter(({ at }) => isAt(at, cursor) || at === entry?.value);
  const parameter = entry && parameterNamed(tree, entry.name);
  const markdown = paragraphs(
    ...here.map(({ message }) => `**Slot error:** ${sentence(message)}`),
    here.length > 0 &&
      repair !== "" &&
      paragraphs("The model would get this repair line:", codeBlock(repair, "text")),
    changes,
    ...slipped.map(({ message }) => `**Slips through.** ${sentence(message)}`),
    parameter
      ? parameterHover(parameter, tree)
      : here.length === 0 && sentence(verdictOf(sample) ?? ""),
  );
  return { at: [entry?.key, entry?.value].find((part) => isAt(part, cursor)) ?? args, markdown };
}
