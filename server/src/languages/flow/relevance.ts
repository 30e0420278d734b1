import type { Read } from "../../model/handler";
import { entriesOf, entryOf, get, stringOf, stringsOf, type Value } from "../../model/value";
import { likelyName } from "../../schema/spelling";
import type { HeldArgument } from "./held";

/** Says which arguments a schema has promises about, so that the others are not followed through helpers. */
export class Relevance {
  constructor(private readonly schema: Value) {}

  declares(name: string): boolean {
    return entryOf(get(this.schema, "properties"), name) !== undefined;
  }

  /** Whether a name is a parameter's, or a likely slip for one. */
  mayMean(name: string): boolean {
    const names = entriesOf(get(this.schema, "properties")).map((entry) => entry.name);
    return this.declares(name) || likelyName(name, names) !== undefined;
  }

  /** Nothing more can be learnt about a plain string, number or flag once it has been taken out of the JSON. */
  isWorthFollowing({ path, read, type }: HeldArgument, reads: readonly Read[]): boolean {
    const [name = ""] = path;
    const property = path.length === 1 ? get(get(this.schema, "properties"), name) : undefined;
    const isPlain =
      property?.kind === "object" &&
      !property.open &&
      !/object|array|^$/.test(stringOf(get(property, "type")) ?? "") &&
      property.entries.every(
        (entry) => /^(type|description|title)$/.test(entry.name) || entry.key.isImplied,
      );
    if (!isPlain || (read && !type && !read.accessor)) return true;
    // A required one may still be refused, or be given a default.
    const isRequired = stringsOf(get(this.schema, "required")).includes(name);
    return (
      isRequired &&
      !type &&
      (read !== undefined || reads.some((each) => each.fallback && each.path[0] === name))
    );
  }
}
