// ASCII and Latin-1.

import { isAscii as isAsciiBuffer } from "node:buffer";
import { isAscii, isLatin1 } from "../../unicode/text.ts";
import { latin1Bytes, latin1Text, SHORT_RUN } from "../bytes/raw.ts";
import { type CharacterEncoder, Decoding, encodeCharacters } from "./recovery.ts";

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

export function encodeAscii(text: string, errors: string): Uint8Array {
  return isAscii(text) ? latin1Bytes(text) : encodeCharacters(text, errors, encoderBelow(128, "ascii"));
}

export function encodeLatin1(text: string, errors: string): Uint8Array {
  return isLatin1(text) ? latin1Bytes(text) : encodeCharacters(text, errors, encoderBelow(256, "latin-1"));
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
  const decoding = new Decoding(bytes, "ascii", errors);
  for (;;) {
    const end = endOfAscii(decoding.bytes, decoding.position);
    decoding.text += latin1Text(decoding.bytes, decoding.position, end);
    if (end === decoding.bytes.length) return decoding.text;
    decoding.recover(end, end + 1, "ordinal not in range(128)");
  }
}
