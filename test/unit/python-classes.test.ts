import { describe, expect, test } from "vitest";
import { at, judged, open, remarksIn, schemasIn } from "../support/engine";

const HEAD = `from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, auto
from typing import Annotated, Final
from mcp.server.fastmcp import FastMCP
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, field_validator, with_config
mcp = FastMCP("notes")
`;

/** A server whose one tool takes an `Item`. */
const serverWith = (definitions) => ({
  "server.py": `${HEAD}${definitions}\n@mcp.tool()\ndef find(item: Item):\n    return search(item)\n`,
});

describe("a type that is made in a way that is not modelled", () => {
  test.each([
    '@with_config(ConfigDict(extra="forbid"))\n@dataclass\nclass Item:\n    n: int',
    '@dataclass\nclass Item:\n    n: int = field(default=1, metadata={"ge": 1})',
    "MOST = 1\nMOST *= 2\nclass Item(BaseModel):\n    n: int = Field(le=MOST)",
    'class Item(Enum):\n    A, B = "a", "b"\n    C = "c"',
    "class Item(Enum):\n    def _generate_next_value_(name, *rest): return name\n    A = auto()",
    "class A(BaseModel):\n    n: int\nclass B(A): ...\nclass C(A):\n    n: str\nclass Item(B, C): ...",
    "type Item = Annotated[int, Field(gt=0)]",
  ])("has no complete schema and no verdict: %s", (definitions) => {
    const files = serverWith(definitions);
    expect(JSON.stringify(schemasIn(files).find)).toContain("$unknown");
    expect(judged(files, { item: { n: 2 } }).isInDoubt).toBe(true);
  });
});

describe("a class", () => {
  test("may have several statements on a line", () => {
    const { $defs } = schemasIn(serverWith('class Item(Enum):\n    A = "a"; B = "b";')).find;
    expect($defs.Item.enum).toEqual(["a", "b"]);
  });

  test.each([
    "class Item(BaseModel):\n    VERSION: Final[int] = 3\n    n: int",
    "@dataclass\nclass Item:\n    _: KW_ONLY\n    n: int",
  ])("publishes only its fields: %s", (definitions) => {
    expect(Object.keys(schemasIn(serverWith(definitions)).find.$defs.Item.properties)).toEqual([
      "n",
    ]);
  });

  test.each([
    ["str_strip_whitespace=True", "str = Field(min_length=1)", " "],
    ["strict=True", "tuple[int, int]", [1, 2]],
  ])("with %s refuses what it would take without", (setting, type, value) => {
    const errorsWith = (config) =>
      judged(
        serverWith(
          `class Item(BaseModel):\n    model_config = ConfigDict(${config})\n    n: ${type}`,
        ),
        { item: { n: value } },
      ).errors;
    expect(errorsWith(setting)).toHaveLength(1);
    expect(errorsWith("")).toEqual([]);
  });

  test("may mend a value in a validator that it assigns", () => {
    const files = serverWith(
      'class Item(BaseModel):\n    n: int = None\n    _mend = field_validator("n", mode="before")(mend)',
    );
    expect(judged(files, { item: { n: "one" } }).isInDoubt).toBe(true);
    expect(remarksIn(files)).toEqual([]);
  });
});

test("it is not safe to allow `None` where a validator function would get it", () => {
  const isSafeFor = (type) =>
    open(serverWith(`class Item(BaseModel):\n    n: ${type} = None`))
      .findingsIn(at("server.py"))[0]
      .fixes()[0].safe;
  expect([isSafeFor("int"), isSafeFor("Annotated[int, AfterValidator(abs)]")]).toEqual([
    true,
    false,
  ]);
});

test("a slip in a `Field` is corrected to pydantic's own word", () => {
  const files = serverWith("class Item(BaseModel):\n    n: str = Field(max_lenght=3)");
  expect(open(files).findingsIn(at("server.py"))[0].message).toContain("Use `max_length`.");
});
