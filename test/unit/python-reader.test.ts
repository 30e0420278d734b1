import { describe, expect, test } from "vitest";
import { hoverAt } from "../../server/src/features/hover";
import { validatorNamesOf } from "../../server/src/features/summaries";
import { nameOf } from "../../server/src/model/tool";
import {
  afterFix,
  at,
  brief,
  folderWith,
  judged,
  open,
  plain,
  remarksIn,
  schemasIn,
  withCursor,
} from "../support/engine";
import { Workspace } from "../../server/src/workspace/workspace";

const SDK = 'from mcp.server.fastmcp import Context, FastMCP\nmcp = FastMCP("notes")\n';
const FASTMCP = SDK.replace("mcp.server.fastmcp", "fastmcp");
const FIELD = "from typing import Annotated, Optional\nfrom pydantic import BaseModel, Field\n";
const FIND = "def find(query: str, ctx: Context):\n    return search(query)\n";

/** Each tool of the first file as its name, its framework and its parameters. */
function toolsIn(files) {
  return open(files)
    .toolsIn(at(Object.keys(files)[0]))
    .map(
      (tool) =>
        `${nameOf(tool)} ${tool.framework?.title} (${Object.keys(plain(tool.schema).properties ?? { "?": 0 })})`,
    );
}

describe("a function becomes a tool", () => {
  test.each([
    `@mcp.tool()\n${FIND}`,
    `${FIND}mcp.tool()(find)`,
    `${FIND}mcp.add_tool(find)`,
    `${FIND.replace("find", "other")}mcp.tool(name="find")(other)`,
    `${FIND}for each in [find]:\n    mcp.tool()(each)`,
    `${FIND}for name, each in {"find": find}.items():\n    mcp.add_tool(each, name)`,
    `from mcp.server.fastmcp.tools import Tool\n${FIND}made = Tool.from_function(find)`,
    `def register(server):\n    @server.tool()\n    ${FIND.replace("\n", "\n    ")}`,
    `class Notes:\n    def __init__(self, server: FastMCP):\n        self.server = server\n        self.server.tool()(self.find)\n    def find(self, query: str): ...`,
    `class Mine(FastMCP):\n    pass\nmine = Mine()\n@mine.tool()\n${FIND}`,
    `def make() -> FastMCP:\n    return build()\nmade = make()\n@made.tool()\n${FIND}`,
    `def mine(fn):\n    return mcp.tool()(fn)\n@mine\n${FIND}`,
    `import functools\ndef audited(name):\n    def apply(fn):\n        @functools.wraps(fn)\n        def inner(*args, **kwargs):\n            return fn(*args, **kwargs)\n        mcp.tool(name=name)(inner)\n    return apply\n${FIND.replace("find", "other")}audited("find")(other)`,
  ])("in %j", (source) => {
    expect(toolsIn({ "server.py": SDK + source })).toEqual(["find the MCP SDK (query)"]);
  });

  test.each([
    ["from app.core import mcp", "mcp"],
    ["from .core import mcp as server", "server"],
    ["from . import core", "core.mcp"],
    ["import app.core", "app.core.mcp"],
    ["from .core import *", "mcp"],
    ["from elsewhere.core import mcp", "mcp"],
  ])("on a server that comes by %j", (head, server) => {
    const files = {
      "app/tools.py": `${head}\n@${server}.tool\ndef find(query: str): ...`,
      "app/core.py": FASTMCP,
      "app/__init__.py": "",
    };
    expect(toolsIn(files)).toEqual(["find fastmcp (query)"]);
  });

  test.each([
    "from pydantic_ai import Agent\nagent = Agent()\n@agent.tool\ndef find(query: str): ...",
    '# @mcp.tool()\ntext = """\n@mcp.tool()\ndef find(query: str): ...\n"""',
    'template = {"name": "site", "description": "d", "parameters": {"type": {"type": "string"}}}',
  ])("and not in %j", (source) => {
    expect(toolsIn({ "server.py": SDK + source })).toEqual([]);
  });

  test("with types and constants of other files, and follows an edit there", () => {
    const types = (most) => `${FIELD}MOST = ${most}\nCount = Annotated[int, Field(le=MOST)]`;
    const workspace = open({
      "server.py": `${SDK}from kinds import Count\n@mcp.tool()\ndef find(count: "Count"): ...`,
      "kinds.py": types(5),
    });
    const maximum = () =>
      plain(workspace.toolsIn(at("server.py"))[0].schema).properties.count.maximum;
    expect(maximum()).toBe(5);
    workspace.open(at("kinds.py"), types(7));
    expect(maximum()).toBe(7);
  });

  test("of a name that is not known, if its `__name__` is set", () => {
    const source = `${SDK}${FIND}find.__name__ = pick()\nmcp.add_tool(find)`;
    expect(toolsIn({ "server.py": source })).toEqual(["undefined the MCP SDK (query)"]);
  });

  test("with only the description unknown, if that is a computed text", () => {
    const source = `${FIELD}${FASTMCP}def about() -> str:\n    return load()\n@mcp.tool\ndef find(query: Annotated[str, about()]): ...`;
    expect(schemasIn({ "server.py": source }).find.properties.query).toEqual({
      type: "string",
      description: { $unknown: "about()" },
    });
  });

  test("and nothing is said of a signature that a decorator replaces", () => {
    const source = `${SDK}def hiding(fn):\n    fn.__signature__ = public(fn)\n    return fn\n@mcp.tool()\n@hiding\ndef find(progress, tag: str = None): ...`;
    expect(remarksIn({ "server.py": source })).toEqual([]);
    expect(remarksIn({ "server.py": source.replace("@hiding\n", "") })).not.toEqual([]);
  });

  test("with the sections that the Anthropic SDK finds in a tight docstring", () => {
    const source =
      'from anthropic import beta_tool\n@beta_tool\ndef find(query: str):\n    """Finds.\n    Args:\n        query: The words.\n    """';
    expect(schemasIn({ "server.py": source }).find.properties.query.description).toBe("The words.");
  });

  test("and what cannot be followed is not known", () => {
    const source = `${SDK}from shop import Order\n@mcp.tool()\ndef find(order: Order): ...`;
    expect(schemasIn({ "server.py": source }).find.properties.order).toHaveProperty("$unknown");
    expect(judged({ "server.py": source }, { order: 1 }).isInDoubt).toBe(true);
  });
});

const SCHEMA =
  '{"type": "object", "properties": {"query": {"type": "string"}, "exact": {"type": "boolean"}}}';
const lowLevel = (schema, body, decorator = "call_tool()") => `${FIELD}from mcp.server import Server
from mcp.types import Tool
class Query(BaseModel):
    query: str
    exact: bool = False
@server.list_tools()
async def tools():
    return [Tool(name="find", description="d", inputSchema=${schema})]
@server.${decorator}
async def call(name, arguments):
    ${body}`;

describe("a schema that is written out", () => {
  test.each([
    lowLevel(SCHEMA, 'if name == "find":\n        return search(arguments["query"])'),
    lowLevel(
      SCHEMA,
      'match name:\n        case "find":\n            return search(arguments.get("query"))',
    ),
    lowLevel(
      SCHEMA,
      'return TABLE[name](**arguments)\ndef find(query, **rest):\n    return search(query)\nTABLE = {"find": find}',
    ),
    lowLevel(
      "Query.model_json_schema()",
      'if name == "find":\n        return search(Query(**arguments).query)',
    ),
    `class Find:\n    name = "find"\n    parameters = ${SCHEMA}\n    def execute(self, query, exact=False):\n        return search(query)`,
    `from mcp.types import Tool\nclass Base:\n    def __init__(self, name):\n        self.name = name\nclass Find(Base):\n    def __init__(self):\n        super().__init__("find")\n    def describe(self):\n        return Tool(name=self.name, inputSchema=${SCHEMA})\n    def run(self, args):\n        return search(args["query"])`,
    `class Find:\n    @property\n    def name(self):\n        return "find"\n    @property\n    def input_schema(self):\n        return ${SCHEMA}\n    def execute(self, arguments):\n        return search(arguments["query"])`,
    `@offer(name="find", input_schema=${SCHEMA})\ndef find(query, exact=False):\n    return search(query)`,
    `TOOLS = {"find": {"description": "d", "inputSchema": ${SCHEMA}}}\ndef call(name, arguments):\n    if name == "find":\n        return search(arguments["query"])`,
    `${FIELD}from langchain_core.tools import StructuredTool\nclass Query(BaseModel):\n    query: str\n    exact: bool = False\nasync def find(query, exact):\n    return search(query)\nStructuredTool(name="find", description="d", func=None, coroutine=find, args_schema=Query)`,
    `from claude_agent_sdk import tool\n@tool("find", "d", {"query": str, "exact": bool})\nasync def find(args):\n    return search(args["query"])`,
    `${FIELD}from langchain_core.tools import BaseTool\nclass Query(BaseModel):\n    query: str\n    exact: bool = False\nclass Find(BaseTool):\n    name: str = "find"\n    args_schema: type = Query\n    def _run(self, query, exact):\n        return search(query)`,
  ])("is joined to its handler in form %$", (source) => {
    expect(remarksIn({ "server.py": source }).map((each) => each.replaceAll('"', ""))).toEqual([
      "unread-param exact",
    ]);
  });

  test("is named by what a class hands to the constructors of its bases", () => {
    const source = `from mcp.types import Tool
class Base:
    def __init__(self, name):
        self.name = name
class Reading(Base):
    def __init__(self, verb):
        super().__init__(name=f"notes_{verb}")
class Find(Reading):
    def __init__(self):
        super().__init__("find")
    def describe(self):
        return Tool(name=self.name, inputSchema=${SCHEMA})`;
    expect(Object.keys(schemasIn({ "server.py": source }))).toEqual(["notes_find"]);
  });

  test("is listed once, however many a loop hands on", () => {
    const rows = Array.from(
      { length: 300 },
      (_, index) => `{"name": "t${index}", "description": "d", "inputSchema": ${SCHEMA}}`,
    );
    const source = `ROWS = [${rows}]\nfor row in ROWS:\n    offer(name=row["name"], inputSchema=row["inputSchema"])`;
    expect(toolsIn({ "server.py": source })).toHaveLength(300);
    expect(remarksIn({ "server.py": source })).toEqual([]);
  });

  test("is found in a module that its package imports by its full name", () => {
    expect(
      toolsIn({
        "server.py": "from notes import find\noffer(name=find.NAME, input_schema=find.SCHEMA)",
        "notes/__init__.py": "from notes import find",
        "notes/find.py": `NAME = "find"\nSCHEMA = ${SCHEMA}`,
      }),
    ).toEqual(["find undefined (query,exact)"]);
  });

  test("is not fully known if the class that takes it may rewrite it", () => {
    const source = `class Entry:\n    def __post_init__(self): tidy(self)\nEntry(name="find", input_schema=${SCHEMA})`;
    expect(schemasIn({ "server.py": source }).find).toHaveProperty("$unknown");
  });

  test("is not a table of parameters with one named `type`", () => {
    const source =
      '{"name": "find", "description": "d", "parameters": {"type": {"type": "string"}}}';
    expect(toolsIn({ "catalogue.py": source })).toEqual([]);
  });

  test("is not an object of the project's own class", () => {
    expect(
      toolsIn({ "flows.py": 'class Form: ...\nFlow(name="A flow", input_schema=Form())' }),
    ).toEqual([]);
  });

  test.each([
    ['{"type": "string", "pattern": "^\\\\w+$"}', "Zoë", "Zoe"],
    ['{"type": "string", "pattern": "^a$"}', "a\n", "a"],
    ['{"multipleOf": 0.01}', 19.99, "a"],
  ])("has no verdict where Python differs from JSON Schema on %s", (schema, odd, usual) => {
    const files = {
      "server.py": lowLevel(
        `{"type": "object", "properties": {"a": ${schema}}}`,
        "return run(arguments)",
      ),
      "requirements.txt": "mcp==1.28.1",
    };
    expect([odd, usual].map((a) => !!judged(files, { a }).isInDoubt)).toEqual([true, false]);
  });

  test.each([
    ["mcp>=1.0", []],
    ["mcp==1.9.0", ['ignored-keyword "maximum"']],
  ])(
    "in a class is taken to be unchecked only where the server cannot check it: %s",
    (mcp, expected) => {
      const source = `class Wait:\n    name = "wait"\n    input_schema = {"type": "object", "properties": {"n": {"type": "integer", "maximum": 9}}}\n    def execute(self, arguments):\n        time.sleep(arguments["n"])\nimport time\n@server.call_tool()\ndef call(name, arguments): ...`;
      expect(remarksIn({ "server.py": source, "requirements.txt": mcp })).toEqual(expected);
    },
  );

  test("is not charged with what its dispatcher reads for every tool", () => {
    const body =
      'if "page" in arguments:\n        turn(arguments["page"])\n    if name == "find":\n        return search(arguments["query"], arguments["exact"], arguments["sort"])';
    expect(remarksIn({ "server.py": lowLevel(SCHEMA, body) })).toEqual(['undeclared-read "sort"']);
  });

  test.each([
    ["mcp==1.9.4", "call_tool()", "none"],
    ["mcp==1.28.1", "call_tool()", "full"],
    ["mcp==1.28.1", "call_tool(validate_input=False)", "none"],
  ])("with %s and %s has the validator %s", (requirements, decorator, validator) => {
    const workspace = open({
      "server.py": lowLevel(SCHEMA, "pass", decorator),
      "requirements.txt": requirements,
    });
    const [tool] = workspace.toolsIn(at("server.py"));
    expect(validatorNamesOf(tool, workspace.contextOf(tool))).toEqual([validator]);
  });
});

describe("a parameter is not called unread", () => {
  test.each([
    "@mcp.tool()\n@audited\ndef find(query: str, exact: bool):\n    return search(query)",
    "@mcp.tool()\ndef find(query: str, exact: bool):\n    return search(query, **locals())",
    "@mcp.tool()\ndef find(query: str, exact: bool):\n    del exact\n    return search(query)",
    '@mcp.tool()\ndef find(query: str, exact: bool):\n    return search(f"{query:{exact}}")',
    "class Base:\n    def run(self, query, exact):\n        raise NotImplementedError\nindex: Base = load()\n@mcp.tool()\ndef find(query: str, exact: bool):\n    search(query)\n    return index.run(query, exact=exact)",
    "class Index:\n    def run(self, query, exact=False):\n        return self.client.get(query, exact)\n@mcp.tool()\ndef find(query: str, exact: bool):\n    return Index().run(exact=exact, query=query)",
    "ready = False\ndef start():\n    global ready\n    ready = True\n@mcp.tool()\ndef find(query: str, exact: bool):\n    return search(query, ready and exact)",
  ])("in %j", (source) => {
    expect(remarksIn({ "server.py": SDK + source })).toEqual([]);
  });
});

describe("a file", () => {
  const tool = (name, parameter) =>
    `@mcp.tool()\ndef ${name}(${parameter}):\n    return search(tag)\n`;
  const NULL_DEFAULT = tool("last", "tag: str = None");

  test.each(["tag: str = (", 'tag: str = "a', "tag: str,, a", "tag: = 1"])(
    "with %j in one tool keeps the findings of the others",
    (broken) => {
      const rules = remarksIn({ "server.py": SDK + tool("first", broken) + NULL_DEFAULT }).map(
        (each) => each.split(" ")[0],
      );
      expect(rules.sort()).toEqual(["null-default", "syntax-error"]);
    },
  );

  test.each([
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["tabs", (text) => text.replaceAll("    ", "\t")],
    ["comments", (text) => text.replaceAll("\n", "  # it's (\n")],
    ["other scripts", (text) => `título = "😀"\n${text}`],
  ])("with %s has the same findings", (_, change) => {
    expect(remarksIn({ "server.py": change(SDK + NULL_DEFAULT) })).toEqual(["null-default str"]);
  });

  test("takes an ignore comment above a tool or beside a parameter", () => {
    const comment = "# slotlint-ignore null-default: known";
    expect(remarksIn({ "server.py": `${SDK}${comment}\n${NULL_DEFAULT}` })).toEqual([]);
    expect(remarksIn({ "server.py": SDK + NULL_DEFAULT.replace("):", `):  ${comment}`) })).toEqual(
      [],
    );
  });

  test("that nests too deeply is refused in words", () => {
    const deep = `${"list[".repeat(2000)}int${"]".repeat(2000)}`;
    expect(
      open({ "server.py": SDK + tool("deep", `tag: ${deep}`) }).findingsIn(at("server.py")),
    ).toMatchObject([{ rule: "unreadable-input" }]);
  });

  test("is read again like a fresh one after each edit", () => {
    const source = `${FIELD}${SDK}MOST = 5\n${tool("first", "tag: int = Field(9, le=MOST)")}${NULL_DEFAULT}`;
    const workspace = open({ "server.py": source });
    for (let end = source.length; end > 0; end -= 3) {
      const text = source.slice(0, end - 3) + source.slice(end);
      workspace.open(at("server.py"), text);
      expect(brief(workspace.findingsIn(at("server.py"))), text).toEqual(
        remarksIn({ "server.py": text }),
      );
    }
  });
});

test("a scan skips tests and environments, and takes versions from what is installed", async () => {
  const source = `${FASTMCP}@mcp.tool\ndef find(query: str): ...`;
  const packages = "env/lib/python3.12/site-packages";
  const root = folderWith({
    "server.py": source,
    "test_server.py": source,
    [`${packages}/other.py`]: source,
    "requirements.txt": "fastmcp==3.1.0",
    ".venv/pyvenv.cfg": "",
    [`${packages.replace("env", ".venv")}/fastmcp-2.12.5.dist-info/METADATA`]: "",
  });
  const workspace = new Workspace(console.error);
  workspace.roots = [root];
  await workspace.scanAtOnce(root, console.error);
  expect(
    workspace.tools().map((tool) => validatorNamesOf(tool, workspace.contextOf(tool))),
  ).toEqual([["full", "pydantic"]]);
});

test.each([
  ["uv.lock", '[[package]]\nname = "fastmcp"\nversion = "2.14.3"', undefined],
  ["pyproject.toml", 'dependencies = ["fastmcp[all]>=2.14,<3"]', undefined],
  ["pyproject.toml", 'fastmcp = "^3.1"', false],
  ["requirements.txt", "FastMCP~=3.1.0  # pinned", false],
])("%s with %j decides whether the root is closed", (name, text, closed) => {
  const { find } = schemasIn({
    "server.py": `${FASTMCP}@mcp.tool\ndef find(query: str): ...`,
    [name]: text,
  });
  expect(find.additionalProperties).toBe(closed);
});

test.each([
  [
    "tag: Annotated[str, Field(description='d')] = None",
    "Allow",
    "tag: Annotated[str | None, Field(description='d')] = None",
  ],
  [
    "tag: int = None, b: Optional[int] = None",
    "Allow",
    "tag: Optional[int] = None, b: Optional[int] = None",
  ],
  ["tag: 'int' = None", "Allow", "tag: 'int | None' = None"],
  ["tag: int = Field(minimum=1)", "`ge`", "tag: int = Field(ge=1)"],
  ["tag: int = Field(descripton='d')", "`description`", "tag: int = Field(description='d')"],
  [
    "tag: int | None = Field(..., description='Optional.')",
    "default",
    "tag: int | None = Field(None, description='Optional.')",
  ],
])("%s is fixed", (before, title, after) => {
  const source = (parameters) =>
    `${FIELD}${SDK}@mcp.tool()\ndef find(${parameters}):\n    return search(locals())`;
  expect(afterFix("server.py", source(before), title)).toBe(source(after));
});

test("a fix adds the import that it needs, after a docstring", () => {
  const source = (head, parameter) =>
    `"""Notes."""\n${head}from pydantic import Field\n${SDK}@mcp.tool()\ndef find(${parameter}):\n    return search(unit)`;
  expect(
    afterFix("server.py", source("", 'unit: str = Field("km", enum=["km", "mi"])'), "Literal"),
  ).toBe(source("from typing import Literal\n", 'unit: Literal["km", "mi"] = Field("km")'));
});

test.each([
  ["def |>find(count: int = Field(1, le=9, minimum=0)):", "2 of 3 constraints enforced"],
  [
    "def find(|>count: int = Field(1, le=9, minimum=0)):",
    "Enforced by pydantic: `maximum` and `type`",
  ],
  ["def find(count: int = Field(1, le=9, |>minimum=0)):", "**Not enforced** by pydantic"],
])("the hover in %s", (head, words) => {
  const [workspace, cursor] = withCursor(
    "server.py",
    `${FIELD}${SDK}@mcp.tool()\n${head}\n    return search(count)`,
  );
  expect(hoverAt(workspace, cursor).markdown).toContain(words);
});

test("a sample goes on into the function, with what pydantic has made of it", () => {
  const files = {
    "server.py": `${SDK}@mcp.tool()\ndef find(count: int):\n    if count > 9:\n        raise ValueError("No")\n    return search(count)`,
  };
  expect(judged(files, { count: "5" }).received).toEqual({ count: 5 });
  expect(["5", "50"].map((count) => judged(files, { count }).byHandler().outcome)).toEqual([
    "accepts",
    "refuses",
  ]);
});

test("a habit of `None` defaults is one warning for a file, and hints after it", () => {
  const tool = (name) => `@mcp.tool()\ndef ${name}(tag: str = None):\n    return search(tag)\n`;
  const workspace = open({ "server.py": SDK + ["find", "count", "tag"].map(tool).join("") });
  expect(workspace.findingsIn(at("server.py")).map(({ severity }) => severity)).toEqual([
    "warning",
    "hint",
    "hint",
  ]);
});

test("a name that is missing from a body is a syntax error", () => {
  const source = `${SDK}@mcp.tool()\ndef find(query: str):\n  */  """Finds."""\n    return search(query)\n`;
  expect(
    open({ "server.py": source })
      .findingsIn(at("server.py"))
      .map(({ rule }) => rule),
  ).toEqual(["syntax-error"]);
});

test("a function that is only known at run time counts as a tool that is not readable", () => {
  const source = `${SDK}def chosen():\n    yield from ALL\nfor each in chosen():\n    mcp.add_tool(each)`;
  expect(open({ "server.py": source }).toolsIn(at("server.py"))).toMatchObject([
    { schema: { kind: "unknown" } },
  ]);
});

test("a model with no fields leaves nothing unread", () => {
  const source = `${FIELD}${SDK}class Nothing(BaseModel): ...\n@mcp.tool()\ndef ping(request: Nothing | None = None):\n    return send()`;
  expect(remarksIn({ "server.py": source })).toEqual([]);
});

test("each function that a comprehension may pick is a tool", () => {
  const source = `${SDK}${FIND}def count(): ...\nfor each in [fn for fn in [find, count] if allowed(fn)]:\n    mcp.add_tool(each)`;
  expect(Object.keys(schemasIn({ "server.py": source }))).toEqual(["find", "count"]);
});
