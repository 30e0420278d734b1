import { entriesOf, entryOf } from "../../model/value";

import { slippedValue } from "../../rules/sample/slipped-value";
import { renderSlot, renderSlots } from "../../runtime/slots";
import type { Sample } from "../../samples/judge";
import { parameterNamed } from "../../schema/walk";
import { codeBlock, paragraphs, sentence } from "../markdown";
import { isAt, type Cursor } from "../project";
import { verdictOf } from "../verdict";
import type { Note } from "./builder";
import { parameterHover, toolHover } from "./parameter";

export function sampleNote(sample: Sample, cursor: Cursor): Note | undefined {
  const { call, judgement } = sample;
  if (!judgement) return undefined;
  const { args, slots, outline } = judgement;
  if (isAt(call?.name, cursor)) {
    return {
      at: call.name,
      markdown: paragraphs(sentence(verdictOf(sample) ?? ""), toolHover(outline)),
    };
  }
  if (!isAt(args, cursor)) return undefined;

  const entry = entriesOf(args).find(({ key, value }) => isAt(key, cursor) || isAt(value, cursor));
  const own = slots.filter(({ field }) => field === entry?.name);
  const here = own.length > 0 ? own : slots.filter(({ field }) => !entryOf(args, field));
  const slipped = slippedValue
    .check(sample)
    .filter(({ at }) => isAt(at, cursor) || at === entry?.value);
  const parameter = entry && parameterNamed(outline, entry.name);
  const markdown = paragraphs(
    ...here.map((slot) => `**Slot error:** ${sentence(renderSlot(slot))}`),
    here.length > 0 &&
      paragraphs("The model would get this repair line:", codeBlock(renderSlots(slots), "text")),
    ...slipped.map(({ message }) => `**Slips through.** ${sentence(message)}`),
    parameter
      ? parameterHover(parameter, outline)
      : here.length === 0 && sentence(verdictOf(sample) ?? ""),
  );
  return { at: [entry?.key, entry?.value].find((part) => isAt(part, cursor)) ?? args, markdown };
}
