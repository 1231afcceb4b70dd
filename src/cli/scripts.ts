// Loads the scripts that the VM's bundle is cut into (see build/parts.ts), from V8's cached bytecode.
//
// The first run under each release of Node saves the caches. The core's holds the functions that
// run used, since the rest would slow every start. A part is small, so its cache holds all of them.

import { accessSync, constants, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const CORE = "./vm.js";

export class Scripts {
  private readonly loaded = new Map<string, unknown>();
  private uncachedCore: Script | undefined;

  /** Scripts are named from `folder`, which is dist/. */
  constructor(private readonly folder: string) {}

  /** The `require` that the scripts are given. */
  private readonly require = Object.assign((id: string) => this.load(id), { resolve: require.resolve });

  private load(id: string): unknown {
    if (!this.loaded.has(id)) this.loaded.set(id, id.startsWith("./") ? this.evaluate(id) : require(id));
    return this.loaded.get(id);
  }

  loadCore(): unknown {
    return this.load(CORE);
  }

  /** To be called at the end of a run. */
  saveCoreCache(): void {
    if (this.uncachedCore) this.save(CORE, this.uncachedCore);
  }

  private evaluate(id: string): unknown {
    const module = { exports: {} };
    this.compile(id).runInThisContext()(module, this.require, join(this.folder, id), this.folder);
    return module.exports;
  }

  /** The build calls this for each part, to leave its cache. */
  compile(id: string): Script {
    const filename = join(this.folder, id);
    const cache = this.cachePath(id);
    const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
    const compile = () => new Script(readFileSync(filename, "latin1"), { filename, cachedData });
    if (cachedData || !this.isWritable()) return compile();
    if (id === CORE) {
      this.uncachedCore = compile();
      return this.uncachedCore;
    }
    const script = compilingEagerly(compile);
    this.save(id, script);
    return script;
  }

  private cachePath(id: string): string {
    return join(this.folder, `${id.slice(0, -".js".length)}.${process.version}-${process.arch}.cache`);
  }

  /** Installed where this user cannot write, Pyglass only starts more slowly. */
  private isWritable(): boolean {
    try {
      accessSync(this.folder, constants.W_OK);
      return true;
    } catch {
      return false;
    }
  }

  private save(id: string, script: Script): void {
    const path = this.cachePath(id);
    try {
      writeFileSync(`${path}.${process.pid}`, script.createCachedData());
      renameSync(`${path}.${process.pid}`, path);
    } catch {
      // The disk is full, or the descriptors have run out. A later run will try again.
    }
  }
}

/** V8 otherwise compiles a function when it is first called. Its flags are part of a cache's key, so this one is put back. */
function compilingEagerly<T>(compile: () => T): T {
  const { setFlagsFromString }: typeof import("node:v8") = require("node:v8");
  setFlagsFromString("--no-lazy");
  try {
    return compile();
  } finally {
    setFlagsFromString("--lazy");
  }
}
