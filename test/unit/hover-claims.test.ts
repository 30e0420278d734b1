import { describe, expect, test } from "vitest";
import { hoverAt } from "../../server/src/features/hover";
import { summarise } from "../../server/src/features/summaries";
import { rmcpWith } from "../../server/src/rules/example-text";
import {
  at,
  envelope,
  judged,
  objectOf,
  open,
  packageWith,
  plain,
  problemsIn,
  withCursor,
} from "../support/engine";
import { asJson, toolIn } from "../support/frameworks";

const FIELDS = [
  "z.string().|>nullable().optional()",
  "z.string().nullable().|>optional()",
  "z.string().|>optional()",
  "z.string().|>nullish()",
  "z.number().|>default(5).optional()",
  "z.number().nullable().|>default(5)",
  "z.number().|>optional().catch(5)",
  "z.coerce.|>number().min(1)",
  "z.coerce.|>boolean()",
  "z.string().|>trim().toLowerCase()",
  "z.string().|>datetime()",
  "z.string().|>datetime({ offset: true })",
  "z.|>object({ b: z.number() })",
  "z.|>object({ b: z.number() }).strict()",
  "z.object({ b: z.number() }).|>strict().passthrough()",
];

const CLAIM =
  /(Leaving it out|A key that is not declared|`[^`]*`) (?:(is rejected)|passes, and the handler gets (?:nothing|`([^`]*)`))/g;

describe.each([
  ["sdk", 3],
  ["sdk", 4],
  ["agents", 4],
])("in %s with Zod %i", (name, major) => {
  const isModelled = (field) => name !== "agents" || !/default\(5\).optional|catch/.test(field);
  test.each(FIELDS.filter(isModelled))(
    "the hover on %s says what the real package does",
    async (field) => {
      const { files } = toolIn(name, major, `z.object({ a: ${field} })`);
      const real = await toolIn(name, major, `z.object({ a: ${field.replace("|>", "")} })`).start();
      const claims = [
        ...hoverAt(...withCursor("tool.ts", files["tool.ts"], files)).markdown.matchAll(CLAIM),
      ];
      expect(claims).not.toEqual([]);
      for (const [sentence, subject, isRejected, gets] of claims) {
        const isKey = subject.startsWith("A key");
        const a = isKey
          ? { b: 1, c: "x" }
          : subject.startsWith("`")
            ? JSON.parse(subject.slice(1, -1))
            : undefined;
        const { received } = asJson(await real.call(asJson({ a })));
        const got = received && JSON.stringify(isKey ? received.a.c : received.a);
        expect([!received, got], sentence).toEqual([!!isRejected, gets]);
      }
    },
  );
});

test.each([
  [{ anyOf: [{ type: "string" }, { type: "null" }] }, "string or null"],
  [{ oneOf: [{ $ref: "#/$defs/Id" }, { enum: ["a", true] }] }, "integer or string or boolean"],
  [{ type: "string", nullable: true }, "string or null"],
  [{ anyOf: [{ type: "string" }, {}] }, "any type"],
  [{ $ref: "other.json" }, "not known"],
])("%j is shown as %s", (a, label) => {
  const text = envelope(objectOf({ a }, { $defs: { Id: { type: "integer" } } })).replace(
    '"a"',
    '"|>a"',
  );
  expect(hoverAt(...withCursor("t.json", text)).markdown).toContain(`: ${label},`);
});

test("a gap behind an enforced keyword is counted", () => {
  const text = rmcpWith(
    "page: Page,\n}\n#[derive(Deserialize, JsonSchema)]\nstruct Page {\n#[schemars(range(max = 9))] n: u8,",
  ).replace("find(args)", "vec![0; args.page.n]");
  const workspace = open({ "a.rs": text });
  const [tool] = workspace.tools();
  expect(summarise(tool, workspace.contextOf(tool)).coverage).toBe("2 of 3 constraints enforced");
});

test.each([
  ["z.string({ error: (issue) => issue.code })", "", ""],
  ["z.string().min(2, TOO_SHORT)", "", ""],
  ["z.string().min(2)", "z.config({ customError });", ""],
  ['z.string().min(2, "Longer")', "", "Longer at a"],
])("the model's text for %s is only given where it is known", (field, prelude, ending) => {
  const { repair, rejectedBy } = judged(toolIn("sdk", 4, `{ a: ${field} }`, prelude).files, {
    a: field.includes("min") ? "" : 1,
  });
  expect([rejectedBy.name, repair.replace(/.*tool t: /, "")]).toEqual(["zod", ending]);
});

describe("where a project may have several releases", () => {
  const filesWith = (zod, field, others = {}) => ({
    ...toolIn("sdk", 4, `{ a: ${field} }`).files,
    ...packageWith({ zod }),
    ...others,
  });

  test("what differs between them is not known", () => {
    const files = filesWith("^4.1.0", "z.string().max(2).email()");
    expect(plain(open(files).toolsIn(at("tool.ts"))[0].schema).properties.a).toMatchObject({
      maxLength: 2,
      pattern: { $unknown: expect.any(String) },
    });
    expect(judged(filesWith("^4.1.0", "z.string().max(2)"), { a: "😀😀" }).isInDoubt).toBe(true);
    expect(problemsIn(filesWith("^4.1.0", "z.record(z.string())"))).toEqual([]);
  });

  test.each([
    ["4.3.6", {}],
    ["catalog:", { "pnpm-workspace.yaml": "catalog:\n  zod: ~4.3.0 # pinned\n" }],
    ["catalog:old", { "pnpm-workspace.yaml": "catalogs:\n  old:\n    'zod': 4.3.6\n" }],
    ["catalog:", { "../package.json": '{ "workspaces": { "catalog": { "zod": "4.3.6" } } }' }],
  ])("%s pins one, with %j", (zod, others) => {
    expect(problemsIn(filesWith(zod, "z.record(z.string())", others))).toEqual([
      "non-json-type z.record",
    ]);
  });
});
