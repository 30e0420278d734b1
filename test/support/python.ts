import { judgeSamples } from "../../server/src/samples/judge";
import { at, open, plain } from "./engine";

/**
 * What Slotlint says of a module's one tool, in the form in which a real framework's answers are recorded.
 * Each call is JSON text, so that `5.0` stays a float. What is not known is left out.
 */
export function modelled(source, requirements, calls) {
  const lines = calls.map((args) => `{ "name": "probe", "arguments": ${args} }`);
  const workspace = open({ "probe.py": source, "requirements.txt": requirements });
  const [tool] = workspace.toolsIn(at("probe.py"));
  const directory = {
    find: () => [tool],
    names: () => [],
    contextOf: () => workspace.contextOf(tool),
  };
  const samples = judgeSamples({ file: at("calls.args.jsonl"), text: lines.join("\n") }, directory);
  const outcomes = samples.map(({ judgement }, index) => {
    const { rejectedBy, repair, received, isInDoubt } = judgement;
    if (isInDoubt) return undefined;
    return rejectedBy
      ? { error: repair, received: null }
      : { error: null, received: JSON.parse(received ? JSON.stringify(received) : calls[index]) };
  });
  return { tool, schema: plain(tool.schema), outcomes };
}

/** Keeps each number's own text. */
export const parseExactly = (text) =>
  JSON.parse(text, (_, value, { source }) =>
    typeof value === "number" ? JSON.rawJSON(source) : value,
  );
