// UTF-7 (RFC 2152): ASCII, with other text as base64 of UTF-16 between "+" and an optional "-".

import { latin1Bytes, latin1Text } from "../../types/bytes/raw.ts";
import { type Decoded, Decoding } from "../../types/codecs/recovery.ts";
import { fromForeign, toForeign } from "../../unicode/text.ts";

/** A lone plus sign, or a run that must be shifted and the character after it. */
const TO_SHIFT = /\+|([^\t\n\r -[\]-}][^\t\n\r -*,-[\]-}]*)(?=([\s\S]?))/g;
const DIRECT_RUN = /[^+\x80-\xff]*/y;
const BASE64_RUN = /[A-Za-z0-9+/]*/y;

export function encodeUtf7(text: string): Uint8Array {
  const encoded = toForeign(text).replace(TO_SHIFT, (_match, run: string | undefined, next: string) => {
    if (run === undefined) return "+-";
    const digits = Buffer.from(run, "utf16le").swap16().toString("base64").replaceAll("=", "");
    return /^[A-Za-z0-9/-]?$/.test(next) ? `+${digits}-` : `+${digits}`;
  });
  return latin1Bytes(encoded);
}

function runAt(pattern: RegExp, source: string, position: number): string {
  pattern.lastIndex = position;
  return pattern.exec(source)?.[0] ?? "";
}

/** Decodes the shift sequence at the decoding's position, whose digits are given. */
function decodeShift(decoding: Decoding, digits: string, terminator: string): void {
  const start = decoding.position;
  const end = start + 1 + digits.length;
  const spareBits = (digits.length * 6) % 16;
  const data = Buffer.from(`${digits}AAA`, "base64");
  const size = (digits.length * 6 - spareBits) / 8;
  const isClean = spareBits < 6 && data[size] === 0;
  const units = data.subarray(0, size).swap16().toString("utf16le");
  const awaitsLowSurrogate = /[\ud800-\udbff]$/.test(units);

  let fault: string | undefined;
  if (terminator === "") fault = isClean && !awaitsLowSurrogate ? undefined : "unterminated shift sequence";
  else if (digits === "" && terminator !== "-") fault = "ill-formed sequence";
  else if (!isClean)
    fault = spareBits < 6 ? "non-zero padding bits in shift sequence" : "partial character in shift sequence";

  const dropsLast = awaitsLowSurrogate && (fault !== undefined || terminator === "+" || terminator >= "\x80");
  decoding.text +=
    digits === "" && terminator === "-" ? "+" : fromForeign(dropsLast ? units.slice(0, -1) : units);
  if (fault === undefined) decoding.position = terminator === "-" ? end + 1 : end;
  else decoding.recover(start, end + terminator.length, fault);
}

export function decodeUtf7(input: Uint8Array, errors: string, isFinal: boolean): Decoded {
  const decoding = new Decoding(input, "utf7", errors);
  for (let bytes = input, source = latin1Text(bytes); ;) {
    if (bytes !== decoding.bytes) {
      bytes = decoding.bytes;
      source = latin1Text(bytes);
    }
    const direct = runAt(DIRECT_RUN, source, decoding.position);
    decoding.text += direct;
    decoding.position += direct.length;
    const { position } = decoding;
    if (position === source.length) return decoding;
    if (source[position] === "+") {
      const digits = runAt(BASE64_RUN, source, position + 1);
      const terminator = source.charAt(position + 1 + digits.length);
      if (terminator === "" && !isFinal) return decoding;
      decodeShift(decoding, digits, terminator);
    } else {
      decoding.recover(position, position + 1, "unexpected special character");
    }
  }
}
