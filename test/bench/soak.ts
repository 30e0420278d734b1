import { connect } from "../support/client";
import { LANGUAGES, toolsOf } from "./inputs";
import { ENV, heading, residentMebibytes, row } from "./measure";

const EDITS = 10_000;

/** Types and deletes in one tool after another, half of the time leaving a quote open. */
export async function soak() {
  heading("Memory after edits, 200 tools", "2,000", "4,000", "6,000", "8,000", "10,000");
  for (const [name, language] of Object.entries(LANGUAGES)) {
    const client = await connect({ env: ENV });
    const path = `/bench/${language.name}`;
    await client.open(path, language.write(toolsOf(200)), language.id);
    const sizes = [];
    for (let edit = 2; edit <= EDITS; edit += 2) {
      const { end } = client.rangeOf(path, "What to look for", `"search_${(edit * 37) % 199}"`);
      await client.replace(path, { start: end, end }, edit % 4 === 0 ? "x" : '"');
      await client.diagnostics(path);
      await client.replace(path, { start: end, end: { ...end, character: end.character + 1 } }, "");
      await client.diagnostics(path);
      if (edit % 2000 === 0) sizes.push(residentMebibytes(client.pid));
    }
    client.stop();
    row(name, "MiB", ...sizes);
  }
}
