// `pyglass` as `python`. The expected values are CPython 3.12.7's.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pyglass, scratchFolder } from "../support/pyglass.ts";

const cwd = scratchFolder();

function write(name: string, content: string) {
  writeFileSync(join(cwd, name), content);
  return name;
}

test("options reach sys, and the rest reach the program", () => {
  const source =
    "import sys; print(sys.argv, sys.flags.optimize, sys.flags.isolated, sys._xoptions, sys.warnoptions)";
  expect(pyglass(["-IOO", "-Xa=b", "-W", "ignore", "-c", source, "-O", "x"]).stdout).toBe(
    "['-c', '-O', 'x'] 2 1 {'a': 'b'} ['ignore']\n",
  );
});

test("a script may have a BOM, CRLF and no final newline", () => {
  const script = write("my script.py", "\ufeffimport sys\r\nif 1:\r\n\tprint('é', sys.path[0], sys.argv)");
  expect(pyglass([script, "a"], { cwd }).stdout).toBe(`é ${cwd} ['my script.py', 'a']\n`);
});

test("a package runs by name and by path", () => {
  mkdirSync(join(cwd, "tool"));
  write("tool/__main__.py", "print(__name__, repr(__package__))");
  expect(pyglass(["-Bm", "tool"], { cwd }).stdout).toBe("__main__ 'tool'\n");
  expect(pyglass(["-B", "tool"], { cwd }).stdout).toBe("__main__ ''\n");
});

test("an uncaught exception is shown with its source", () => {
  const script = write("fails.py", "def f(x):\n    return 1 + x.real_part\nf(2)\n");
  expect(pyglass([script], { cwd })).toEqual({
    status: 1,
    stdout: "",
    stderr: `Traceback (most recent call last):
  File "${join(cwd, script)}", line 3, in <module>
    f(2)
  File "${join(cwd, script)}", line 2, in f
    return 1 + x.real_part
               ^^^^^^^^^^^
AttributeError: 'int' object has no attribute 'real_part'
`,
  });
});

test.each([
  [["-c", "raise SystemExit(259)"], 3, /^$/],
  [["-c", "raise SystemExit('why')"], 1, /^why\n$/],
  [["-z"], 2, /^Unknown option: -z\n/],
  [["absent.py"], 2, /can't open file '.*absent.py': \[Errno 2\] No such file or directory\n$/],
])("%j ends with status %i", (args, status, stderr) => {
  expect(pyglass(args)).toEqual({ status, stdout: "", stderr: expect.stringMatching(stderr) });
});

test("the prompt echoes results and survives errors", () => {
  const { stdout, stderr } = pyglass(["-iq"], { input: "for i in (1, 2):\n  i\n\n1 / 0\n_ + 40\n" });
  expect(stdout).toBe("1\n2\n42\n");
  expect(stderr).toContain("ZeroDivisionError: division by zero\n>>> ");
});

test("a file that nobody closed is written at exit", () => {
  pyglass(["-"], { cwd, input: "f = open('kept.txt', 'w'); f.write('kept')" });
  expect(readFileSync(join(cwd, "kept.txt"), "utf8")).toBe("kept");
});

test("what cannot exist here says so", () => {
  write("fast.cpython-312-x86_64-linux-gnu.so", "");
  const source = `import _socket, _thread
for action in (lambda: __import__("ctypes"), lambda: __import__("fast"), _socket.socket, lambda: _thread.start_new_thread(print, ())):
    try: action()
    except Exception as error: print(type(error).__name__, error)`;
  expect(pyglass(["-c", source], { cwd }).stdout.split("\n")).toEqual([
    expect.stringMatching(/^ModuleNotFoundError .*needs to call C code/),
    expect.stringMatching(/^ModuleNotFoundError .*is a C extension/),
    expect.stringMatching(/^OSError .*no network/),
    expect.stringMatching(/^RuntimeError can't start new thread/),
    "",
  ]);
});

test("each native module is there, though its part of the bundle loads late", () => {
  const source = `import sys
print([name for name in sys.builtin_module_names if __import__(name, fromlist=["_"]).__name__ != name])`;
  expect(pyglass(["-c", source])).toMatchObject({ stdout: "[]\n", stderr: "" });
});
