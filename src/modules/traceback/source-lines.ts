// Finds a line of source by file name, to quote it in an error (`PyErr_ProgramText`).

import { readFileSync, statSync } from "node:fs";
import { decodeSource } from "../../syntax/source.ts";
import { decode } from "../../types/codecs/transcode.ts";

/** Source that has a file name but no file, such as a notebook's cells. */
export const unsavedSources = new Map<string, string>();

/** Without their ends. The name need not be a file's at all, and then there are none. */
export function sourceLines(filename: string): string[] {
  return (unsavedSources.get(filename) ?? textOfFile(filename))?.split(/\r\n?|\n/) ?? [];
}

function textOfFile(filename: string): string | undefined {
  try {
    return statSync(filename).isFile() ? decodeSource(readFileSync(filename), decode) : undefined;
  } catch {
    return undefined;
  }
}
