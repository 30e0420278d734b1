/**
 * Generates handlers for a bound, with right and wrong checks in many styles. Each hands a number to `api`.
 * In a template, `L` is the limit that the code uses, `TEST` a comparison with it, and `ID` makes a helper's name unique.
 */

const lines = (text) => text.trim().split(/\n\s*/);

const TESTS = lines(`
  n > L
  n >= L
  n < L
  n <= L
  L < n
  !(n <= L)
  n - 1 >= L
  n * 2 > L * 2
  n == L
  n < 1 || n > L
  n < 1 && n > L`);

export const TYPESCRIPT = {
  reads: lines(`
    let n = args.n;
    let n = args.n ?? 5;
    let n = Number(args["n"]) || 5;
    let { n: n = 5 } = args;
    const all = { ...args }; let n = all.n;`),
  tests: [
    ...TESTS,
    "Math.abs(n) > L",
    "!Number.isInteger(n) || n > L",
    "[n].some((each) => each > L)",
  ],
  checks: lines(`
    ;
    if (TEST) throw new Error("no");
    if (TEST) return { isError: true };
    if (TEST) return "too many";
    if (TEST) console.error("large", n);
    if (TEST) n = L;
    n = TEST ? L : n;
    n = Math.min(n, L);
    n = Math.max(n, L);
    n = Math.max(1, Math.min(L, n));
    const side = Math.min(n, L);
    try { if (TEST) throw new Error("no"); } catch { console.error("large"); }
    try { if (TEST) throw new Error("no"); } catch { return "no"; }
    switch (true) { case (TEST): n = L; break; default: }
    for (const limit of [L]) { if (n <= limit) continue; n = limit; }
    for (const limit of [L]) { if (TEST) break; }
    const box = { n: n }; if (TEST) box.n = L; n = box.n;
    const box = { n: n }; const same = box; if (TEST) same.n = L; n = box.n;
    const fix = () => { if (TEST) n = L; }; fix();
    const fix = () => { if (TEST) n = L; };
    checkID(n); @ function checkID(n) { if (TEST) throw new Error("no"); }
    n = checkID(n); @ const checkID = (n) => (TEST ? L : n);
    checkID(n); @ const checkID = (n) => (TEST ? L : n);
    if (checkID(n)) return "no"; @ function checkID(n) { return TEST; }
    const why = checkID(n); if (why) return why; @ function checkID(n) { if (TEST) return "no"; }
    if (args.flag && (TEST)) throw new Error("no");`),
  uses: lines(`
    return api.send(n);
    const body = { count: n }; return api.send(body.count);
    if (args.flag) return api.send(n); return api.send(1);
    [n].forEach((each) => api.send(each));
    return workID(n); @ function workID(count) { return api.send(count); }`),
};

export const RUST = {
  reads: lines(`
    let mut n = args["n"].as_i64().unwrap_or(5);
    let mut n = args.get("n").and_then(|v| v.as_i64()).ok_or("no")?;
    let mut n = args.get("n").and_then(Value::as_i64).unwrap_or_default();
    let Some(mut n) = args["n"].as_i64() else { return Err("no".into()) };
    let mut n = match args["n"].as_i64() { Some(it) => it, None => 5 };`),
  tests: [
    ...TESTS,
    "n.abs() > L",
    "!(1..=L).contains(&n)",
    "!(1..L).contains(&n)",
    "!matches!(n, 1..=L)",
  ],
  checks: lines(`
    ;
    if TEST { return Err("no".into()); }
    if TEST { return Ok(0); }
    if TEST { eprintln!("large {n}"); }
    if TEST { n = L; }
    let n = if TEST { L } else { n };
    let n = n.min(L);
    let n = n.max(L);
    let n = n.clamp(1, L);
    let n = std::cmp::min(L, n);
    let side = n.min(L);
    { let n = n.min(L); }
    let n = match n { 1..=L => n, _ => return Err("no".into()) };
    let n = match n { n if TEST => L, other => other };
    let n = Some(n).filter(|&n| !(TEST)).ok_or("no")?;
    let n = Some(n).map(|n| n.min(L)).unwrap_or(1);
    for limit in [L] { if n <= limit { continue; } n = limit; }
    checkID(n)?; @ fn checkID(n: i64) -> Result<(), String> { if TEST { Err("no".into()) } else { Ok(()) } }
    let _ = checkID(n); @ fn checkID(n: i64) -> Result<(), String> { if TEST { Err("no".into()) } else { Ok(()) } }
    let n = checkID(n); @ fn checkID(n: i64) -> i64 { if TEST { return L; } n }
    checkID(&mut n); @ fn checkID(place: &mut i64) { let n = *place; if TEST { *place = L; } }
    if args["flag"].as_bool().unwrap_or(false) && (TEST) { return Err("no".into()); }`),
  uses: lines(`
    Ok(api::send(n))
    let pair = (n, 1); Ok(api::send(pair.0))
    if args["flag"].as_bool() == Some(true) { Ok(api::send(n)) } else { Ok(api::send(1)) }
    Ok(workID(n)) @ fn workID(count: i64) -> i64 { api::send(count) }`),
};

/** Here `|` starts a new line, and each `>` after it indents that line. */
export const PYTHON = {
  reads: lines(`
    n = args["n"]
    n = args.get("n", 5)
    n = int(args.get("n") or 5)
    n = args["n"] if "n" in args else 5
    rest = {**args} | n = rest.pop("n", None)`),
  tests: [
    ...TESTS.map((test) => test.replace("||", "or").replace("&&", "and").replace("!", "not ")),
    "not 1 <= n <= L",
    "abs(n) > L",
    "n is not None and n > L",
    "any([each > L for each in [n]])",
  ],
  checks: lines(`
    pass
    if TEST: |> raise ValueError("no")
    if TEST: |> return {"isError": True}
    if TEST: |> return "too many"
    if TEST: |> print("large", n)
    if TEST: |> n = L
    if not n: |> pass | elif TEST: |> kept = L | else: |> kept = n | n = kept
    n = L if TEST else n
    n = min(n, L)
    n = max(n, L)
    n = max(1, min(L, n))
    side = min(n, L)
    n, other = min(n, L), 1
    assert not (TEST), "no"
    try: |> if TEST: |>> raise ValueError("no") | except Exception: |> print("large")
    try: |> if TEST: |>> raise ValueError("no") | except ValueError: |> return "no"
    for limit in [L]: |> if n <= limit: |>> continue |> n = limit
    box = {"n": n} | same = box | if TEST: |> same["n"] = L | n = box["n"]
    def fix(): |> nonlocal n |> if TEST: |>> n = L | fix()
    checkID(n) @ def checkID(n): |> if TEST: |>> raise ValueError("no")
    n = checkID(limit=L, n=n) @ def checkID(n, limit=1000): |> return limit if n > limit else n
    n = checkID(**{"n": n}) @ def checkID(other=0, n=0): |> return L if TEST else n
    checkID(n) @ def checkID(n): |> return L if TEST else n
    if why := checkID(n): |> return why @ def checkID(n): |> if TEST: |>> return "no"
    if args["flag"] and (TEST): |> raise ValueError("no")`),
  uses: lines(`
    return api.send(n)
    body = dict(count=n) | return api.send(body["count"])
    if args.get("flag"): |> return api.send(n) | return api.send(1)
    return [api.send(each) for each in (n,)]
    return workID(count=n) @ def workID(*, count): |> return api.send(count)`),
  separator: " | ",
};

export function handlersFrom({ reads, tests, checks, uses, separator = " " }, seed, count) {
  let state = seed;
  const pick = (items) => {
    state = (state * 48271) % 2147483647;
    return items[state % items.length];
  };
  return Array.from({ length: count }, (_, index) => {
    const max = pick([10, 50, 100]);
    const limit = pick([max, max, max, max - 1, max + 1, max / 2, max * 2]);
    const test = pick(tests);
    const parts = [reads, checks, uses].map((templates) =>
      pick(templates)
        .replaceAll("TEST", test)
        .replace(/\bL\b/g, String(limit))
        .replaceAll("ID", String(index))
        .split("@"),
    );
    return {
      max,
      body: parts.map(([own]) => own).join(separator),
      helpers: parts.map(([, helper = ""]) => helper).join(separator),
    };
  });
}
