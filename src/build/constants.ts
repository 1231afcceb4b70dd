// esbuild turns each top-level `const` and `class` into a `var`, which V8 must load and check at every use.
// With `const` given back, optimised code embeds `thread`, `None` and the layouts.

import { readFileSync, writeFileSync } from "node:fs";

/** esbuild puts each file's path in a comment before its code. */
export const FILE_START = /^(?=\/\/ \S+\.\w+$)/m;
const OUR_FILE = /^\/\/ (src\/\S+)/;
/** An enum's definition reads its own variable, so it stays one. A clash of names adds a number. */
const DECLARATION = /^var (\w+) = (?!\/\* @__PURE__ \*\/ \(\()/gm;

function withConstants(code: string): string {
  const path = OUR_FILE.exec(code)?.[1];
  if (path === undefined) return code;
  const source = readFileSync(path, "utf8");
  const isVariable = (name: string) =>
    new RegExp(`^(export )?let ${name.replace(/\d+$/, "")}\\d*\\b`, "m").test(source);
  return code.replace(DECLARATION, (declaration, name) =>
    isVariable(name) ? declaration : `const ${name} = `,
  );
}

export function restoreConstants(bundle: string): void {
  writeFileSync(bundle, readFileSync(bundle, "utf8").split(FILE_START).map(withConstants).join(""));
}
