// Cuts the VM's bundle into a core, which every run evaluates, and parts that wait until they are needed.
//
// The core is what the entry imports other than through an `all.ts`, and any file that one native module
// imports from another. What is left of each module is a part, and so is the session. The bundle has one
// scope, so a part only has to be handed the names that it uses.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Metafile, transformSync } from "esbuild";
import { FILE_START } from "./constants.ts";

const CORE = "vm";
const SESSION = "parts/session";
const ENTRY = "src/cli/vm-entry.ts";
/** The entry's imports that do not keep a file in the core, and the functions that it takes from them. */
const DEFERRED_IMPORTS = ["src/modules/all.ts", "src/session/all.ts", "src/session/serve.ts"];
const DEFERRED_FUNCTIONS = ["serveKernel"];

type Imports = (node: string) => string[];

interface Script {
  readonly name: string;
  readonly code: string;
  /** The other scripts that it imports, each after those that it needs in turn. */
  readonly needs: string[];
  readonly declared: Set<string>;
  readonly exported: Set<string>;
}

/** Everything that can be reached from the roots, each after what it imports. */
function closure(roots: string[], importsOf: Imports): string[] {
  const seen = new Set<string>();
  const visit = (node: string): string[] =>
    seen.has(node) ? [] : seen.add(node) && [...importsOf(node).flatMap(visit), node];
  return roots.flatMap(visit);
}

function partOf(path: string): string | undefined {
  if (/^src\/(session|inspect|display)\//.test(path)) return SESSION;
  const module = /^src\/modules\/(?!all\.ts)([\w-]+)/.exec(path)?.[1];
  return module && `parts/${module}`;
}

function isModulePart(part: string | undefined): boolean {
  return part !== undefined && part !== SESSION;
}

/** The script of each file. Any other file, such as a package's, goes with the first that imports it. */
function assignFiles(importsOf: Imports): Map<string, string> {
  const roots = importsOf(ENTRY).filter((path) => !DEFERRED_IMPORTS.includes(path));
  const sharedByModules = closure([ENTRY], importsOf)
    .filter((path) => isModulePart(partOf(path)))
    .flatMap((path) =>
      importsOf(path).filter((other) => isModulePart(partOf(other)) && partOf(other) !== partOf(path)),
    );
  const scripts = new Map(
    [...closure([...roots, ...sharedByModules], importsOf), ENTRY].map((path) => [path, CORE]),
  );
  const assign = (path: string, importer: string): void => {
    if (scripts.has(path)) return;
    const script = partOf(path) ?? importer;
    scripts.set(path, script);
    for (const imported of importsOf(path)) assign(imported, script);
  };
  for (const path of DEFERRED_IMPORTS) assign(path, CORE);
  return scripts;
}

function namesAtLineStarts(code: string): string[] {
  const declarations = code.matchAll(/^(?:var|const|class|function\*?) ([\w$]+|[[{][^=]*)/gm);
  return [...declarations].flatMap(([, target]) => target.match(/[\w$]+/g) ?? []);
}

/** The lines of a template literal may look like declarations, and lowering it adds variables. */
function declaredIn(code: string): Set<string> {
  const lowered = transformSync(code, { supported: { "template-literal": false } }).code;
  const real = new Set(namesAtLineStarts(lowered));
  return new Set(namesAtLineStarts(code).filter((name) => real.has(name)));
}

/** A part is handed values, so it would not see a variable change. */
function refuseSharedVariables(scriptOf: Map<string, string>, importsOf: Imports): void {
  const shared = [...scriptOf].flatMap(([path, script]) =>
    importsOf(path).filter((other) => scriptOf.get(other) !== script),
  );
  for (const path of new Set(shared)) {
    if (/^export let /m.test(readFileSync(path, "utf8")))
      throw new Error(`${path} exports a variable to another part of the bundle`);
  }
}

/** The core could use such a type, or find the hook missing, before the part is loaded. */
function refuseLateDefinitions(part: Script, core: Script): void {
  for (const [statement, type] of part.code.matchAll(/^defineType\(\s*([\w$]+),|^hooks\.\w+ =/gm)) {
    if (type === undefined || core.declared.has(type))
      throw new Error(`${part.name} has "${statement}", so modules/essential.ts must import that file`);
  }
}

/** The core comes first, and each part after those that it needs. */
function cut(bundle: string, { inputs }: Metafile): Script[] {
  const importsOf: Imports = (path) =>
    inputs[path].imports.filter(({ external }) => !external).map((each) => each.path);
  const scriptOf = assignFiles(importsOf);
  refuseSharedVariables(scriptOf, importsOf);
  const codes = new Map<string, string>();
  let script = CORE;
  for (const code of bundle.split(FILE_START)) {
    script = scriptOf.get(code.slice("// ".length, code.indexOf("\n"))) ?? script;
    codes.set(script, (codes.get(script) ?? "") + code);
  }
  const scriptsImportedBy: Imports = (name) =>
    [...scriptOf]
      .flatMap(([path, owner]) => (owner === name && name !== CORE ? importsOf(path) : []))
      .map((path) => scriptOf.get(path) as string)
      .filter((other) => other !== name && codes.has(other));
  return closure([...codes.keys()], scriptsImportedBy).map((name) => {
    const needs = closure(scriptsImportedBy(name), scriptsImportedBy);

    const code = codes.get(name) as string;
    return { name, code, needs, declared: declaredIn(code), exported: new Set() };
  });
}

/** For each part, the native modules that it defines. Some names are computed, so this runs the code. */
function modulesByPart([core, ...parts]: Script[]): Record<string, string[]> {
  const found: Record<string, string[]> = {};
  const notes = parts.map(
    ({ name, code }) => `${code} found["${name}"] = [...nativeModules.keys()]; nativeModules.clear();`,
  );
  const source = `${core.code} nativeModules.clear(); ${notes.join("")}`;
  new Function("module", "require", "__dirname", "found", source)({}, require, __dirname, found);
  return found;
}

/** What the core has in place of the parts. */
function standIns(scripts: Script[]): string {
  const modules = Object.entries(modulesByPart(scripts)).flatMap(([part, names]) =>
    names.map((name) => `deferModule("${name}", () => require("./${part}.js"));`),
  );
  const functions = DEFERRED_FUNCTIONS.map(
    (name) => `function ${name}(...args) { return require("./${SESSION}.js").${name}(...args); }`,
  );
  return [...modules, ...functions].join("\n");
}

function importsFor(part: Script, scripts: Script[]): string {
  const words = new Set(part.code.match(/[\w$]+/g));
  const lines = scripts
    .filter(({ name }) => part.needs.includes(name))
    .map(({ name, declared, exported }) => {
      const used = [...declared].filter((word) => words.has(word) && !part.declared.has(word));
      for (const word of used) exported.add(word);
      return `const { ${used.join(", ")} } = require("./${name}.js");\n`;
    });
  return `"use strict";\n${lines.join("")}`;
}

/** Each script is one function expression, which src/cli/scripts.ts evaluates and calls. */
export function splitBundle(path: string, metafile: Metafile): void {
  const scripts = cut(readFileSync(path, "utf8"), metafile);
  const [core, ...parts] = scripts;
  for (const part of parts) refuseLateDefinitions(part, core);
  const bodies = new Map(parts.map((part) => [part, importsFor(part, scripts) + part.code]));
  bodies.set(core, `${core.code}\n${standIns(scripts)}`);
  core.exported.add("main");
  for (const name of DEFERRED_FUNCTIONS) parts.find((part) => part.name === SESSION)?.exported.add(name);

  const folder = dirname(path);
  rmSync(join(folder, "parts"), { recursive: true, force: true });
  mkdirSync(join(folder, "parts"));
  for (const [{ name, exported }, body] of bodies) {
    const code = `${body}\nmodule.exports = { ${[...exported].join(", ")} };`;
    writeFileSync(
      join(folder, `${name}.js`),
      `(function (module, require, __filename, __dirname) {\n${code}\n})`,
    );
  }
}
