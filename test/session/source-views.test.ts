// The views of source: their data, their text, their bounds, and the ways to reach them.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { useKernel } from "../support/kernel.ts";
import { pyglass } from "../support/pyglass.ts";

const kernel = useKernel();
const VIEWS = ["tokens", "ast", "symtable", "cfg", "dis", "pipeline"];
const CAT = "class Cat:\n    pass\n\nkitty = Cat()";

/** What `expression` gives, as JSON, where `v` is the view of `source`. */
async function facts(view: string, source: string, expression: string, options = "") {
  const call = `pyglass.${view}(${JSON.stringify(source)}, ${options})`;
  return JSON.parse(
    (await kernel.run(`import json, pyglass\nv = ${call}\nprint(json.dumps(${expression}))`)).stdout,
  );
}

test("%%dis lists a cell as CPython's dis does, and does not run it", async () => {
  const { result } = await kernel.run(`%%dis\n${CAT}`);
  const listed = [...result.matchAll(/ (\d+) ([A-Z_]{4,})/g)].map(([, offset, name]) => `${offset} ${name}`);
  expect(listed.join(", ")).toBe(
    "0 RESUME, 2 PUSH_NULL, 4 LOAD_BUILD_CLASS, 6 LOAD_CONST, 8 MAKE_FUNCTION, 10 LOAD_CONST, 12 CALL, " +
      "20 STORE_NAME, 22 PUSH_NULL, 24 LOAD_NAME, 26 CALL, 34 STORE_NAME, 36 RETURN_CONST, " +
      "0 RESUME, 2 LOAD_NAME, 4 STORE_NAME, 6 LOAD_CONST, 8 STORE_NAME, 10 RETURN_CONST",
  );
  expect((await kernel.attempt("kitty")).error).toBe("NameError");
});

test("dis agrees with the dis module on a real function", async () => {
  const { stdout } = await kernel.run(`import dis, pyglass, shlex
f = shlex.shlex.read_token
row = lambda i: (i.offset, i.opname, i.arg, i.is_jump_target, tuple(i.positions), "CONST" in i.opname or i.argrepr)
view = pyglass.dis(f)
print(list(map(row, view.instructions)) == list(map(row, dis.get_instructions(f))))
print(max(i.depth for i in view.instructions) == f.__code__.co_stacksize, "# def read_token" in str(view))`);
  expect(stdout).toBe("True\nTrue True\n");
});

test("tokens count columns in characters", async () => {
  expect(
    await facts("tokens", "if é: 'ü'+1", "[(t.type, t.string, t.column) for t in v.tokens[:-2]]"),
  ).toEqual([
    ["NAME", "if", 0],
    ["NAME", "é", 3],
    ["OP", ":", 4],
    ["STRING", "'ü'", 6],
    ["OP", "+", 9],
    ["NUMBER", "1", 10],
  ]);
});

test("ast shows the tree before and after folding", async () => {
  const value = "[(n.field, n.type, n.attributes) for n in v.tree.children[0].children]";
  expect(await facts("ast", "6 * 7", value)).toEqual([["value", "BinOp", { op: "Mult" }]]);
  expect(await facts("ast", "6 * 7", value, "optimized=True")).toEqual([
    ["value", "Constant", { value: "42" }],
  ]);
});

test("symtable gives scopes, and the order of the block stack", async () => {
  const source = "def f(a):\n  def g():\n    global c\n    return a + b";
  const [scopes, events] = await facts(
    "symtable",
    source,
    "[[{s.name: s.scope for s in b.symbols} for b in v.blocks], [e.action + ' ' + e.block for e in v.events]]",
  );
  expect(scopes).toEqual([
    { f: "local", c: "global" },
    { a: "cell", g: "local" },
    { c: "global", a: "free", b: "implicit global" },
  ]);
  expect(events).toEqual(["enter top", "enter f", "enter g", "exit g", "exit f", "exit top"]);
});

test("cfg shows edges, and which pass removed dead code", async () => {
  const source = "try:\n  if 0: dead()\nexcept E: pass";
  const kinds = await facts("cfg", source, "sorted({e.kind for b in v.graphs[0].before for e in b.edges})");
  expect(kinds).toEqual(["exception", "jump", "next"]);
  const removers =
    "[p.name for p in v.graphs[0].passes for c in p.changes if c.sign == '-' and 'dead' in c.text]";
  expect(await facts("cfg", source, removers)).toEqual(["mark_reachable"]);
  expect((await kernel.run(`%%cfg\n${source}`)).data["text/html"].match(/<img /g)).toHaveLength(2);
});

test("pipeline --diff shows what a dialect changed", async () => {
  await kernel.run("%dialect implicit_self");
  const changes = await facts(
    "pipeline",
    "class C:\n  def m(): pass",
    "{d.stage: [c.text.strip() for c in d.changes if c.sign == '+'] for d in v.differences}",
    "diff=True",
  );
  await kernel.run("%dialect off");
  expect(changes).toEqual({
    tokens: [],
    "syntax tree": ["arg arg=self"],
    "symbol table": ["self: local"],
    bytecode: ["C.m (self)"],
  });
});

test.each(VIEWS)("%%%%%s keeps text as text, is bounded, and reports bad source", async (view) => {
  const { data } = await kernel.run(`%%${view}\nx = '<script>"&\\\\N]'`);
  expect(data["text/html"]).not.toContain("<script");
  const large = await kernel.run(
    `%%${view}\n${Array.from({ length: 2000 }, (_, i) => `v${i} = ${i}`).join("\n")}`,
  );
  expect(large.data["text/html"].length).toBeLessThan(400_000);
  expect(large.result).toContain("--limit");
  expect((await kernel.attempt(`%%${view}\nx = '`)).error).toBe("SyntaxError");
  expect((await kernel.attempt(`%%${view} --nothing\nx`)).error).toBe("UsageError");
});

test("%autoview adds views until it is turned off", async () => {
  await kernel.run("%autoview dis");
  const cell = await kernel.run("6 * 7");
  expect([cell.displays.length, cell.result]).toEqual([1, "42"]);
  expect(cell.displays[0]["text/plain"]).toContain("RESUME");
  expect((await kernel.run("%autoview off")).displays).toEqual([]);
  expect((await kernel.run("1")).displays).toEqual([]);
});

test("pyglass show prints a view, or says what is wrong", () => {
  const file = join(kernel.folder, "a cat.py");
  writeFileSync(file, `\ufeff${CAT.replaceAll("\n", "\r\n")}`);
  expect(pyglass(["show", "dis", file, "--only", "Cat"]).stdout).toMatch(
    /^ {2}1 +0 RESUME +0 +# class Cat:\n/,
  );
  for (const args of [
    ["nothing", file],
    ["dis", `${file}.missing`],
    ["dis", file, "--limit", "0"],
  ]) {
    expect(pyglass(["show", ...args])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^pyglass: .*\n$/),
    });
  }
});
