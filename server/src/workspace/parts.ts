import type { Reader } from "../languages/reading";
import type { Compile } from "../schema/conformant";
import type { Host } from "../schema/outline";

/** What a shell hands to the workspace. */
export interface Parts {
  readonly readTypeScript: Reader;
  readonly compile: Compile;
  readonly logFailure: Host["logFailure"];
}
