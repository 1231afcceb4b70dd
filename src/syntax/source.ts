// Source bytes to source text (PEP 263), and byte columns to character columns.

import { isSurrogate } from "../unicode/text.ts";
import { SourceError } from "./errors.ts";
import { utf8Width } from "./tokenizer/characters.ts";

const CODING_LINE = /^(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)/;

/** Decodes with the encoding that a coding line names, or else as UTF-8. */
export function decodeSource(
  bytes: Uint8Array,
  decode: (bytes: Uint8Array, encoding: string) => string,
): string {
  const hasMark = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  const body = hasMark ? bytes.subarray(3) : bytes;
  const secondLineEnd = body.indexOf(10, body.indexOf(10) + 1);
  const head = Buffer.from(body.subarray(0, secondLineEnd < 0 ? body.length : secondLineEnd)).toString(
    "latin1",
  );
  const encoding = usualName(CODING_LINE.exec(head)?.[1] ?? "utf-8");
  if (hasMark && encoding !== "utf-8") throw undecodable(`encoding problem: ${encoding} with BOM`);
  return decode(body, encoding);
}

/** A fault in the source as a whole, before any line is read. */
export function undecodable(message: string): SourceError {
  const position = { lineno: 0, offset: -1, endLineno: undefined, endOffset: undefined, text: undefined };
  return new SourceError("SyntaxError", message, position);
}

function usualName(encoding: string): string {
  if (/^utf[-_]8(?:[-_]|$)/i.test(encoding)) return "utf-8";
  return /^(?:(?:iso[-_])?latin|iso[-_]8859)[-_]1(?:[-_]|$)/i.test(encoding) ? "iso-8859-1" : encoding;
}

/** How many characters begin within the first `bytes` UTF-8 bytes of `line`, which counts one more past its end. */
export function characterOffset(line: string, bytes: number): number {
  if (bytes < 0) return bytes;
  let characters = 0;
  for (let index = 0, width = 0; width < bytes; characters++) {
    if (index === line.length) return characters + 1;
    const unit = line.charCodeAt(index);
    const units = isSurrogate(unit) ? 2 : 1;
    index += units;
    width += units * utf8Width(unit);
  }
  return characters;
}
