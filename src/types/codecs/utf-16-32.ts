// UTF-16 and UTF-32.

import type { Content } from "../../core/bytes.ts";
import { readBy } from "../../core/runs.ts";
import { ucs2Slice, ucs2Write } from "../../unicode/converters.ts";
import { hasLoneSurrogates, isSurrogate, MAX_CODE_POINT } from "../../unicode/text.ts";
import { TextWriter } from "../../unicode/text-writer.ts";
import { ByteWriter, fromBuffer, writtenBy } from "../bytes/raw.ts";
import { type Decoded, Decoding, encodeCharacters } from "./recovery.ts";

/** Negative for little-endian and positive for big-endian. Zero is little-endian with a byte order mark. */
export type ByteOrder = number;
export type UnitSize = 2 | 4;

const BYTE_ORDER_MARK = 0xfeff;

function encodingName(size: UnitSize, order: ByteOrder): string {
  return `utf-${size * 8}${order === 0 ? "" : order < 0 ? "-le" : "-be"}`;
}

export function encodeWide(text: string, errors: string, size: UnitSize, order: ByteOrder): Content {
  if (size === 2 && !hasLoneSurrogates(text)) {
    if (order > 0) return fromBuffer(Buffer.from(text, "utf16le").swap16());
    const marked = order === 0 ? `\ufeff${text}` : text;
    return writtenBy(ucs2Write, marked, 2 * marked.length);
  }
  function putUnit(output: ByteWriter, unit: number): void {
    for (let i = 0; i < size; i++) output.push(unit >> (8 * (order > 0 ? size - 1 - i : i)));
  }
  function put(output: ByteWriter, codePoint: number): boolean {
    if (isSurrogate(codePoint)) return false;
    const needsPair = size === 2 && codePoint > 0xffff;
    if (needsPair) putUnit(output, 0xd7c0 + (codePoint >> 10));
    putUnit(output, needsPair ? 0xdc00 + (codePoint & 0x3ff) : codePoint);
    return true;
  }
  const output = new ByteWriter((text.length + 1) * size);
  if (order === 0) putUnit(output, BYTE_ORDER_MARK);
  const encoder = {
    name: encodingName(size, order),
    reason: "surrogates not allowed",
    unitSize: size,
    failsSingly: true,
    put,
  };
  return encodeCharacters(text, errors, encoder, output);
}

function unitAt(bytes: Uint8Array, position: number, size: UnitSize, order: ByteOrder): number {
  let unit = 0;
  for (let i = 0; i < size; i++) unit = (unit << 8) | bytes[position + (order > 0 ? i : size - 1 - i)];
  return unit >>> 0;
}

/** The order that a mark at the start of the input declares, or zero. */
export function declaredOrder(bytes: Uint8Array, size: UnitSize): ByteOrder {
  if (bytes.length < size) return 0;
  return unitAt(bytes, 0, size, -1) === BYTE_ORDER_MARK
    ? -1
    : +(unitAt(bytes, 0, size, 1) === BYTE_ORDER_MARK);
}

/** Decodes up to the first unit that is wrong or incomplete. */
function decodeValidUnits(decoding: Decoding, size: UnitSize, order: ByteOrder): void {
  const { bytes } = decoding;
  const writer = new TextWriter();
  let { position } = decoding;
  for (; position + size <= bytes.length; position += size) {
    let codePoint = unitAt(bytes, position, size, order);
    if (size === 2 && codePoint >> 10 === 0xd800 >> 10 && position + 4 <= bytes.length) {
      const low = unitAt(bytes, position + 2, size, order);
      if (low >> 10 !== 0xdc00 >> 10) break;
      codePoint = ((codePoint - 0xd7c0) << 10) | (low & 0x3ff);
      position += 2;
    }
    if (isSurrogate(codePoint) || codePoint > MAX_CODE_POINT) break;
    writer.push(codePoint);
  }
  decoding.text += writer.finish();
  decoding.position = position;
}

function faultOf(unit: number, size: UnitSize): string {
  if (size === 2) return unit >= 0xdc00 ? "illegal encoding" : "illegal UTF-16 surrogate";
  return isSurrogate(unit)
    ? "code point in surrogate code point range(0xd800, 0xe000)"
    : "code point not in range(0x110000)";
}

export function decodeWide(
  input: Uint8Array,
  errors: string,
  size: UnitSize,
  given: ByteOrder,
  isFinal: boolean,
): Decoded {
  const declared = given === 0 ? declaredOrder(input, size) : 0;
  const order = given || declared || -1;
  const start = declared === 0 ? 0 : size;
  if (size === 2 && input.length % 2 === 0) {
    const text = readBy(ucs2Slice, order > 0 ? Buffer.from(input).swap16() : input, start, input.length);
    if (text.isWellFormed()) return { text, position: input.length };
  }
  const decoding = new Decoding(input, encodingName(size, order), errors);
  decoding.position = start;
  for (;;) {
    decodeValidUnits(decoding, size, order);
    const { bytes, position } = decoding;
    const left = bytes.length - position;
    if (left === 0) return decoding;
    const unit = unitAt(bytes, position, size, order);
    const isCutShort = left < size || (left < 4 && unit < 0xdc00);
    if (!isCutShort) decoding.recover(position, position + size, faultOf(unit, size));
    else if (isFinal)
      decoding.recover(position, bytes.length, left < size ? "truncated data" : "unexpected end of data");
    else return decoding;
  }
}
