import { parseArgs } from "node:util";
import { benchGrowth, benchLog, benchScan } from "./commands";
import { benchLibrary } from "./library";
import { heading } from "./measure";
import { preparePeers } from "./peers";
import { benchServers } from "./servers";
import { soak } from "./soak";

/** `npm run bench -- [--only servers|scan|log|growth|library|soak]... [FOLDER...]` prints Markdown tables. */
async function main() {
  const { values, positionals: folders } = parseArgs({
    options: { only: { type: "string", multiple: true } },
    allowPositionals: true,
  });
  const wants = (part) => values.only?.includes(part) ?? part !== "soak";
  const { jsonServer, astGrep } = preparePeers();
  heading("Measure", "Slotlint", "Peer", "Ratio");

  if (wants("scan") && folders.length > 0) await benchScan(astGrep, folders);
  if (wants("servers")) await benchServers(jsonServer);
  if (wants("log")) benchLog();
  if (wants("growth")) await benchGrowth();
  if (wants("library")) await benchLibrary();
  if (wants("soak")) await soak();
}

main();
