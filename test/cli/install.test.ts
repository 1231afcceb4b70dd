import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, pyglass, scratchFolder } from "../support/pyglass.ts";

test.each([
  [(home) => [["--prefix", home], {}], "share/jupyter"],
  [(home) => [["--sys-prefix"], { VIRTUAL_ENV: home }], "share/jupyter"],
  [(home) => [["--user"], { JUPYTER_DATA_DIR: home }], ""],
])("install writes a kernelspec that needs no PATH, with its logos (%#)", (choose, dataFolder) => {
  const home = scratchFolder();
  const [args, env] = choose(home);
  expect(pyglass(["install", ...args], { env }).status).toBe(0);
  const folder = join(home, dataFolder, "kernels/pyglass");
  const { argv, language } = JSON.parse(readFileSync(join(folder, "kernel.json"), "utf8"));
  expect([argv, language]).toEqual([[process.execPath, CLI, "kernel", "-f", "{connection_file}"], "python"]);
  expect(readdirSync(folder)).toEqual(["kernel.json", "logo-32x32.png", "logo-64x64.png", "logo-svg.svg"]);
});

test("kernel explains a connection file that it cannot use", () => {
  const { status, stderr } = pyglass(["kernel", "-f", "package.json"]);
  expect([status, stderr]).toEqual([
    1,
    "pyglass: package.json is not a connection file: it has no shell_port\n",
  ]);
});

test("with no way to get JupyterLab, lab says so and runs the tour itself", () => {
  const { status, stdout, stderr } = pyglass(["lab"], { env: { PATH: "", PYGLASS_HOME: scratchFolder() } });
  expect(stderr).toContain("JupyterLab is not on PATH");
  expect(stdout).toContain("In [1]: ");
  expect(status).toBe(0);
});
