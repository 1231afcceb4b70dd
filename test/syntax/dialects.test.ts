// Dialects, through a kernel and the command line.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { useKernel } from "../support/kernel.ts";
import { pyglass, scratchFolder, TIERS } from "../support/pyglass.ts";

const folder = scratchFolder();

function runScript(source: string, args: string[], env = {}) {
  writeFileSync(join(folder, "script.py"), source);
  return pyglass([...args, "script.py"], { cwd: folder, env });
}

const UNLESS = `import ast, pyglass
unless = pyglass.Dialect("unless")
@unless.statement("'unless' named_expression ':' block ['else' ':' block]")
def build(test, body, orelse):
    return ast.If(ast.UnaryOp(ast.Not(), test), body, orelse or [])
`;

const LOOPS = `
do:
    print("once")
while False
def walk():
    i = 0
    do:
        i += 1
        try:
            if i % 2: continue
        finally:
            yield f"f{i}"
        j = 0
        do:
            j += 1
            if j == 2: break
            continue
        while True
        for _ in (): pass
        else:
            if i == 4: break
        yield i, j
    while (yield "test") or i < 9
print(*walk())
do = 1
do: int = do + 1
while do < 3: do += 1
print(do)
`;

const METHODS = `
import asyncio
class Testclass:
    x = 'test'
    def method1():
        print(self.x)
    def method2(y):
        print(self.x + y)
obj = Testclass()
obj.method1()
obj.method2('desuyo')

class Base:
    def __new__(*args): return super().__new__(cls)
    def __init_subclass__(): print(cls.__name__)
    def __class_getitem__(item): return cls.__name__, item
    def __init__(n=1, /): self.n = n
class Child(Base):
    def __init__(): super().__init__(5)
    @property
    def size(): return self.n
    @size.setter
    def size(n): self.n = n
    @classmethod
    def make(): return cls()
    @staticmethod
    def add(a, b): return a + b
    def explicit(self, k): return self.n + k
    def closure():
        def inner(k): return self.n * k
        return inner
    if True:
        async def later(): return self.n
c = Child.make()
c.size += 1
print(c.size, Child[0], c.add(1, 2), c.explicit(1), c.closure()(2), asyncio.run(c.later()))
`;

describe.each(TIERS)("with PYGLASS_JIT=%s", (PYGLASS_JIT) => {
  test("both built-in dialects run a script", () => {
    expect(runScript(LOOPS + METHODS, ["--dialect", "do_while,implicit_self"], { PYGLASS_JIT })).toEqual({
      status: 0,
      stderr: "",
      stdout:
        "once\nf1 test f2 (2, 2) test f3 test f4\n3\ntest\ntestdesuyo\nChild\n6 ('Child', 0) 3 7 12 6\n",
    });
  });
});

test("a script is plain Python unless asked, and its imports always are", () => {
  expect(runScript(LOOPS, []).stderr).toContain("SyntaxError: invalid syntax");
  writeFileSync(join(folder, "loops.py"), LOOPS);
  expect(runScript("import loops", ["--dialect=do_while"]).stderr).toContain("SyntaxError: invalid syntax");
});

test("--dialect imports the module that defines an unknown dialect", () => {
  writeFileSync(join(folder, "unless.py"), UNLESS);
  expect(runScript("unless 0: print('ran')", ["--dialect", "unless"]).stdout).toBe("ran\n");
  const unknown = runScript("", ["--dialect", "nonsense"]);
  expect(unknown.status).not.toBe(0);
  expect(unknown.stderr).toContain("unknown dialect 'nonsense'");
});

test.each([
  [
    "名前 =　1",
    "invalid non-printable character U+3000",
    "          ^^ this is a full-width space: replace it with an ordinary space",
  ],
  [
    "print（1)",
    "invalid character '（' (U+FF08)",
    "         ^^ this is a full-width left parenthesis: replace it with the ASCII (",
  ],
  [
    "if x：",
    "invalid character '：' (U+FF1A)",
    "        ^^ this is a full-width colon: replace it with the ASCII :",
  ],
  [
    "x = “a”",
    "invalid character '“' (U+201C)",
    '        ^ this is a curly quote: replace it with the ASCII "',
  ],
])("%s gets a hint", (line, message, hint) => {
  expect(runScript(line, []).stderr).toContain(`SyntaxError: ${message}\n    ${line}\n${hint}\n`);
});

describe("in a kernel", () => {
  const kernel = useKernel();
  afterEach(() => kernel.run("%dialect off"));

  test("%dialect turns dialects on and off for later cells", async () => {
    const loop = "n = 0\ndo:\n  n += 1\nwhile n < 3\nn";
    await kernel.run("%dialect do_while implicit_self");
    expect(await kernel.value(loop)).toBe("3");
    expect((await kernel.run("%dialect")).stdout).toMatch(/^do_while +on /);
    expect((await kernel.attempt("do:\n  pass\nx = 1")).traceback).toContain(
      "expected 'while' in 'do' statement",
    );
    expect((await kernel.attempt("exec('do:\\n pass\\nwhile 0')")).error).toBe("SyntaxError");
    await kernel.run("%dialect off");
    expect((await kernel.attempt(loop)).error).toBe("SyntaxError");
    expect((await kernel.attempt("%dialect nonsense")).error).toBe("UsageError");
  });

  test("the hint for a full-width space shows in a cell", async () => {
    expect((await kernel.attempt("x =　1")).traceback).toContain("^^ this is a full-width space");
  });

  test("a new statement may be compound or simple", async () => {
    await kernel.run(`${UNLESS}
@unless.statement("'say' expression ['to' NAME]")
def say(value, name):
    return [ast.Expr(ast.Call(ast.Name("print", ast.Load()), [value, ast.Constant(name)], []))]
%dialect unless`);
    const cell = "unless = 1\nunless unless: say 1\nelse: say 2 to you; say = 3; say say";
    expect((await kernel.run(cell)).stdout).toBe("2 you\n3 None\n");
  });

  test("tokens and trees can be rewritten", async () => {
    await kernel.run(`import ast, pyglass
both = pyglass.Dialect("both")
@both.tokens
def spell(tokens):
    for token in tokens:
        if token.string == "λ": yield "lambda"
        elif token.string == "nil": yield token._replace(string="None")
        else: yield token
@both.tree
def floor(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div): node.op = ast.FloorDiv()
%dialect both`);
    expect(await kernel.value("def f():\n  return f'{(λ x: x / 2)(7)} {nil}'\nf()")).toBe("'3 None'");
  });

  test.each([
    ["@d.tree\ndef f(tree): 1 / 0", "ZeroDivisionError"],
    ["@d.tree\ndef f(tree): return 5", "TypeError"],
    ["@d.tree\ndef f(tree): tree.body[0].value = ast.Name('x', ast.Del())", "ValueError"],
    ["@d.tokens\ndef f(tokens): return [5]", "TypeError"],
    ["@d.tokens\ndef f(tokens): return tokens[::-1]", "SyntaxError"],
    ["@d.statement('NAME')\ndef f(name): return ast.Constant(1)", "TypeError"],
    ["@d.statement('NAME')\ndef f(): pass", "TypeError"],
  ])("a faulty dialect gives a traceback and can be turned off: %j", async (part, error) => {
    await kernel.run(`import ast, pyglass\nd = pyglass.Dialect('faulty')\n${part}\n%dialect faulty`);
    expect((await kernel.attempt("int")).error).toBe(error);
    expect(await kernel.value("%dialect off\nint")).toBe("int");
  });

  test("a mistake in a grammar rule is reported when it is given", async () => {
    const cell = await kernel.attempt("import pyglass\npyglass.Dialect('d').statement(\"'a' expresion\")");
    expect(cell.traceback).toContain("ValueError: invalid grammar rule: expresion is not");
  });
});
