import { createRequire } from "node:module";
import { resolve } from "node:path";
import { Validator } from "@cfworker/json-schema";
import Ajv from "ajv";
import { callsOf, toolsOf } from "./inputs";
import { installed } from "./installed";
import { heading, interleaved, milliseconds, row } from "./measure";

export async function benchLibrary() {
  const { validate } = createRequire(resolve("package.json"))(installed("library.js"));
  const schema = () => toolsOf(2)[1].inputSchema;
  const calls = callsOf(100_000, 1).map((call) => call.arguments);
  const ajv = new Ajv({ allErrors: true });
  const preparers = {
    ours: (given) => (args) => validate(given, args),
    ajv: (given) => ajv.compile(given),
    cfworker(given) {
      const validator = new Validator(given, { shortCircuit: false });
      return (args) => validator.validate(args);
    },
  };
  const microseconds = (count, work) =>
    interleaved(
      7,
      Object.fromEntries(
        Object.entries(preparers).map(([name, prepare]) => [
          name,
          async () => ((await milliseconds(() => work(prepare))) * 1000) / count,
        ]),
      ),
    );

  const warm = await microseconds(calls.length, (prepare) => {
    const check = prepare(schema());
    for (const args of calls) check(args);
  });
  const cold = await microseconds(200, (prepare) =>
    calls.slice(0, 200).forEach((args) => prepare(schema())(args)),
  );
  heading("The library's `validate`", "Slotlint", "Ajv", "@cfworker/json-schema");
  row("one call, schema prepared", "µs", warm.ours, warm.ajv, warm.cfworker);
  row("the first call of a new schema", "µs", cold.ours, cold.ajv, cold.cfworker);
}
