// Decoding the backslash escapes of "unicode_escape", "raw_unicode_escape" and `escape_decode`.

import { valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import {
  type EscapeReader,
  readBytesEscape,
  readHexEscape,
  readStrEscape,
} from "../../syntax/escape-sequence.ts";
import { latin1Bytes, latin1Text } from "../../types/bytes/raw.ts";
import { type Decoded, Decoding } from "../../types/codecs/recovery.ts";

function scan(decoding: Decoding, read: EscapeReader, isFinal: boolean): Decoded {
  let warning: string | undefined;
  let source = latin1Text(decoding.bytes);
  while (decoding.position < source.length) {
    const { bytes, position } = decoding;
    const found = source.indexOf("\\", position);
    decoding.position = found < 0 ? source.length : found;
    decoding.text += source.slice(position, decoding.position);
    if (found < 0) break;
    const sequence = read(source, found + 1);
    if ("text" in sequence) {
      decoding.text += sequence.text;
      decoding.position = sequence.end;
      warning ??= sequence.warning;
    } else if (sequence.incomplete && !isFinal) break;
    else decoding.recover(found, sequence.end, sequence.fault);
    // An error handler may replace the input.
    if (decoding.bytes !== bytes) source = latin1Text(decoding.bytes);
  }
  if (warning !== undefined) hooks.warn(Exc.DeprecationWarning, warning);
  return decoding;
}

export function decodeUnicodeEscape(input: Uint8Array, errors: string, isFinal: boolean): Decoded {
  return scan(new Decoding(input, "unicodeescape", errors), readStrEscape, isFinal);
}

export function decodeRawUnicodeEscape(input: Uint8Array, errors: string, isFinal: boolean): Decoded {
  const read: EscapeReader = (source, at) => {
    if (at === source.length) return isFinal ? { end: at, text: "\\" } : readStrEscape(source, at);
    const letter = source[at];
    if (letter === "u" || letter === "U") return readHexEscape(source, at, "\\Uxxxxxxxx out of range");
    return { end: at + 1, text: `\\${letter}` };
  };
  return scan(new Decoding(input, "rawunicodeescape", errors), read, isFinal);
}

/** A bytes literal's escapes. There is no exception to give a handler, so only three names are known. */
export function decodeByteEscapes(input: Uint8Array, errors: string): Uint8Array {
  const read: EscapeReader = (source, at) => {
    if (at === source.length) throw valueError("Trailing \\ in string");
    const sequence = readBytesEscape(source, at);
    if ("text" in sequence) return sequence;
    if (errors === "strict") throw valueError(sequence.fault);
    if (errors === "replace" || errors === "ignore")
      return { end: sequence.end, text: errors === "ignore" ? "" : "?" };
    throw valueError(`decoding error; unknown error handling code: ${errors}`);
  };
  return latin1Bytes(scan(new Decoding(input, "escape", errors), read, true).text);
}
