// UTF-8. Node converts whatever is valid; the code here finds and describes what is not.

import { isUtf8, transcode } from "node:buffer";
import { type Content, TEXT_SIZE } from "../../core/bytes.ts";
import { readBy } from "../../core/runs.ts";
import { utf8Slice, utf8Write } from "../../unicode/converters.ts";
import { hasLoneSurrogates, isAscii, isSurrogate } from "../../unicode/text.ts";
import { type ByteWriter, latin1Text, runOf, SHORT_RUN, writtenBy } from "../bytes/raw.ts";
import { type CharacterEncoder, type Decoded, Decoding, encodeCharacters } from "./recovery.ts";
import { areAscii } from "./single-byte.ts";

function putUtf8(output: ByteWriter, codePoint: number): boolean {
  if (isSurrogate(codePoint)) return false;
  const continuations = codePoint < 0x80 ? 0 : codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
  output.push(
    continuations === 0 ? codePoint : (0xff80 >> continuations) | (codePoint >> (6 * continuations)),
  );
  for (let left = continuations - 1; left >= 0; left--)
    output.push(0x80 | ((codePoint >> (6 * left)) & 0x3f));
  return true;
}

const UTF8: CharacterEncoder = { name: "utf-8", reason: "surrogates not allowed", unitSize: 1, put: putUtf8 };

export function encodeUtf8Content(text: string, errors: string): Content {
  if (hasLoneSurrogates(text)) return encodeCharacters(text, errors, UTF8);
  return writtenBy(utf8Write, text, 3 * text.length <= TEXT_SIZE ? 3 * text.length : Buffer.byteLength(text));
}

export function encodeUtf8(text: string, errors = "strict"): Uint8Array {
  return runOf(isAscii(text) ? text : encodeUtf8Content(text, errors));
}

/** How long the sequence that starts with this byte is; 0 if none does. */
function sequenceLength(lead: number): number {
  if (lead < 0xc2) return lead < 0x80 ? 1 : 0;
  return lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf5 ? 4 : 0;
}

/** How many bytes from `start` could begin a sequence of `length`. */
function validPrefix(bytes: Uint8Array, start: number, length: number): number {
  const lead = bytes[start];
  // Limits on the second byte rule out overlong forms, surrogates and values past U+10FFFF.
  let lowest = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80;
  let highest = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf;
  let count = 1;
  for (; count < length && bytes[start + count] >= lowest && bytes[start + count] <= highest; count++) {
    lowest = 0x80;
    highest = 0xbf;
  }
  return count;
}

function endOfValid(bytes: Uint8Array, start: number): number {
  let end = start;
  while (end < bytes.length) {
    const length = sequenceLength(bytes[end]);
    if (length !== 1 && validPrefix(bytes, end, length) !== length) break;
    end += length;
  }
  return end;
}

/** For long input, going by way of UTF-16 is several times faster than Node's direct conversion. */
function decodeValid(bytes: Uint8Array, start: number, end: number): string {
  if (end - start < 1024) return readBy(utf8Slice, bytes, start, end);
  const valid = bytes.subarray(start, end);
  return areAscii(valid) ? latin1Text(valid) : transcode(valid, "utf8", "utf16le").toString("utf16le");
}

/** Unless `isFinal`, a sequence that the end of the input cuts short is left for the next call. */
export function decodeUtf8Part(input: Uint8Array, errors: string, isFinal: boolean): Decoded {
  const decoding = new Decoding(input, "utf-8", errors);
  for (let isValid = isUtf8(input); ; isValid = false) {
    const { bytes, position } = decoding;
    const start = isValid ? bytes.length : endOfValid(bytes, position);
    if (start > position) decoding.text += decodeValid(bytes, position, start);
    decoding.position = start;
    if (start === bytes.length) return decoding;
    const length = sequenceLength(bytes[start]);
    const end = start + validPrefix(bytes, start, length);
    const isCutShort = length > 0 && end === bytes.length;
    // "surrogatepass" can accept a surrogate, but only once all three of its bytes are here.
    const isCutSurrogate =
      start + 2 === bytes.length && bytes[start] === 0xed && bytes[start + 1] >> 5 === 0b101;
    if (!isFinal && (isCutShort || isCutSurrogate)) return decoding;
    if (length === 0) decoding.recover(start, end, "invalid start byte");
    else decoding.recover(start, end, isCutShort ? "unexpected end of data" : "invalid continuation byte");
  }
}

export function decodeUtf8(bytes: Uint8Array, errors = "strict"): string {
  if (areAscii(bytes)) return latin1Text(bytes);
  const isValid = bytes.length <= SHORT_RUN && endOfValid(bytes, 0) === bytes.length;
  return isValid ? decodeValid(bytes, 0, bytes.length) : decodeUtf8Part(bytes, errors, true).text;
}
