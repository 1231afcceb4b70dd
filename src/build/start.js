// `npm start`: opens the course in JupyterLab, or passes its arguments on to `pyglass`.

const { join } = require("node:path");

require("./prepare.js");

const root = join(__dirname, "..", "..");
if (process.argv.length === 2) {
  process.argv.push(
    "lab",
    `--notebook-dir=${join(root, "notebooks")}`,
    "--LabApp.default_url=/lab/tree/00-tour.ipynb",
  );
}
// npm moves to the package's root; paths in the arguments are relative to where it was typed.
process.chdir(process.env.INIT_CWD ?? root);
require(join(root, "dist", "cli.js"));
