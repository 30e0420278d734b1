const lines = (text) => text.trim().split(/\n\s*/);

const PRELUDE = `import dataclasses, datetime, enum, functools, uuid
from typing import Annotated, Any, Dict, List, Literal, Optional, Union
from typing_extensions import NotRequired, TypedDict
from annotated_types import Ge, MaxLen
from pydantic import BaseModel, ConfigDict, Field, PositiveInt, StrictInt
seen = []

class Colour(str, enum.Enum):
    """A colour."""
    RED = "red"
    BLUE = "blue"

class Level(enum.IntEnum):
    LOW = 1
    HIGH = 2

class Point(BaseModel):
    """A point.

    On a plane."""
    x: int = Field(ge=0)
    y_value: Optional[float] = None

class Named(Point):
    model_config = ConfigDict(extra="forbid")
    label: str = Field("none", alias="Label")

class Tree(BaseModel):
    x: int
    twigs: List["Tree"] = []

class Row(TypedDict):
    x: int
    tags: NotRequired[list[str]]

@dataclasses.dataclass
class Box:
    """A box."""
    x: int
    colour: Colour = Colour.RED

class Plain:
    pass

Count = Annotated[int, Field(ge=1, le=9)]`;

/** An annotation, a valid value in JSON, a default in Python, and constraints that suit it. */
const TYPES = lines(`
  str ; "abc" ; "abc" ; min_length=2 / max_length=3 / pattern=r"^[a-z]+$"
  int ; 4 ; 4 ; ge=1 / gt=0, lt=5 / multiple_of=2 / le=10
  float ; 2.5 ; 1.5 ; le=2.5 / gt=0
  bool ; true ; False
  Any ; 1 ; 0
  list[str] ; ["a"] ; ["a"] ; max_length=1 / min_length=1
  List[int] ; [1, 2] ; []
  list ; [1] ; []
  tuple[int, str] ; [1, "a"] ; (1, "b")
  tuple[int, ...] ; [1] ; ()
  set[int] ; [1] ; None
  dict ; {"a": 1} ; {}
  Dict[str, int] ; {"a": 1} ; {} ; max_length=1
  Literal["red", "blue"] ; "red" ; "red"
  Literal[1, 2] ; 1 ; 2
  Literal["red"] ; "red" ; "red"
  Union[int, str] ; 1 ; "a"
  Union[str, list[str]] ; "a" ; "a" ; max_length=2
  Union[int, float] ; 1 ; 1
  Union[Point, Row, bool] ; {"x": 1} ; False
  Colour ; "red" ; Colour.BLUE
  Level ; 1 ; Level.LOW
  Point ; {"x": 1} ; None
  Named ; {"x": 1, "Label": "a"} ; None
  Tree ; {"x": 1, "twigs": [{"x": 2}]} ; None
  Row ; {"x": 1} ; None
  Box ; {"x": 1} ; None
  list[Point] ; [{"x": 1}] ; []
  Count ; 3 ; 3
  list[Count] ; [3] ; []
  PositiveInt ; 3 ; 3
  StrictInt ; 3 ; 3
  Annotated[int, Ge(2)] ; 3 ; 3
  Annotated[str, MaxLen(3)] ; "a" ; "a"
  datetime.date ; "2020-01-01" ; None
  uuid.UUID ; "123e4567-e89b-12d3-a456-426614174000" ; None`).map((line) => line.split(" ; "));

const ODD_VALUES = lines(`
  null | true | 0 | -3 | 5.0 | 2.5 | 1e20 | 100 | "" | "5" | " 5 " | "5.0" | "1e3" | "yes" | "red" | "it's" | "[1]" | "null"
  "{\\"x\\": 1}" | "${"é".repeat(40)}" | [] | [1, "a", null] | ["a", "b"] | {} | {"x": -1} | {"x": "2", "other": 1}`).flatMap(
  (line) => line.split(" | "),
);

export function moduleOf({ head }, decorator, parameters, names, doc = "Probes.") {
  return `${PRELUDE}
${head}

@${decorator}
def probe(${parameters}) -> str:
    """${doc}"""
    seen.append({${names.map((name) => `"${name}": ${name}`).join(", ")}})
    return "ok"
`;
}

/** Modules with one tool each, and calls that are valid or wrong in one place. */
export function casesFor(framework, seed, count) {
  let state = seed;
  const pick = (items) => items[(state = (state * 48271) % 2147483647) % items.length];
  function parameter(name) {
    const [plain, value, fallback, constraints = ""] = pick(TYPES);
    const type = pick([plain, plain, `Optional[${plain}]`]);
    const settings = [
      pick(["", 'description="Set."']),
      pick(["", ...constraints.split(" / ")]),
      pick(["", "", "", 'title="T"']),
    ].filter(Boolean);
    const ways = [
      type,
      `${type} = ${fallback}`,
      `${type} = None`,
      `${type} = Field(${settings})`,
      `${type} = Field(${[fallback, ...settings]})`,
      `Annotated[${type}, Field(${settings})]`,
      `Annotated[${type}, Field(${settings})] = ${fallback}`,
      `Annotated[${type}, "Remarked."] = ${fallback}`,
    ];
    return { name, value, text: `${name}: ${pick(ways)}` };
  }
  return Array.from({ length: count }, () => {
    const all = ["first", pick(["max_n2", "title", "type"])].map(parameter);
    const names = all.map(({ name }) => name);
    const doc = `Probes.\n\n    Args:\n        first: The first,\n            at length.\n    `;
    const call = (changes) => {
      const entries = Object.entries({
        ...Object.fromEntries(all.map(({ name, value }) => [name, value])),
        ...changes,
      });
      return `{${entries.flatMap(([key, value]) => (value ? `"${key}": ${value}` : [])).join(", ")}}`;
    };
    const odd = Array.from({ length: 8 }, () => call({ [pick(names)]: pick(ODD_VALUES) }));
    return {
      source: moduleOf(
        framework,
        pick(framework.decorators),
        `*, ${all.map(({ text }) => text).join(", ")}`,
        names,
        doc,
      ),
      calls: [call({}), call({ first: undefined }), call({ other: "1" }), ...odd],
    };
  });
}
