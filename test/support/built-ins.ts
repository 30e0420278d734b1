/** Conditions that use the built-ins which the evaluator knows. `n` is 11, and `LONG` a list of thirty numbers. */

const lines = (text) => text.trim().split(/\n\s*/);

const LONG = `[${Array.from({ length: 30 }, (_, index) => index).join(", ")}]`;

export const TYPESCRIPT_CONDITIONS = lines(`
  Number(String(n)) === 11
  parseInt(n + ".9") === 11
  parseFloat(n + ".5") === 11.5
  Math.floor(n / 2) === 5
  Math.ceil(n / 2) === 6
  Math.round(n / 2) === 6
  Math.trunc(-n / 2) === -5
  Math.sign(-n) === -1
  Math.pow(n, 2) === 121
  Math.min(n, 3, 20) === 3
  Math.max(...[1, n]) === 11
  Number.isFinite(n / 0)
  isNaN(n)
  Boolean(n - 11)
  Array.isArray([n])
  Array.isArray(n)
  JSON.stringify(n) === "11"
  JSON.parse(String(n)) === 11
  structuredClone({ n: n }).n === 11
  Object.keys({ a: n, b: 1 }).length === 2
  Object.values({ a: n, b: 1 }).includes(11)
  Object.entries({ a: n }).some(([key, value]) => key === "a" && value === 11)
  Object.assign({ a: 1 }, { a: n }).a === 11
  Object.hasOwn({ a: undefined, b: n }, "a")
  "a" in { a: null, b: n }
  "c" in { a: n }
  new Set([n, 11]).size === 1
  new Set([11]).has(n)
  new Set([1]).add(n).size === 2
  /^1+$/.test(String(n))
  String(n).match(/2/) === null
  n.toFixed(1) === "11.0"
  (" " + n).trim().length === 2
  String(n).startsWith("1")
  String(n).split("").length === 2
  String(n).slice(0, 1) === "1"
  String(n).slice(0, -1) === "1"
  String(n).substring(1) === "1"
  String(n).indexOf("2") === -1
  String(n).includes("1", 2)
  [n, 2, 3].slice(0, 2).length === 2
  [n, 2, 3].slice(1).includes(11)
  [1, n].indexOf(11) === 1
  [n, 1].includes(11, 1)
  [1, n].join() === "1,11"
  [1].concat([n]).length === 2
  [1, n].map((each) => each * 2)[1] === 22
  [1, n].map((each, index) => index)[1] === 1
  [1, n].forEach((each) => each) === undefined
  [[], [n], []].flatMap((each) => each).length === 1
  [1, n].flatMap((each) => (each > 11 ? [each] : [])).length === 0
  [1, n].filter((each) => each > 5).length === 1
  [0, n].filter(Boolean).length === 1
  [1, n].find((each) => each > 5) === 11
  [1, n].find((each) => each > 50) === undefined
  [1, n].every((each) => each < 11)
  ((all) => all.push(n) === 2)([1])
  ((all) => (all.unshift(n), all[0] === 11))([1])
  ((all) => (all.reverse(), all[0] === 11))([1, n])
  ((all) => (all.sort((a, b) => b - a), all[0] === 11))([1, n])
  LONG.includes(n)
  LONG.map((each) => each + 1).includes(n)
  LONG.some((each) => each === n)
  LONG.filter((each) => each > n).length === 18`);

export const RUST_CONDITIONS = lines(`
  n / 2 == 5
  n as u8 == 11
  (n * 30) as u8 == 74
  u8::try_from(n * 30).is_err()
  i64::from(n as i32) == 11
  std::cmp::max(n, 3) == 11
  n.clamp(12, 20) == 12
  (-n).abs() == 11
  (n as f64 / 2.0).floor() == 5.0
  (-n as f64 / 2.0).round() == -6.0
  n.to_string().len() == 2
  n.to_string().chars().count() == 2
  n.to_string().starts_with("1")
  n.to_string().contains("2")
  format!(" {n}").trim().len() == 2
  format!("{n:04}").len() == 4
  n.to_string().is_empty()
  (..11).contains(&n)
  (11..).contains(&n)
  (0..n).count() == 11
  [1, n].contains(&11)
  [1, n].iter().any(|each| *each > 10)
  [1, n].iter().all(|each| *each > 10)
  [1, n].iter().filter(|each| **each > 5).count() == 1
  [1, n].iter().map(|each| each * 2).any(|each| each == 22)
  [1, n].iter().filter_map(|each| (*each > 11).then(|| 1)).count() == 0
  [1, n].iter().flat_map(|each| (*each > 11).then(|| 1)).count() == 0
  [1, n].iter().find(|each| **each > 5).is_some()
  [1, n].iter().find(|each| **each > 50).is_none()
  [1, n].iter().rev().take(1).any(|each| *each == 11)
  [1, n].iter().enumerate().any(|(index, _)| index == 1)
  [1, n].into_iter().max() == Some(11)
  vec![n; 3].len() == 3
  { let mut all = Vec::new(); all.push(n); all.len() == 1 }
  { let mut all = vec![1, n]; all.truncate(1); all.contains(&11) }
  Some(n).map_or(0, |each| each + 1) == 12
  Some(n).filter(|each| *each > 11).unwrap_or(1) == 1
  Some(n).and_then(|each| (each > 11).then(|| each)).is_none()
  None.or(Some(n)) == Some(11)
  Some(n).is_some_and(|each| each > 10)
  Some(n).ok_or("no").is_ok()
  LONG.contains(&n)
  LONG.iter().any(|each| *each == n)
  LONG.iter().map(|each| each + 1).any(|each| each == n)`);

export const PYTHON_CONDITIONS = lines(`
  n // 2 == 5
  n / 2 == 5.5
  -n % 3 == 1
  int(n / 2) == 5
  int(str(n)) == 11
  float(n) == 11
  round(n / 2) == 6
  abs(-n) == 11
  min([n, 3]) == 3
  max(n, 3, 20) == 20
  len(str(n)) == 2
  len(f"{n:04}") == 4
  f"{n}" == "11"
  f"{n > 1}" == "True"
  len([n] * 3) == 3
  len([n] + [1]) == 2
  len("a" * n) == 11
  len({n, 11}) == 1
  len({"a": n}) == 1
  len([n, 2, 3][:2]) == 2
  len([n, 2, 3][:-1]) == 2
  [1, n][-1] == 11
  [n] == [11]
  (n > 1) == 1
  bool([])
  bool([n][:0])
  bool({})
  bool([] or n - 11)
  bool(n and [])
  n in [1, 11]
  n not in (1, 2)
  n in range(11)
  "a" in {"a": None, "b": n}
  {"a": None}.get("a", n) is None
  {"a": 1}.get("b", n) == 11
  [key for key in {"a": n}][0] == "a"
  [value for _, value in {"a": n}.items()][0] == 11
  len([each for each in [1, n] if each > 5]) == 1
  len([b for a in [[], [n]] for b in a]) == 1
  all(each > 5 for each in [1, n])
  any([])
  " A".strip().lower() == "a"
  str(n).startswith("1")
  isinstance(n, int)
  n in LONG`);

/** For each condition, a handler that refuses where it holds, and one that refuses where it does not. */
export function handlersOn(conditions, bodyOf) {
  return conditions
    .map((condition) => condition.replace("LONG", LONG))
    .flatMap((condition) => [`(${condition})`, `!(${condition})`])
    .map((condition) => ({ max: 10, helpers: "", body: bodyOf(condition) }));
}
