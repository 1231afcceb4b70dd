import * as fc from "fast-check";
import { endsWithSemicolon, transformCell } from "../../src/session/cell/transform.ts";

const shell = "get_ipython()";

test.each([
  ["%time f(1)", `${shell}.run_line_magic("time", "f(1)")\n`],
  ["a, b = %who_ls int", `a, b = ${shell}.run_line_magic("who_ls", "int")\n`],
  ["if x:\n    !echo it's\ny = 1", `if x:\n    ${shell}.system("echo it's")\ny = 1`],
  ["files = !ls \\\n -l\nfiles", `files = ${shell}.getoutput("ls   -l")\n\nfiles`],
  ["math.pi?", `${shell}.run_line_magic("pinfo", "math.pi")\n`],
  ["??f", `${shell}.run_line_magic("pinfo2", "f")\n`],
  ["%%time?", `${shell}.run_line_magic("pinfo", "%%time")\n`],
  ["\n%%bash -e\necho 'a'", `${shell}.run_cell_magic("bash", "-e", "echo 'a'\\n")`],
  [">>> if x:\n...     y\n>>> z", "if x:\n    y\nz"],
  ["  >>> x\n  [1]", "x\n[1]"],
  ["In [3]: if x:\n   ...:     y", "if x:\n    y"],
  ["  a = 1\r\n  b = 2", "a = 1\nb = 2"],
  ["   a = 1\n# c\n b = (\n2)", "  a = 1\n# c\nb = (\n2)"],
])("%j is rewritten", (cell, python) => {
  expect(transformCell(cell)).toBe(python);
});

test.each([
  "x = (7\n% 4)",
  "x = 7 \\\n% 4",
  "x = a\nx %= 2\nx != 3",
  "'''\n%time\n!ls\nwhat?\n'''",
  "x = 1  # why?",
  "print('a = !b', 'c = %d' % 1)",
  "def f():\n    '''\n    >>> f()\n    '''",
])("%j is plain Python, and is left alone", (cell) => {
  expect(transformCell(cell)).toBe(cell);
});

test("every line keeps its number", () => {
  const line = fc.constantFrom("%pwd", "!ls \\", "x = (", ")", "'''", "y = !a", "f?", "", "if x:", "# it's");
  const property = fc.property(fc.array(line), (lines) => {
    const python = transformCell([...lines, "", "last"].join("\n"));
    return python.split("\n").indexOf("last") === lines.length + 1;
  });
  fc.assert(property, { seed: 1 });
});

test("only a semicolon in code hides the result", () => {
  expect(["1;", "1;  # c\n", "1  # c;", "';'", "1; 2"].map(endsWithSemicolon)).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
});
