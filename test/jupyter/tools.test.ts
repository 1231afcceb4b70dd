// Pyglass under Jupyter's own programs, and beside ipykernel.

import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { useKernel } from "../support/kernel.ts";
import { cellsOfScript, notebookOf } from "../support/notebook.ts";
import { python, ROOT, scratchFolder } from "../support/pyglass.ts";

/** Runs a program that must succeed, and returns all that it printed. */
function succeed(cwd: string, program: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd,
    env: process.env,
    encoding: "utf8",
    timeout: 550_000,
  });
  if (status !== 0) throw new Error(`${program} exited with ${status}:\n${stdout}${stderr}`);
  return stdout + stderr;
}

test("every check of a kernel's behaviour passes", () => {
  // A few checks have deadlines, which a loaded machine can miss once.
  const { stdout } = spawnSync("python", ["kernel_behaviour.py", "pyglass"], {
    cwd: __dirname,
    env: process.env,
    encoding: "utf8",
  });
  const failed = Array.from(stdout.matchAll(/^FAIL (\w+)/gm), (match) => match[1]);
  expect(stdout.match(/^(PASS|FAIL) /gm)).toHaveLength(56);
  if (failed.length > 0) succeed(__dirname, "python", "kernel_behaviour.py", "pyglass", ...failed);
});

test("jupyter_kernel_test passes, with nothing skipped", () => {
  expect(succeed(__dirname, "python", "conformance.py")).toMatch(/\nOK\n$/);
});

test("ordinary notebooks show what they show under ipykernel", () => {
  const folder = scratchFolder();
  for (const name of readdirSync(join(__dirname, "notebooks"))) {
    const cells = cellsOfScript(readFileSync(join(__dirname, "notebooks", name), "utf8"));
    writeFileSync(join(folder, `${name}.ipynb`), JSON.stringify(notebookOf(cells)));
  }
  expect(
    succeed(__dirname, "python", "compare_notebooks.py", "--subject=pyglass", "--min=0.98", folder),
  ).toMatch(/cells show the same/);
});

test("papermill passes parameters", () => {
  const folder = scratchFolder();
  const notebook = notebookOf([{ source: "n = 1", metadata: { tags: ["parameters"] } }, "n * 2"]);
  writeFileSync(join(folder, "in.ipynb"), JSON.stringify(notebook));
  succeed(folder, "papermill", "in.ipynb", "out.ipynb", "-p", "n", "21");
  const { cells } = JSON.parse(readFileSync(join(folder, "out.ipynb"), "utf8"));
  expect(cells[2].outputs[0].data["text/plain"]).toEqual(["42"]);
});

test("nbconvert runs every notebook of the course", () => {
  const folder = scratchFolder();
  cpSync(join(ROOT, "notebooks"), folder, { recursive: true });
  const names = readdirSync(folder).filter((name) => name.endsWith(".ipynb"));
  succeed(folder, "jupyter", "nbconvert", "--execute", "--to", "html", ...names);
  expect(readdirSync(folder).filter((name) => name.endsWith(".html"))).toHaveLength(names.length);
  expect(readFileSync(join(folder, "00-tour.html"), "utf8")).toMatch(/LOAD_BUILD_CLASS.*ob_refcnt/s);
});

describe("other people's packages", () => {
  const kernel = useKernel();

  function wheel(name: string, tag: string) {
    const info = `${name}-1.0.dist-info`;
    const files = {
      [`${name}.py`]: "ANSWER = 42\n",
      [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: 1.0\n`,
      [`${info}/WHEEL`]: `Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: ${tag}\n`,
      [`${info}/RECORD`]: "",
    };
    const file = `${name}-1.0-${tag}.whl`;
    const entries = Object.entries(files).map(([path, text]) => [path, strToU8(text)]);
    writeFileSync(join(kernel.folder, file), zipSync(Object.fromEntries(entries)));
    return file;
  }

  test("%pip installs a pure wheel, for scripts too, and refuses a compiled one", async () => {
    const install = (name: string, tag: string) =>
      kernel.attempt(`%pip install --no-index ${wheel(name, tag)}`);
    expect((await install("pure", "py3-none-any")).reply.status).toBe("ok");
    expect(await kernel.value("import pure\npure.ANSWER")).toBe("42");
    expect(python("import pure; print(pure.ANSWER)", { PYGLASS_HOME: kernel.folder })).toBe("42\n");
    expect((await install("compiled", "cp312-cp312-linux_x86_64")).stderr).toContain(
      "only pure-Python wheels",
    );
  });

  test("tqdm's bar is redrawn on one line", async () => {
    const packages = succeed(".", "python", "-c", "import tqdm; print(tqdm.__path__[0])").trim();
    cpSync(packages, join(kernel.folder, "tqdm"), { recursive: true });
    const { stderr } = await kernel.run(
      "from tqdm import tqdm\nfor _ in tqdm(range(3), mininterval=0): pass",
    );
    expect(stderr).toMatch(/\r +0%[^\n]*\r 67%[^\n]*\r100%\|█+\| 3\/3[^\n]*\n$/);
  });
});
