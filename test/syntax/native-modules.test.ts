// Modules in TypeScript, from a cell and from a file.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { useKernel } from "../support/kernel.ts";
import { pyglass, scratchFolder, TIERS } from "../support/pyglass.ts";

const MYSORT = `import { defineModule, lessThan, list, toArray, type Value } from "pyglass";
defineModule("mysort", "Slow ways to sort.", (m) => {
  m.function("bubblesort(items, /, *, reverse: bool = False)", "A sorted copy.", (iterable, reverse) => {
    const items: Value[] = toArray(iterable);
    for (let end = items.length - 1; end > 0; end--)
      for (let i = 0; i < end; i++)
        if (lessThan(items[i + 1], items[i])) [items[i], items[i + 1]] = [items[i + 1], items[i]];
    return list(reverse ? items.reverse() : items);
  });
});`;

const COUNTDOWN = `import { defineModule, defineType, instantiate, PyObject, staticType, TypeFlag } from "pyglass";
class Countdown extends PyObject {
  constructor(public left: number) { super(); }
  next() { return this.left > 0 ? this.left-- : undefined; }
}
const type = staticType("counting.Countdown", Countdown, { flags: TypeFlag.BASETYPE });
defineType(type, (t) => {
  t.onNew("Countdown(start: ssize = 3)", (cls, start) => instantiate(cls, Countdown, start));
  t.slots({ tp_repr: (self) => \`<\${self.left} 🚀>\`, sq_length: (self) => self.left, tp_hash: () => -7 });
  t.getset("left", (self) => self.left);
  t.method("add(n: ssize, /)", "Wait longer.", (self, n) => { self.left += n; });
  t.iterator();
});
defineModule("counting", "", (m) => m.types(type));`;

test.each(TIERS)("files on sys.path are imported, with PYGLASS_JIT=%s", (PYGLASS_JIT) => {
  const cwd = scratchFolder();
  mkdirSync(join(cwd, "package"));
  writeFileSync(join(cwd, "mysort.native.ts"), `\ufeff${MYSORT.replaceAll("\n", "\r\n")}`);
  writeFileSync(join(cwd, "package/counting.native.ts"), COUNTDOWN);
  const program = `import mysort
from package.counting import Countdown
class Mine(Countdown): pass
def main():
    c = Mine(start=2)
    print(mysort.bubblesort([3, 1, 2]), c.add(1), repr(c), len(repr(c)), len(c), hash(c), [n for n in c], c.left)
main()`;
  expect(pyglass(["-c", program], { cwd, env: { PYGLASS_JIT } })).toMatchObject({
    stderr: "",
    stdout: "[1, 2, 3] None <3 🚀> 5 3 -7 [3, 2, 1] 0\n",
  });
});

describe("%%native", () => {
  const kernel = useKernel();
  const moduleOf = (fill: string) =>
    `%%native demo\nimport * as py from "pyglass";\npy.defineModule("demo", "", (m) => {\n${fill}\n});`;

  test("defines a module with help and Python's errors", async () => {
    await kernel.run(`%%native mysort\n${MYSORT}`);
    expect(await kernel.value("import mysort\nmysort.bubblesort('bca', reverse=1)")).toBe("['c', 'b', 'a']");
    expect((await kernel.run("help(mysort)")).stdout).toMatch(
      /bubblesort\(items, \/, \*, reverse=False\)\s+A sorted copy/,
    );
    expect((await kernel.attempt("mysort.bubblesort()")).traceback).toContain(
      "TypeError: bubblesort() takes exactly 1 positional argument (0 given)",
    );
    expect((await kernel.attempt("mysort.bubblesort([1, 'a'])")).traceback).toContain(
      "TypeError: '<' not supported",
    );
  });

  test.each([
    [
      "null.x",
      "TypeError: Cannot read properties of null (reading 'x')\nJavaScript TypeError in <native demo>, line 4",
    ],
    ["{ throw new Error('no') }", "RuntimeError: no"],
    ["{ throw 'no' }", "RuntimeError: no"],
    ["{ throw py.valueError('no') }", "ValueError: no"],
    ["{ const f = () => f() + 1; return f() }", "RecursionError"],
    ["1.5", "1.5 is not a safe integer"],
    ["[1]", "a JavaScript array is not a Python value"],
    ["py.list([null])", "a JavaScript null is not a Python value"],
  ])("a function whose body is %s raises a Python exception", async (body, message) => {
    await kernel.run(moduleOf(`m.function("f()", "", () => ${body});`));
    expect((await kernel.attempt("import demo\ndemo.f()")).traceback).toContain(message);
  });

  test.each([
    [moduleOf("let = = 1"), "SyntaxError"],
    [moduleOf(`m.function("f(a: integer)", "", () => 1)`), "unknown converter 'integer'"],
    [moduleOf(`m.function("f(a,b)", "", () => 1)`), "invalid signature"],
    [moduleOf(`m.function("f()", () => 1)`), "function() takes (signature, doc, function)"],
    ['%%native demo\nimport { nope } from "pyglass"; nope()', "has no export 'nope'"],
    ["%%native demo\n1", 'does not call defineModule("demo"'],
    ["%%native math\n1", "There is already a module named 'math'"],
  ])("a faulty cell is refused: %j", async (cell, message) => {
    const { traceback, stderr } = await kernel.attempt(cell);
    expect(traceback + stderr).toContain(message);
  });
});
