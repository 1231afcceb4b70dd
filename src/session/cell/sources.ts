// The text of cells under their made-up file names, for tracebacks, `inspect`, `doctest` and `pdb`.

import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { tuple } from "../../core/tuple.ts";
import { whenImported } from "../../modules/import/watch.ts";
import { unsavedSources } from "../../modules/traceback/source-lines.ts";
import { getAttr } from "../../protocols/attribute.ts";
import { setItem } from "../../protocols/sequence.ts";
import { listOfTexts } from "../python.ts";

const snippetFilenames = new Map<string, string>();
let lineCache: Value | undefined;

/** Returns the file name to compile the cell under. */
export function rememberCell(count: number, source: string): string {
  return remember(`<cell ${count}>`, source);
}

/** The same for code that has no number. Running it again takes no more memory. */
export function rememberSnippet(label: string, source: string): string {
  const key = `${label}\n${source}`;
  const filename = snippetFilenames.get(key) ?? remember(`<${label} #${snippetFilenames.size + 1}>`, source);
  snippetFilenames.set(key, filename);
  return filename;
}

export function isCellFilename(filename: string): boolean {
  return unsavedSources.has(filename);
}

/** A file name as users know it. */
export function describeFilename(filename: string): string {
  return filename.replace(/^<cell (\d+)>$/, "Cell In[$1]");
}

/** Has the library's `linecache` hold every source, from whenever something imports it. */
export function shareSourcesWithLinecache(): void {
  whenImported("linecache", (module) => {
    lineCache = getAttr(module, "cache");
    for (const [filename, source] of unsavedSources) remember(filename, source);
  });
}

function remember(filename: string, source: string): string {
  unsavedSources.set(filename, source);
  if (lineCache !== undefined) {
    const lines = source
      .replace(/\n$/, "")
      .split("\n")
      .map((line) => `${line}\n`);
    // With None for its time, the entry is never checked against the disk.
    setItem(lineCache, filename, tuple([source.length, None, listOfTexts(lines), str(filename)]));
  }
  return filename;
}
