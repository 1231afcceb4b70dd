// Makes a fresh clone ready to run: installs the packages if any is missing, then builds.
// It is plain JavaScript because it runs before any tool is there. npm calls it as `prepare`, and when
// installing from a git URL does so without the devDependencies.

const { spawnSync } = require("node:child_process");
const { existsSync } = require("node:fs");
const { join } = require("node:path");
const { dependencies, devDependencies } = require("../../package.json");

const root = join(__dirname, "..", "..");

function npm(...args) {
  // Standard output is left to the program that runs next.
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath, ...args], {
    cwd: root,
    stdio: ["ignore", 2, 2],
  });
  if (status !== 0) process.exit(status ?? 1);
}

const packages = Object.keys({ ...dependencies, ...devDependencies });
if (!packages.every((name) => existsSync(join(root, "node_modules", name)))) {
  // These undo what an enclosing `npm install --global` or `npm pack --dry-run` passes down.
  const here = ["--prefix", root, "--global=false", "--dry-run=false"];
  npm("install", ...here, "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund");
}
npm("run", "--silent", "--prefix", root, "build");
