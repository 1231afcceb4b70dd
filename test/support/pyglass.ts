// Runs the built `pyglass` in a child process. Hot code is many times slower inside jest's sandbox.

import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const ROOT = resolve(__dirname, "../..");
export const CLI = join(ROOT, "dist/cli.js");

/** The values of PYGLASS_JIT that force each tier. */
export const TIERS = ["off", "eager"];

export function pyglass(args: string[], options: SpawnSyncOptions = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    timeout: 100_000,
    killSignal: "SIGKILL",
    maxBuffer: 2 ** 28,
    ...options,
    env: { ...process.env, ...options.env },
    encoding: "utf8",
  });
  return { status, stdout, stderr };
}

/** Runs Python source that must succeed, and returns what it printed. */
export function python(source: string, env: Record<string, string> = {}) {
  const { status, stdout, stderr } = pyglass(["-c", source], { env });
  if (status !== 0) throw new Error(`pyglass exited with ${status}:\n${stderr}`);
  return stdout;
}

const scratchFolders: string[] = [];

/** A new folder, with a space and an accent in its name, that is removed after the test file. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "pyglass é ")));
  scratchFolders.push(folder);
  return folder;
}

afterAll(() => {
  for (const folder of scratchFolders) rmSync(folder, { recursive: true, force: true });
});
