// Bundles the source into the scripts of dist/.

import { chmodSync, cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { type BuildOptions, build, type Metafile } from "esbuild";
import { restoreConstants } from "./constants.ts";
import { inlining } from "./inline.ts";
import { splitBundle } from "./parts.ts";
import { DIST, SCRATCH } from "./paths.ts";
import { addProbes } from "./probes.ts";

const COMMON: BuildOptions = {
  bundle: true,
  platform: "node",
  format: "cjs",
  target: "node26",
  logLevel: "warning",
};

export async function bundleProduct(): Promise<void> {
  const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const external = Object.keys(dependencies);
  const bundle = (entry: string, output: string, options?: BuildOptions) =>
    build({ ...COMMON, external, entryPoints: [entry], outfile: join(DIST, output), ...options });

  // V8 tells a stale cache only by the length of its source.
  for (const name of readdirSync(DIST)) if (/^vm\..*\.cache$/.test(name)) rmSync(join(DIST, name));
  const [, , , { metafile }] = await Promise.all([
    bundle("src/cli/main.ts", "cli.js", { banner: { js: "#!/usr/bin/env node" } }),
    bundle("src/cli/commands.ts", "commands.js", { supported: { "dynamic-import": false } }),
    bundle("src/cli/worker.ts", "worker.js"),
    bundle("src/cli/vm-entry.ts", "vm.js", { metafile: true, plugins: [inlining] }),
  ]);
  addProbes(join(DIST, "vm.js"));
  restoreConstants(join(DIST, "vm.js"));
  splitBundle(join(DIST, "vm.js"), metafile as Metafile);
  chmodSync(join(DIST, "cli.js"), 0o755);
  cpSync("src/kernel/logos", join(DIST, "logos"), { recursive: true });
}

/** Bundles a source file for the build's own use, and gives the bundle's path. */
export async function bundleSource(entry: string): Promise<string> {
  const outfile = resolve(SCRATCH, `${basename(entry, ".ts")}.cjs`);
  await build({ ...COMMON, packages: "external", entryPoints: [entry], outfile });
  return outfile;
}

/** Bundles and loads a source file, for a step that needs what an earlier step generated. */
export async function loadSource<Exports>(entry: string): Promise<Exports> {
  return require(await bundleSource(entry));
}
