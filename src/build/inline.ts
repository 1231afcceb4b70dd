// Rewrites that V8 gains by and a reader would not, made while the VM is bundled.

import { readFileSync } from "node:fs";
import type { Plugin } from "esbuild";

/** V8 keeps one inline cache for each place in the source, so a shared `isExact` would soon have seen every shape. */
function inlineExactChecks(source: string): string {
  return source.replace(/(?<!function )\bisExact\(([\w.]+), (\w+)\)/g, "($1.constructor === $2)");
}

/** `PyObject` has no fields. Without the call of `super()`, a layout's constructor is small enough to be always inlined. */
function flattenLayouts(source: string): string {
  return source.replace(
    /^((?:export )?(?:abstract )?class (\w+)) extends PyObject (?:implements [\w, ]+ )?(\{\n.*?^\})/gms,
    (_, head, name, body) =>
      `${head} ${body.replace(/^ +super\(\);\n/m, "").replace(/\boverride /g, "")}\nObject.setPrototypeOf(${name}.prototype, PyObject.prototype);`,
  );
}

export const inlining: Plugin = {
  name: "inlining",
  setup(build) {
    build.onLoad({ filter: /[\\/]src[\\/].*\.ts$/ }, ({ path }) => ({
      contents: flattenLayouts(inlineExactChecks(readFileSync(path, "utf8"))),
      loader: "ts",
    }));
  },
};
