// Functions made from source text.

/**
 * V8 caches what `new Function` compiles: it keeps the code long after its last use, and lets functions that
 * read alike share their inline caches. It leaves out a source that has a tagged template.
 */
const UNCACHED = "\n;() => String.raw``;";

export function generatedFunction(parameters: string[], body: string): (...values: unknown[]) => unknown {
  return new Function(...parameters, body + UNCACHED) as (...values: unknown[]) => unknown;
}
