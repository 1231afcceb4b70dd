// Magics and hooks that change the session from then on. Expected values are ipykernel's.

import { utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { useKernel } from "../support/kernel.ts";

const kernel = useKernel();

test("the first await, even inside a magic, warns of nothing", async () => {
  expect((await kernel.run("%%time\nimport asyncio\nawait asyncio.sleep(0)")).stderr).toBe("");
});

test("%precision and %pprint change how results are shown", async () => {
  expect(await kernel.value("%precision 2\n1 / 3, [2.0], 1")).toBe("(0.33, [2.00], 1)");
  expect((await kernel.attempt("%precision %d %d")).error).toBe("TypeError");
  expect(await kernel.value("%precision\n%pprint\n0.125, int")).toBe("(0.125, <class 'int'>)");
  expect(await kernel.value("%pprint\nint")).toBe("int");
});

test("%xmode shortens a traceback, or adds the variables", async () => {
  await kernel.run("def half(number): return number / 0");
  expect((await kernel.attempt("%xmode minimal\nhalf(4)")).traceback).toBe(
    "ZeroDivisionError: division by zero",
  );
  expect((await kernel.attempt("%xmode Verbose\nhalf(4)")).traceback).toContain("number = 4");
  expect((await kernel.attempt("%xmode Context\nhalf(4)")).traceback).not.toContain("number = 4");
});

test("%pdb opens the debugger where a cell failed", async () => {
  const { future, done } = kernel.start("%pdb on\n(lambda n: n / 0)(41)");
  const lines = ["p n + 1", "q"];
  future.onStdin = ({ header }) => future.sendInputReply({ status: "ok", value: lines.shift() }, header);
  expect((await done).stdout).toContain("42\n");
  await kernel.run("%pdb off");
});

test("%config sets which expressions show, and refuses what it does not have", async () => {
  await kernel.run("%config InteractiveShell.ast_node_interactivity = 'all'");
  expect((await kernel.run("1\n2")).kinds).toEqual(["execute_result", "execute_result"]);
  await kernel.run("%config InteractiveShell.ast_node_interactivity = 'last_expr'");
  expect((await kernel.attempt("%config Other.option = 1")).stderr).toContain("no option Other.option");
});

test("a registered formatter shows a class and its subclasses", async () => {
  const cell = await kernel.run(`formatters = get_ipython().display_formatter.formatters
formatters['text/plain'].for_type(int, lambda n, p, cycle: p.text(hex(n)))
formatters['text/html'].for_type(list, lambda items: f'<b>{len(items)}</b>')
class Row(list): pass
Row([255])`);
  expect(cell.data).toEqual({ "text/plain": "[0xff]", "text/html": "<b>1</b>" });
  expect(await kernel.value("formatters['text/plain'].pop(int)\n255, True")).toBe("(255, True)");
});

test("a class can hold magics", async () => {
  await kernel.run(`from IPython.core.magic import Magics, cell_magic, line_magic, magics_class
@magics_class
class Mine(Magics):
    @line_magic
    def shout(self, line): return line.upper()
    @cell_magic('both')
    def pair(self, line, cell): return line, cell, self.shell is get_ipython()
get_ipython().register_magics(Mine)`);
  expect(await kernel.value("%shout hi")).toBe("'HI'");
  expect(await kernel.value("%%both a\nb")).toBe("('a', 'b\\n', True)");
});

test("%autoreload updates imported functions and live instances, and survives a broken file", async () => {
  const path = join(kernel.folder, "shapes.py");
  let edits = 0;
  const edit = (sides) => {
    const source = `def sides(): return ${sides}
class Base:
    def name(self): return 'shape'
class Shape(Base):
    def name(self): return super().name(), ${sides}
    corners = property(lambda self: ${sides})`;
    writeFileSync(path, source);
    utimesSync(path, 1000, 1000 + ++edits / 10);
  };
  edit(3);
  await kernel.run("%load_ext autoreload\n%autoreload 2\nfrom shapes import *\nold = Shape()");
  const shown = "sides(), old.name(), old.corners, Shape().name()";
  edit(4);
  expect(await kernel.value(shown)).toBe("(4, ('shape', 4), 4, ('shape', 4))");
  edit("(");
  expect((await kernel.run("pass")).stderr).toContain("autoreload of shapes failed");
  edit(5);
  expect(await kernel.value(shown)).toBe("(5, ('shape', 5), 5, ('shape', 5))");
});

test("%prun pages a profile, and %xdel forgets an object", async () => {
  const { reply } = await kernel.run("def work(): pass\n%prun -s calls [work() for _ in range(7)]");
  expect(reply.payload[0].data["text/plain"]).toMatch(/^ +7 .*\(work\)$/m);
  await kernel.run("class Loud:\n    def __del__(self): print('gone')\nloud = Loud()\nloud");
  expect((await kernel.run("%xdel loud")).stdout).toBe("gone\n");
});
