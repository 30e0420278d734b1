import { rename } from "../../model/change";
import { code } from "../../model/phrasing";
import { entriesOf, entryOf, get, isSettled } from "../../model/value";
import { likelyName } from "../../schema/spelling";
import { callWith } from "../example-text";
import type { SampleRule } from "../rule";
import { didYouMean } from "../wording";

export const misspeltArgument: SampleRule = {
  name: "misspelt-argument",
  category: "sample",
  severity: "warning",
  summary: "An undeclared argument is close to a declared one.",
  explanation: "An open schema lets any name pass, so the value is lost and nobody is told.",
  examples: [{ form: "sample", bad: callWith('"cuont": 5'), good: callWith('"count": 5') }],
  check({ judgement }) {
    if (judgement?.args.kind !== "object") return [];
    const { args, errors, tree } = judgement;
    const properties = get(tree.root.value, "properties");
    return args.entries.flatMap((entry) => {
      if (entryOf(properties, entry.name) || !isSettled(properties)) return [];
      const absent = entriesOf(properties)
        .map(({ name }) => name)
        .filter((name) => !entryOf(args, name));
      const intended = likelyName(entry.name, absent);
      if (intended === undefined || errors.some(({ path }) => path[0] === entry.name)) return [];
      return {
        at: entry.key,
        message: `${code(entry.name)} is not a declared parameter, so its value is lost.${didYouMean([intended])}`,
        fixes: () => [
          { title: `Rename to ${code(intended)}`, changes: [rename(args, entry, intended)] },
        ],
      };
    });
  },
};
