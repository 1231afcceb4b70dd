import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { notebookOf } from "../support/notebook.ts";
import { pyglass, scratchFolder } from "../support/pyglass.ts";

/** Writes the files into a new folder, and runs `pyglass run` there. */
function run(files: Record<string, object | string>, ...args: string[]) {
  const cwd = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(cwd, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  const text = (name: string) => readFileSync(join(cwd, name), "utf8");
  const read = (name: string) => JSON.parse(text(name));
  return { ...pyglass(["run", ...args], { cwd }), read, text, files: readdirSync(cwd) };
}

const textsOf = (notebook) =>
  notebook.cells.map((cell) =>
    cell.outputs?.map((o) => o.ename ?? (o.text ?? o.data["text/plain"]).join("")),
  );

test("saves outputs in place, and keeps metadata, ids and attachments", () => {
  const notebook = notebookOf([
    { source: ["print('a')\n", "handle = display(1, display_id=True)"], metadata: { custom: [1] } },
    "from IPython.display import clear_output\nprint('gone')\nclear_output(wait=True)\nhandle.update(2)\n3",
  ]);
  const note = {
    cell_type: "markdown",
    id: "note",
    metadata: {},
    source: "é",
    attachments: { "a.png": { "image/png": "AA==" } },
  };
  const { status, read, files } = run(
    { "a b.ipynb": { ...notebook, cells: [...notebook.cells, note] } },
    "a b.ipynb",
  );
  const saved = read("a b.ipynb");
  expect([status, files]).toEqual([0, ["a b.ipynb"]]);
  expect(textsOf(saved)).toEqual([["a\n", "2"], ["3"], undefined]);
  expect(saved.cells[0]).toMatchObject({ id: "cell-0", execution_count: 1, metadata: { custom: [1] } });
  expect(saved.cells[2]).toEqual(note);
  expect(saved.metadata).toMatchObject({ ...notebook.metadata, language_info: { name: "python" } });
});

test("keeps numbers that JavaScript would round or respell", () => {
  const numbers = ["1.0", "12345678901234567890", "1e-07", '"1.0"'];
  const text = JSON.stringify({ ...notebookOf([]), metadata: { numbers: "?" } }).replace(
    '"?"',
    `[${numbers}]`,
  );
  expect(run({ "n.ipynb": text }, "n.ipynb").text("n.ipynb").replace(/\s/g, "")).toContain(`[${numbers}]`);
});

test("stops at a failed cell unless errors are allowed, and goes on to the next notebook", () => {
  const files = { "bad.ipynb": notebookOf(["1 / 0", "2"]), "good.ipynb": notebookOf(["3"]) };
  const strict = run(files, "bad.ipynb", "good.ipynb");
  expect(strict.status).toBe(1);
  expect(strict.stderr).toMatch(/^pyglass: bad.ipynb: cell 1 raised ZeroDivisionError\nTraceback/);
  expect(["bad.ipynb", "good.ipynb"].map((name) => textsOf(strict.read(name)))).toEqual([
    [["ZeroDivisionError"], []],
    [["3"]],
  ]);

  const lenient = run(files, "bad.ipynb", "--allow-errors", "--output", "out.ipynb");
  expect([lenient.status, textsOf(lenient.read("out.ipynb"))]).toEqual([0, [["ZeroDivisionError"], ["2"]]]);
  expect(lenient.read("bad.ipynb")).toEqual(files["bad.ipynb"]);
});

test("assigns parameters after the cell of defaults", () => {
  const notebook = notebookOf([
    { source: "n = rate = who = 0", metadata: { tags: ["parameters"] } },
    "n, rate, who",
  ]);
  const { read } = run(
    { "p.ipynb": notebook },
    "-p",
    "n",
    "-007",
    "p.ipynb",
    "-p",
    "rate",
    "1e3",
    "-p",
    "who",
    `O'"\\é`,
  );
  expect(textsOf(read("p.ipynb"))[2]).toEqual([String.raw`(-7, 1000.0, 'O\'"\\é')`]);
});

test("reports a cell that times out, and a kernel that dies", () => {
  const slow = run({ "n.ipynb": notebookOf(["while True: pass"]) }, "n.ipynb", "--timeout", "0.5");
  expect([slow.status, slow.stderr.split("\n")[0]]).toEqual([
    1,
    "pyglass: n.ipynb: cell 1 timed out after 0.5 s",
  ]);
  const fatal = run({ "n.ipynb": notebookOf(["1", "import os\nos._exit(9)"]) }, "n.ipynb");
  expect(fatal.stderr).toBe("pyglass: n.ipynb: cell 2 was cut short: the kernel died (exit status 9)\n");
  expect(textsOf(fatal.read("n.ipynb"))).toEqual([["1"], []]);
});

test("names the cause when a file is not a notebook", () => {
  const files = {
    empty: "",
    script: "print(1)",
    list: "[]",
    old: { nbformat: 3 },
    cell: { nbformat: 4, cells: [{}] },
  };
  const { status, stderr } = run(files, ...Object.keys(files), "absent");
  expect(status).toBe(1);
  expect(stderr.trimEnd().split("\n")).toEqual(
    ["it is empty", "it is not JSON", 'no "nbformat"', "in format 3", "cell 1 has no", "no such file"].map(
      (cause) => expect.stringContaining(cause),
    ),
  );
});
