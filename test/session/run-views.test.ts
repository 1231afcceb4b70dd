import { python, TIERS } from "../support/pyglass.ts";

const ask = (source: string, tier = "") =>
  JSON.parse(
    python(`import json, pyglass\ndef tell(x): print(json.dumps(x))\n${source}`, { PYGLASS_JIT: tier })
      .trim()
      .split("\n")
      .at(-1),
  );

test.each(TIERS)("step shows the stack filling and emptying with PYGLASS_JIT=%s", (tier) => {
  const print = "<built-in function print>";
  expect(
    ask(
      `tell([(s.opname, s.offset, s.stack, s.output) for s in pyglass.step("a = 6; print(a)").steps])`,
      tier,
    ),
  ).toEqual([
    ["RESUME", 0, [], ""],
    ["LOAD_CONST", 2, ["6"], ""],
    ["STORE_NAME", 4, [], ""],
    ["PUSH_NULL", 6, ["NULL"], ""],
    ["LOAD_NAME", 8, ["NULL", print], ""],
    ["LOAD_NAME", 10, ["NULL", print, "6"], ""],
    ["CALL", 12, ["None"], "6\n"],
    ["POP_TOP", 20, [], ""],
    ["RETURN_CONST", 22, [], ""],
  ]);
});

test("step follows a hot function, a generator and an exception, and calls no __repr__", () => {
  const source = `
class Shy:
    def __repr__(self): raise SystemExit("looked")
def numbers(shy):
    yield 1 / 0
def first(shy): return next(numbers(shy))
for _ in range(1000):
    try: first(1)
    except ZeroDivisionError: pass
view = pyglass.step("first(Shy())")
step = [s for s in view.steps if s.raised][-1]
tell([step.opname, step.frames, step.locals, view.error])`;
  expect(ask(source)).toEqual([
    "BINARY_OP",
    ["<module>", "first", "numbers"],
    { shy: "<Shy object>" },
    "ZeroDivisionError('division by zero')",
  ]);
});

test.each(["step", "calls"])("%s stops an endless loop that catches everything", (view) => {
  const loop = String.raw`n = 0\nwhile True:\n try:\n  while True: n += 1\n except BaseException: pass`;
  expect(
    ask(`v = pyglass.${view}("${loop}", limit=20)\ntell([v.was_stopped, "--limit 80" in str(v)])`),
  ).toEqual([true, true]);
});

test("calls names what CPython passes through", () => {
  const [made, called, bound] = ask(String.raw`
tell([pyglass.calls(source).names for source in [
    "class Foo:\n def __init__(self, x): self.x = x\n def show(self): pass", "Foo(123)", "m = Foo(1).show; m()"]])`);
  const milestones = [
    "builtin___build_class__",
    "type_new",
    "PyType_Ready",
    "inherit_slots",
    "fixup_slot_dispatchers",
  ];
  expect(made.filter((name) => milestones.includes(name))).toEqual(milestones);
  expect(called).toEqual([
    "type_call",
    "object_new",
    "slot_tp_init",
    "lookup_method",
    "__init__",
    "PyObject_SetAttr",
    "PyObject_GenericSetAttr",
  ]);
  expect(bound.slice(-3)).toEqual(["func_descr_get", "PyMethod_New", "show"]);
});

test("jit follows a function from tier to tier", () => {
  const [before, after, seen, javascript] = ask(`
def half(n): return n * 0.5
before = pyglass.jit(half).tier
for i in range(2000): half(i)
view = pyglass.jit(half)
tell([before, view.tier, [site.seen for site in view.profile], view.javascript])`);
  expect([before, after, seen]).toEqual(["interpreted", "translated", ["int, float"]]);
  expect(javascript).toContain("l0 * (0.5)");
});
