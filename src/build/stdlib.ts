// Puts the standard library into dist/, as sources and as one archive compiled by our own compiler.
//
// Compiling it takes seconds, so the result is cached under a digest of the sources and of the compiler's
// bundle. While working on anything but the compiler, set PYGLASS_REUSE_LIBRARY=1 (or create the file
// node_modules/.cache/pyglass/reuse) to take the newest cached result whichever compiler made it.

import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { ARCHIVE_FILE, packArchive, SOURCE_FOLDER } from "../modules/library-format.ts";
import { bundleSource } from "./bundle.ts";
import { DIST } from "./paths.ts";
import type * as Compiler from "./stdlib-compiler.ts";
import {
  cpythonSources,
  LIBRARY_ZIP,
  LICENCE_FILE,
  LICENCE_NOTICE,
  ownSources,
  type Sources,
} from "./stdlib-sources.ts";

const CACHE = "node_modules/.cache/pyglass";
/** No cache entry survives a change to this file. */
const CODE_FORMAT = "src/modules/library-code.ts";
const KEPT_IN_CACHE = 4;
/** Names the cache entries from which dist/ was last filled. */
const STAMP = join(DIST, "lib", ".built-from");

let compilerBundle: Promise<string> | undefined;

function digest(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 16);
}

function reusesAnyCompiler(): boolean {
  const setting = process.env.PYGLASS_REUSE_LIBRARY;
  return setting === undefined ? existsSync(join(CACHE, "reuse")) : setting === "1";
}

function newestFirst(prefix: string): string[] {
  const paths = readdirSync(CACHE)
    .filter((name) => name.startsWith(prefix) && name.endsWith(".code"))
    .map((name) => join(CACHE, name));
  return paths.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
}

/** The cache entry that holds the packed code of the sources. `input` is what they are made from. */
async function compiled(group: string, input: Uint8Array, sources: () => Sources): Promise<string> {
  const prefix = `${group}-${digest(Buffer.concat([input, readFileSync(CODE_FORMAT)]))}-`;
  const reusable = reusesAnyCompiler() ? newestFirst(prefix).at(0) : undefined;
  if (reusable) return reusable;

  compilerBundle ??= bundleSource("src/build/stdlib-compiler.ts");
  const bundle = await compilerBundle;
  const entry = join(CACHE, `${prefix}${digest(readFileSync(bundle))}.code`);
  if (existsSync(entry)) return entry;

  const { compileLibraryFile }: typeof Compiler = require(bundle);
  const code = Object.entries(sources()).map(([file, source]) => [file, compileLibraryFile(file, source)]);
  // Another build may be reading the cache.
  writeFileSync(`${entry}.${process.pid}`, serialize(Object.fromEntries(code)));
  renameSync(`${entry}.${process.pid}`, entry);
  for (const old of newestFirst(prefix).slice(KEPT_IN_CACHE)) rmSync(old, { force: true });
  return entry;
}

function write(path: string, content: Uint8Array | string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

export async function buildLibrary(): Promise<void> {
  mkdirSync(CACHE, { recursive: true });
  const zip = readFileSync(LIBRARY_ZIP);
  const own = ownSources();
  const entries = [
    await compiled("cpython", zip, () => cpythonSources(zip)),
    await compiled("own", serialize(own), () => own),
  ];
  const stamp = [...entries, digest(LICENCE_NOTICE)].join("\n");
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === stamp) return;

  const folder = join(DIST, SOURCE_FOLDER);
  rmSync(folder, { recursive: true, force: true });
  for (const [file, source] of Object.entries({ ...cpythonSources(zip), ...own }))
    write(join(folder, file), source);
  write(join(folder, "LICENSE.txt"), readFileSync(LICENCE_FILE));
  write(join(folder, "NOTICE.txt"), LICENCE_NOTICE);
  const code = Object.assign({}, ...entries.map((entry) => deserialize(readFileSync(entry))));
  write(join(DIST, ARCHIVE_FILE), packArchive(code));
  write(STAMP, stamp);
}
