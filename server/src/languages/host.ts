import type { Handler } from "../model/handler";
import type { Tool } from "../model/tool";
import type { Found, Lookups } from "./lookups";
import type { Find } from "./questions";

/** The source file that serves the tools of a JSON file. Their handlers are looked for from there. */
export interface Host<F extends Found> {
  readonly find: Find<F>;
  readonly handlerOf: (tool: Tool, lookups: Lookups<F>) => Handler | undefined;
}
