// Bytes as hexadecimal text, and back (Python/pystrhex.c).

import { type Content, PyBytes } from "../../core/bytes.ts";
import { typeError, valueError } from "../../core/errors.ts";
import type { Value } from "../../core/object.ts";
import { isStr, textValue } from "../../core/str.ts";
import { length } from "../../protocols/sequence.ts";
import { hexWrite } from "../../unicode/converters.ts";
import { isAscii } from "../../unicode/text.ts";
import { isAsciiSpace } from "../str/split.ts";
import { ByteWriter, latin1Text, writtenBy } from "./raw.ts";

function separatorText(separator: Value): string {
  if (length(separator) !== 1) throw valueError("sep must be length 1.");
  if (!isStr(separator) && !(separator instanceof PyBytes)) throw typeError("sep must be str or bytes.");
  const text = isStr(separator) ? textValue(separator) : latin1Text(separator.bytes);
  if (!isAscii(text)) throw valueError("sep must be ASCII.");
  return text;
}

/** Groups are counted from the right, or from the left if `groupSize` is negative. */
export function hexText(bytes: Uint8Array, separator?: Value, groupSize = 1): string {
  const digits = bytes.toHex();
  if (separator === undefined) return digits;
  const between = separatorText(separator);
  if (groupSize === 0) return digits;
  const width = 2 * Math.abs(groupSize);
  let end = (groupSize > 0 && digits.length % width) || width;
  let text = digits.slice(0, end);
  for (; end < digits.length; end += width) text += between + digits.slice(end, end + width);
  return text;
}

/** The value of a hexadecimal digit, or -1. */
export function hexDigitValue(code: number): number {
  if (code >= 0x30 && code <= 0x39) return code - 0x30;
  const letter = code | 0x20;
  return letter >= 0x61 && letter <= 0x66 ? letter - 0x57 : -1;
}

/** `bytes.fromhex`. */
export function parseHex(text: string): Content {
  const refuse = (position: number) =>
    valueError(`non-hexadecimal number found in fromhex() arg at position ${position}`);
  if (!isAscii(text)) throw refuse(text.search(/[\x80-\uffff]/));
  // Node stops at the first character that is not a digit.
  const packed = writtenBy(hexWrite, text, text.length >> 1);
  if (2 * packed.length === text.length) return packed;
  const output = new ByteWriter(text.length >> 1);
  for (let at = 0; at < text.length; at++) {
    if (isAsciiSpace(text.charCodeAt(at))) continue;
    const high = hexDigitValue(text.charCodeAt(at));
    const low = hexDigitValue(text.charCodeAt(++at));
    if (high < 0 || low < 0) throw refuse(high < 0 ? at - 1 : at);
    output.push(high * 16 + low);
  }
  return output.finish();
}
