// ASCII and Latin-1.

import { isAscii as isAsciiBuffer } from "node:buffer";
import { isAscii, isLatin1, isSurrogate } from "../../unicode/text.ts";
import { finishUnits, readUnits } from "../../unicode/units.ts";
import { latin1Bytes, latin1Text, SHORT_RUN } from "../bytes/raw.ts";
import { type CharacterEncoder, Decoding, encodeCharacters, isLossy } from "./recovery.ts";

const QUESTION_MARK = 0x3f;
const REPLACEMENT_CHARACTER = 0xfffd;

function encoderBelow(limit: number, name: string): CharacterEncoder {
  return {
    name,
    reason: `ordinal not in range(${limit})`,
    put(output, codePoint) {
      if (codePoint < limit) output.push(codePoint);
      return codePoint < limit;
    },
  };
}

/** The text with each character from `limit` up replaced by the unit `mark`, or dropped. */
function limited(text: string, limit: number, mark: number, errors: string): string {
  const units = readUnits(text);
  const end = text.length;
  const marks = errors === "replace";
  let count = 0;
  for (let at = 0; at < end; at++) {
    const unit = units[at];
    if (unit < limit) {
      units[count++] = unit;
    } else {
      if (marks) units[count++] = mark;
      if (isSurrogate(unit)) at++;
    }
  }
  return finishUnits(units, count);
}

function encodeBelow(limit: number, name: string, text: string, errors: string): Uint8Array {
  if (isLossy(errors)) return latin1Bytes(limited(text, limit, QUESTION_MARK, errors));
  return encodeCharacters(text, errors, encoderBelow(limit, name));
}

export function encodeAscii(text: string, errors: string): Uint8Array {
  return isAscii(text) ? latin1Bytes(text) : encodeBelow(128, "ascii", text, errors);
}

export function encodeLatin1(text: string, errors: string): Uint8Array {
  return isLatin1(text) ? latin1Bytes(text) : encodeBelow(256, "latin-1", text, errors);
}

function endOfAscii(bytes: Uint8Array, start: number): number {
  let end = start;
  while (end < bytes.length && bytes[end] < 0x80) end++;
  return end;
}

export function areAscii(bytes: Uint8Array): boolean {
  return bytes.length > SHORT_RUN ? isAsciiBuffer(bytes) : endOfAscii(bytes, 0) === bytes.length;
}

export function decodeAscii(bytes: Uint8Array, errors: string): string {
  if (areAscii(bytes)) return latin1Text(bytes);
  if (isLossy(errors)) return limited(latin1Text(bytes), 128, REPLACEMENT_CHARACTER, errors);
  const decoding = new Decoding(bytes, "ascii", errors);
  for (;;) {
    const end = endOfAscii(decoding.bytes, decoding.position);
    decoding.text += latin1Text(decoding.bytes, decoding.position, end);
    if (end === decoding.bytes.length) return decoding.text;
    decoding.recover(end, end + 1, "ordinal not in range(128)");
  }
}
