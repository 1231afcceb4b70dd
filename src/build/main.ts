// `npm run build`: makes dist/ by running these steps in order, from the root of the repository.

import { mkdirSync } from "node:fs";
import { bundleProduct } from "./bundle.ts";
import { saveCodeCache } from "./code-cache.ts";
import { generateInterpreter } from "./interpreter.ts";
import { DIST } from "./paths.ts";
import { buildLibrary } from "./stdlib.ts";

const STEPS: (() => void | Promise<void>)[] = [
  generateInterpreter,
  bundleProduct,
  buildLibrary,
  saveCodeCache,
];

async function build(): Promise<void> {
  mkdirSync(DIST, { recursive: true });
  for (const step of STEPS) await step();
}

build().catch((error: unknown) => {
  // esbuild has already printed its own failures.
  if (!(error instanceof Error && "errors" in error)) console.error(error);
  process.exitCode = 1;
});
