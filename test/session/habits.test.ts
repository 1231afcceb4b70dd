// IPython's habits. test/jupyter compares many more cells with ipykernel itself.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { useKernel } from "../support/kernel.ts";
import { python } from "../support/pyglass.ts";

const kernel = useKernel();

test("starting a kernel and showing a result import no library module", async () => {
  await kernel.run("[1, {2: 3}]");
  const names = "sorted(name for name in __import__('sys').modules if not name.startswith('_'))";
  expect((await kernel.run(`print(${names})`)).stdout).toBe(python(`print(${names})`));
});

test.each([
  ["{3, 1, 2}, int, [(1,)]", "({1, 2, 3}, int, [(1,)])"],
  [
    "{'key' * 9: ['value' * 5] * 2, 1: 2}",
    `{'${"key".repeat(9)}': ['${"value".repeat(5)}',\n  '${"value".repeat(5)}'],\n 1: 2}`,
  ],
  ["import collections\ncollections.Counter('abb')", "Counter({'b': 2, 'a': 1})"],
  ["loop = []\nloop.append(loop)\nloop", "[[...]]"],
  ["def f(a, b=1): pass\nf", "<function __main__.f(a, b=1)>"],
  ["1;", undefined],
  [">>> 1 + 1", "2"],
  ["import asyncio\nawait asyncio.sleep(0, 'woke')", "'woke'"],
  ["word = 'b c'\nlines = !echo a; echo {word}\nlines", "['a', 'b c']"],
  ["import inspect\ndef g():\n    return 1\ninspect.getsource(g)", "'def g():\\n    return 1\\n'"],
  ["%env COLOUR=teal\nimport os\nos.environ['COLOUR']", "'teal'"],
  ["timing = %timeit -q -o -n 2 -r 3 pass\ntiming.loops, len(timing.timings)", "(2, 3)"],
  ["%%time\n6 * 7", "42"],
  ["__IPYTHON__, exit is quit, '__annotations__' in dir()", "(True, True, False)"],
  ["id(2) - id(1), len(str(id(7))), len(str(id('seven')))", "(32, 15, 15)"],
  ["%%python\nassert 1\n", undefined],
])("%j shows %j", async (code, shown) => {
  expect(await kernel.value(code)).toBe(shown);
});

test.each([
  ["def f():", "SyntaxError"],
  ["if 1:\n  for i in 'a':\n    # later", "SyntaxError"],
  ["if 1:\nprint(1)", "IndentationError"],
  ["  x = 1\ny = 2", "IndentationError"],
])("%j raises %s", async (code, error) => {
  expect((await kernel.attempt(code)).error).toBe(error);
});

test("results and inputs can be recalled", async () => {
  const count = (await kernel.run("6 * 7")).reply.execution_count;
  expect(await kernel.value(`_, _${count}, Out[${count}], In[${count}]`)).toBe("(42, 42, 42, '6 * 7')");
});

test("an object shows every form that it has, even if one fails", async () => {
  const cell = await kernel.run(`class Card:
    def __repr__(self): return 'card'
    def _repr_html_(self): return '<b>card</b>'
    def _repr_png_(self): return b'\\x89PNG'
    def _repr_latex_(self): raise ValueError('no LaTeX')
Card()`);
  expect(cell.data).toEqual({ "text/plain": "card", "text/html": "<b>card</b>", "image/png": "iVBORw==" });
  expect(cell.contents("error")).toMatchObject([{ evalue: "no LaTeX" }]);
});

test("a display can be updated through its handle", async () => {
  const cell = await kernel.run(
    "from IPython.display import HTML\ndisplay(HTML('old'), display_id='d').update(HTML('new'))",
  );
  expect(cell.contents("update_display_data")).toMatchObject([
    { data: { "text/html": "new" }, transient: { display_id: "d" } },
  ]);
});

test("in a script, display prints and there is no shell", () => {
  expect(python("import IPython\nIPython.display.display({2, 1})\nprint(IPython.get_ipython())")).toBe(
    "{1, 2}\nNone\n",
  );
});

test("a traceback shows the cell's source, carets and a suggestion, and none of our frames", async () => {
  const defined = (await kernel.run("def area(radius):\n    return 3 * raduis")).reply.execution_count;
  expect((await kernel.attempt("1 + area(1)")).traceback).toBe(`Traceback (most recent call last):
  Cell In[${defined + 1}], line 1, in <module>
    1 + area(1)
        ^^^^^^^
  Cell In[${defined}], line 2, in area
    return 3 * raduis
               ^^^^^^
NameError: name 'raduis' is not defined. Did you mean: 'radius'?`);
  expect((await kernel.attempt("import asyncio\nawait asyncio.sleep(0)\n1 / 0")).traceback).not.toContain(
    "asyncio",
  );
});

test("%%writefile, %run and %cd work with files", async () => {
  mkdirSync(join(kernel.folder, "sub folder"));
  expect((await kernel.run("%cd sub folder")).stdout).toBe(`${join(kernel.folder, "sub folder")}\n`);
  expect((await kernel.run("%%writefile job.py\nimport sys\ngiven = __name__, sys.argv[1:]")).stdout).toBe(
    "Writing job.py\n",
  );
  expect(await kernel.value("%run job.py a 'b c'\ngiven")).toBe("('__main__', ['a', 'b c'])");
  await kernel.run("%cd -");
  const left = await kernel.value(
    "import os\n%mkdir gone\n%cd -q gone\nos.rmdir('../gone')\n%cd -q ..\n_dh[-1] == _dh[0]",
  );
  expect(left).toBe("True");
});

test("%%capture keeps output, and %%bash keeps its streams apart", async () => {
  expect((await kernel.run("%%capture held\nprint('a')\n!echo b\ndisplay(1)")).kinds).toEqual([]);
  expect(await kernel.value("held.stdout, len(held.outputs)")).toBe("('a\\nb\\r\\n', 1)");
  const cell = await kernel.attempt("%%bash\necho out; echo err >&2; exit 3");
  expect(cell).toMatchObject({ stdout: "out\n", stderr: "err\n", error: "CalledProcessError" });
});

test("what a child process prints shows in the cell", async () => {
  const cell = await kernel.run(
    "import os, subprocess\nos.system('echo one')\nsubprocess.run(['echo', 'two'])\nos.write(1, b'three')",
  );
  expect(cell.stdout).toBe("one\ntwo\nthree");
});

test("an unknown magic suggests the nearest", async () => {
  const cell = await kernel.attempt("%timeti pass");
  expect(cell.stderr).toBe("UsageError: Line magic function `%timeti` not found. Did you mean `%timeit`?\n");
  expect(cell.reply.status).toBe("error");
});

test("name? pages its help", async () => {
  const { reply } = await kernel.run("len?");
  expect(reply.payload).toMatchObject([
    { source: "page", data: { "text/plain": expect.stringContaining("len(obj, /)") } },
  ]);
});

test("all the help of a cell comes on one page", async () => {
  const { reply } = await kernel.run("abs?\nlen?");
  expect(reply.payload).toMatchObject([{ data: { "text/plain": expect.stringMatching(/abs\(.*len\(/s) } }]);
});

test("name?? finds the source of a class from a cell", async () => {
  const source = "class Pen:\n    def write(self):\n        pass";
  await kernel.run(`before = 1\n${source}\nafter = 2`);
  expect((await kernel.run("Pen??")).reply.payload[0].data["text/plain"]).toContain(`\n${source}\n\x1b`);
});

test("%%script can keep a program's output and overlook its failure", async () => {
  await kernel.run("%%bash --out said --no-raise-error\necho hi; exit 1");
  expect(await kernel.value("said")).toBe("'hi\\n'");
});

test("%history takes the last cells, with their results", async () => {
  await kernel.run("6 * 7");
  expect((await kernel.run("%history -o -l 1")).stdout).toBe("6 * 7\n42\n");
});

test("%reset empties the namespace that %whos lists", async () => {
  const cell = await kernel.run("%reset -f\ncount, items = 3, [1, 2]\n%whos");
  expect(cell.stdout).toBe(
    "Variable   Type    Data/Info\n----------------------------\ncount      int     3\nitems      list    n=2\n",
  );
});
