import { expect, test } from "vitest";
import { brief, findingsIn } from "../support/engine";

// Each row uses `b` in one place that the language has for an expression, which `$` stands for.
const lines = (text) => text.trim().split(/\n\s*/);

const typeScript = (code) =>
  brief(
    findingsIn(
      "a.ts",
      `tool("t", "d").param("a", "string").param("b", "string").build(async function* (args) { use(args.a); ${code} });`,
    ),
  );

const rust = (code) =>
  brief(
    findingsIn(
      "a.rs",
      `fn t() { tool("t", "d").param("a", "string").param("b", "string").build(|args| async move { go(args["a"].as_str()); ${code} }) }`,
    ),
  );

test("without such a use, the parameter is reported", () => {
  expect([...typeScript(""), ...rust("")]).toEqual(['unread-param "b"', 'unread-param "b"']);
});

test.each(
  lines(`
  notes[$] = 1
  notes[$].stars ??= 1
  find($).stars = 1
  (await find($)).tags[0] = 1
  notes[$]++
  notes[$] += 1
  delete notes[$]
  [notes[$]] = pair
  ({ x: notes[$] } = pair)
  send({ [$]: 1 })
  send({ get x() { return $ } })
  send({ x() { return $ } })
  const { [$]: x } = notes; send(x)
  const { x = $ } = notes; send(x)
  const { x: { y } = find($) } = notes
  const [x = $] = notes; send(x)
  const f = (x = $) => x; send(f())
  function f(x = $) { return x } send(f())
  const f = () => send($); later(f)
  const f = () => send($); return f
  const f = () => send($); return { f }
  function f() { send($) } emitter.on("x", f)
  function f() { send($) } f.call(this)
  const f = () => send($); bus.onmessage = f
  bus.onmessage = () => send($)
  return () => send($)
  (async () => { send($) })()
  (function () { send($) }).call(this)
  new Promise((done) => done($))
  handlers[$]()
  handlers[$]?.(1)
  make($)(1)
  new (make($))()
  (ok ? make($) : other)(1)
  sql\`select \${$}\`
  make($)\`select\`
  switch (true) { case $ === "x": break }
  switch (kind) { case $: break }
  for (let at = $; at; at = next(at)) {}
  for (notes[$] of all) {}
  for await (const each of find($)) {}
  do { step() } while (more($))
  outer: while (more($)) { break outer }
  try { step() } catch { send($) } finally {}
  try { step() } finally { send($) }
  throw new Error($)
  yield $
  yield* find($)
  void send($)
  send(...find($))
  (step(), send($))
  class Job { name = $ } new Job()
  class Job { run() { send($) } } new Job().run()
  class Job extends make($) {}
  await import($)
  using file = open($)
  send(ok && (() => $))
  send(ok ? () => $ : undefined)
  send([() => $])
`),
)("in TypeScript, %s reads it", (code) => {
  expect(typeScript(code.replaceAll(/\$(?!\{)/g, "args.b"))).toEqual([]);
});

test.each(
  lines(`
  cells[$] = 1;
  cells[$].x += 1;
  *find($) = 1;
  find($).x = 1;
  mask |= bit($);
  mask <<= bit($);
  let all = [$; 3];
  let all = vec![$; 3];
  let all = &cells[..size($)];
  let all = &cells[size($)..];
  let Some(x) = cached else { return find($) };
  let Some(x) = find($) else { return };
  let x: usize = size($) as usize * 2;
  let x = if let Some(y) = cached && fits($) { 1 } else { 2 };
  while let Some(x) = next($) {}
  'outer: loop { break 'outer find($); }
  'outer: for x in find($) {}
  match kind { A if fits($) => (), _ => () }
  match kind { A => send($), _ => () }
  match find($) { _ => () }.run();
  if ok { 1 } else { size($) }.max(1);
  let f = || send($); spawn(f);
  let f = || send($); f();
  let f = || send($); Job { f };
  job.run = Box::new(move || send($));
  return Box::new(move || send($));
  (|| send($))();
  (make($))(1);
  spawn(async move { send($) });
  unsafe { send($) }
  send(Job { name: $, ..base })
  Job { ..base($) };
  Job::<u8>::new($);
  <Job as Make>::make($);
  send(json!({ $: 1 }))
  send(json!({ (key($)): 1 }))
  send(json!({ "x": [{ "y": $ }] }))
  send(format!("{x}", x = $))
  select! { x = find($) => {} }
  query!("select", $).fetch().await?;
  matches!($, Some("x"));
  #[cfg(unix)] send($);
  #[cfg(unix)] { send($); }
  #[allow(unused)] let x = find($);
  let (x, y) = (1, find($));
  let x = !fits($) || other;
  let x = -size($);
`),
)("in Rust, %s reads it", (code) => {
  expect(rust(code.replaceAll("$", 'args["b"].as_str()'))).toEqual([]);
});
