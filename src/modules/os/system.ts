// Node's built-in modules that start-up does without.

export function nodeOs(): typeof import("node:os") {
  return require("node:os");
}

export function fillRandomly(bytes: Uint8Array): Uint8Array {
  return (require("node:crypto") as typeof import("node:crypto")).randomFillSync(bytes);
}
