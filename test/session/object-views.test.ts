// The views of objects: their data, their bounds, and that looking changes nothing.

import { useKernel } from "../support/kernel.ts";

const kernel = useKernel();

/** Runs `setup`, and gives the value of `expression` through JSON. */
async function facts(setup: string, expression: string) {
  const imports = "import json, random, sys\nfrom pyglass import explain, graph, layout, slots";
  return JSON.parse((await kernel.run(`${imports}\n${setup}\nprint(json.dumps(${expression}))`)).stdout);
}

const COUNTER = "def counter(start):\n    step = 1\n    yield start, (yield step)\ng = counter(5); next(g)";

describe("layout", () => {
  test.each([
    ["-2**60", { lv_tag: 26, ob_digit: [0, 0, 1], sign: -1, sizeof: 36 }],
    ["7", { ob_refcnt: 2 ** 32 - 1, ob_type: "int" }],
    ["-1.5", { ob_fval: -1.5, sign: 1, exponent: 1023, fraction: 2 ** 51, sizeof: 24 }],
    ["'a🐍'", { length: 2, kind: 4, ascii: 0, sizeof: 68 }],
    ["[n for n in range(5)]", { ob_size: 5, allocated: 8, sizeof: 120 }],
    ["'a b c'.split()", { allocated: 4 }],
    ["b'a b c'.split()", { allocated: 12 }],
    ["('a,' * 20).split(',')", { allocated: 28 }],
    ["{1: 0, 9: 0}", { dk_kind: "general", dk_usable: 3, dk_indices: [-1, 0, -1, -1, -1, -1, 1, -1] }],
    ["set([3, 8])", { fill: 2, table: [8, null, null, 3, null, null, null, null] }],
    ["counter", { func_code: "<code object counter>", func_closure: null, sizeof: 160 }],
    ["counter.__code__", { co_argcount: 1, co_nlocalsplus: 2, co_stacksize: 2, co_framesize: 13 }],
    ["counter.__get__(4)", { im_func: "<function counter>", im_self: "4", sizeof: 64 }],
    ["(lambda x: lambda: x)([1]).__closure__[0]", { ob_ref: "[1]", sizeof: 40 }],
    ["g", { gi_frame_state: -1, localsplus: ["5", "1", "5", ""], sizeof: 192 }],
    ["g.gi_frame", { f_code: "<code object counter>", stacktop: 3, sizeof: 168 }],
    ["json", { md_name: "'json'", sizeof: 72 }],
    [
      "type('T', (), {'__init__': counter})",
      { tp_init: "own", tp_new: "base", tp_call: "null", sizeof: 1704 },
    ],
  ])("of %s", async (subject, expected) => {
    expect(await facts(COUNTER, `layout(${subject}).fields`)).toMatchObject(expected);
  });

  test("puts fields at CPython's offsets", async () => {
    const offsets = (subject: string) =>
      facts(COUNTER, `{f.name: f.offset for s in layout(${subject}).structs for f in s.members}`);
    expect(await offsets("counter.__code__")).toMatchObject({
      co_flags: 48,
      co_linetable: 136,
      co_code_adaptive: 192,
    });
    expect(await offsets("g")).toMatchObject({
      gi_name: 24,
      gi_frame_state: 67,
      gi_iframe: 72,
      stacktop: 64,
    });
    expect(await offsets("int")).toMatchObject({ tp_hash: 120, tp_base: 256, tp_new: 312, tp_finalize: 392 });
    expect(await offsets("type('L', (list,), {'__slots__': ('b', 'a')})()")).toMatchObject({
      allocated: 32,
      a: 40,
      b: 48,
    });
  });

  test("shows an instance's shared keys until its __dict__ is made", async () => {
    const setup = "class P: pass\nP().x = 1\np = P(); p.y = 2\nlayout(p); before = layout(p).fields; vars(p)";
    expect(await facts(setup, "[before, layout(p).fields]")).toMatchObject([
      { has_dict: false, shared_keys: ["x", "y"], values: [null, "2"], sizeof: 48 },
      { has_dict: true, dict_or_values: "{'y': 2}" },
    ]);
  });

  test("counts no reference of its own", async () => {
    await kernel.run("held = []; pair = [held, held]\n%layout held");
    expect(await facts("views = [layout(held), graph(held)]", "layout(held).fields['ob_refcnt']")).toBe(3);
  });

  test("says what CPython would do about identity", async () => {
    const notes = await facts("", "[layout(x).notes[0] for x in (256, 257, 'name', 'two words')]");
    const expected = [/-5 to 256 once/, /outside CPython's cache/, /interns a constant/, /would not intern/];
    expect(notes).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });
});

test("slots tells null, own, inherited and dispatching slots apart", async () => {
  const setup = "class A(int):\n    def __radd__(a, b): pass\nclass B(A):\n    def __eq__(a, b): pass";
  const table = await facts(
    setup,
    "{n: [s.origin, s.function, s.owner, s.methods] for n, s in slots(B).slots.items()}",
  );
  expect(table).toMatchObject({
    tp_call: ["null", null, null, ["__call__"]],
    tp_hash: ["own", "PyObject_HashNotImplemented", "B", ["__hash__"]],
    tp_new: ["inherited", "long_new", "int", ["__new__"]],
    tp_init: ["inherited", "object_init", "object", ["__init__"]],
    nb_add: ["dispatcher", "slot_nb_add", "A", ["A.__radd__"]],
  });
  expect(await facts("", "slots(B).mro")).toEqual(["B", "A", "int", "object"]);
  expect((await kernel.attempt("%slots 3")).error).toBe("TypeError");
});

test("graph finds sharing and cycles", async () => {
  const { result } = await kernel.run(
    "inner = [1]; outer = {'a': inner, 'b': inner}; outer['c'] = outer\n%graph outer, 2",
  );
  expect(result.replace(/ +/g, " ")).toBe(
    "outer → #0\n2 → #1\n\n#0 dict (shared)\n 'a' → #2\n 'b' → #2\n 'c' → #0 (in a cycle)\n#1 2\n#2 list (shared)\n 0 1",
  );
});

describe("explain", () => {
  test("follows a dict's probes past a dummy", async () => {
    const setup = "d = {1: 0, 9: 0, 17: 'x'}; del d[9]; v = explain('d[17]')";
    expect(await facts(setup, "[[p.slot, p.verdict] for p in v.probes]")).toEqual([
      [1, "other hash"],
      [6, "dummy"],
      [7, "found"],
    ]);
  });

  test("seeks a set as a frozenset", async () => {
    expect(await facts("", "explain('{1} in {frozenset([1])}').found")).toBe(true);
  });

  test("sees the variables of a function, however hot", async () => {
    const setup = "def hot(key):\n    for _ in range(5000): pass\n    return explain('key in {}').hash";
    expect(await facts(setup, "[hot(1), hot(2), hot(3)]")).toEqual([1, 2, 3]);
  });

  test("predicts what random insertions and appends really do", async () => {
    const setup = `rng, wrong = random.Random(1), []
d, s, items = {}, set(), []
for _ in range(150):
    k = rng.choice([rng.randrange(90) * 8, str(rng.randrange(90)), -rng.getrandbits(70)])
    sizes = sys.getsizeof(d), sys.getsizeof(s)
    into_d, into_s, onto = explain("d[k] = 0"), explain("s.add(k)"), explain("items.append(k)")
    found = k in d
    d[k] = 0; s.add(k); items.append(k)
    if (into_d.found, into_s.found, into_d.hash) != (found, found, hash(k)): wrong.append(k)
    if sizes[0] != sys.getsizeof(d) and not into_d.resizes_to: wrong.append(k)
    if sizes[1] != sys.getsizeof(s) and not into_s.resizes_to: wrong.append(k)
    for before, lookup in ((into_d, "d[k]"), (into_s, "k in s")):
        if not found and f"slot {explain(lookup).probes[-1].slot}" not in before.outcome: wrong.append(k)
    if 56 + 8 * onto.allocated_after != sys.getsizeof(items): wrong.append(k)
    if rng.random() < 0.3: del d[k]; s.remove(k)`;
    expect(await facts(setup, "wrong")).toEqual([]);
  });

  test.each([
    ["2**60 - 1 + 1", "x_add", [1, 1]],
    ["2**60 + -1", "x_sub", [1, 1, 0]],
    ["-2**30 - 1", "x_add", [0, 0]],
    ["2 * 3", "compact", null],
    ["2**2099 * 3**2000", "x_mul", null],
    ["2**2100 * 3**2000", "k_mul", null],
    ["2**2100 * 3**4000", "k_lopsided_mul", null],
  ])("%s goes by %s", async (source, method, carries) => {
    const isRight = `sum(d << 30 * i for i, d in enumerate(v.digits)) == abs(${source})`;
    const found = await facts(`v = explain("${source}")`, `[v.method, v.data.get("carries"), ${isRight}]`);
    expect(found).toEqual([method, carries, true]);
  });

  const CLASSES = `class A:
    plain = 1
    data = property(lambda self: 0)
    def method(self): pass
    def __add__(a, b): pass
    def __radd__(a, b): pass
class B(A):
    def __radd__(a, b): pass
    def __getattr__(self, name): pass
class C(A): pass
a, b = A(), B(); vars(b).update(data=2, method=3)`;

  test.each([
    ["b.data", "data descriptor", "A"],
    ["b.method", "own", null],
    ["a.method", "non-data descriptor", "A"],
    ["b.plain", "class attribute", "A"],
    ["b.other", "__getattr__", "B"],
    ["a.other", null, null],
    ["B.plain", "own", "A"],
    ["B.__name__", "data descriptor", "type"],
  ])("%s is won by %s", async (source, winner, owner) => {
    expect(await facts(`${CLASSES}\nv = explain("${source}")`, "[v.winner, v.owner]")).toEqual([
      winner,
      owner,
    ]);
  });

  test.each([
    ["a + b", ["B.__radd__", "A.__add__"]],
    ["a + C()", ["A.__add__", "A.__radd__"]],
    ["a + a", ["A.__add__"]],
    ["1 + a", ["int.__add__", "A.__radd__"]],
    ["2.5 * 2", ["float.__mul__"]],
    ["1 < 2.5", ["int.__lt__", "float.__gt__"]],
    ["[1] + [2]", []],
  ])("%s tries %j", async (source, order) => {
    expect(await facts(CLASSES, `explain("${source}").order`)).toEqual(order);
  });

  test.each([
    ["len([])", "ValueError"],
    ["[1][0]", "TypeError"],
    ["[] in {}", "TypeError"],
    ["a +", "SyntaxError"],
  ])("refuses %s", async (source, error) => {
    expect((await kernel.attempt(`%explain ${source}`)).error).toBe(error);
  });
});

test("looking runs no user code and changes nothing", async () => {
  const setup = `ran = []
def spy(*args): ran.append(1); return 1
names = "repr hash eq lt len iter sizeof getattr add radd".split()
Spy = type("Spy", (list,), {"p": property(spy), **{f"__{name}__": spy for name in names}})
x, y = Spy(), Spy(); x.a = 1
d, s, items, rest = {x: 1}, {x}, [x], iter([1, 2])
ran.clear()
views = [view(each) for view in (layout, graph) for each in (x, d, s, (x,), items, rest, Spy)] + [slots(Spy)]
for source in ["d[x]", "d[y]", "d[1] = 2", "s.add(1)", "s.add(2)", "items.append(y)", "x.p", "x.q", "x + y", "1 + x", "(x,) < (y,)", "items += items"]:
    views.append(explain(source))
for view in views: str(view)`;
  const after = "[ran, len(d), len(s), len(items), next(rest), layout(x).fields['has_dict']]";
  expect(await facts(setup, after)).toEqual([[], 1, 1, 1, 1, false]);
});

test("a huge or cyclic structure gives a small view that says what it left out", async () => {
  const setup = `big = list(range(10**6)); big.append(big); table = dict.fromkeys(range(10**5))
chain = None
for _ in range(10**4): chain = (chain, chain)
views = [layout(big), layout(table), layout(set(table)), layout("x" * 10**6), layout(7**10**5), graph(big), graph(chain),
         explain("big.append(1)"), explain("table[-1] = 1")]`;
  const sizes = await facts(setup, "[[len(str(v)) < 6000, '--limit' in str(v)] for v in views]");
  expect(sizes).toEqual(Array(9).fill([true, true]));
});
