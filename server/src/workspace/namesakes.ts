import { dirname } from "node:path";
import { stemOf } from "../languages/json/bare";
import { lowest } from "../model/collections";
import { ancestorsOf } from "../model/paths";
import { fileOf, type Tool } from "../model/tool";

/** Finds the nearest among many tools of one name, without measuring the way to each. */
export class Namesakes {
  /** By a file's stem, or none for any, and a folder: the tools that lie least deep below it. */
  private readonly below = new Map<string, { depth: number; tools: Tool[] }>();

  constructor(all: readonly Tool[]) {
    // Source shows what a tool's validator is, which a snapshot of it does not.
    for (const tool of lowest(all, ({ surroundings }) => Number(surroundings === "traffic"))) {
      const file = fileOf(tool);
      ancestorsOf(dirname(file)).forEach((folder, depth) => {
        for (const key of [`${stemOf(file)}\0${folder}`, folder]) {
          const best = this.below.get(key);
          if (best?.depth === depth) best.tools.push(tool);
          else if (!best || depth < best.depth) this.below.set(key, { depth, tools: [tool] });
        }
      });
    }
  }

  /** Those in a file of the same stem come first. More than one is a tie. */
  nearest(file: string): Tool[] {
    const [sameStem = [], any = []] = [`${stemOf(file)}\0`, ""].map((prefix) =>
      ancestorsOf(dirname(file)).flatMap((folder, up) => {
        const best = this.below.get(prefix + folder);
        return best ? { steps: up + best.depth, tools: best.tools } : [];
      }),
    );
    return lowest(sameStem.length > 0 ? sameStem : any, ({ steps }) => steps).flatMap(
      ({ tools }) => tools,
    );
  }
}
