// Codecs that go by a table: most of the `encodings` package.

import { PyBytes } from "../../core/bytes.ts";
import { dictFrom } from "../../core/dict.ts";
import { typeError } from "../../core/errors.ts";
import { intValue, isInt } from "../../core/int.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isExactStr } from "../../core/str.ts";
import { staticType } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { type ByteWriter, newRun } from "../../types/bytes/raw.ts";
import { Decoding, encodeCharacters } from "../../types/codecs/recovery.ts";
import { lookupCode, mappedText } from "../../types/str/translate.ts";
import { codePointsOf, hasSurrogates } from "../../unicode/text.ts";
import { TextWriter } from "../../unicode/text-writer.ts";
import { borrowUnits, finishUnits, readUnits, releaseUnits } from "../../unicode/units.ts";

const UNDEFINED_CHARACTER = 0xfffe;
const REASON = "character maps to <undefined>";

/** The inverse of a decoding table, which only `charmap_encode` can read. */
class PyEncodingMap extends PyObject {
  /** By code point: one more than the byte, or nothing. */
  constructor(readonly entries: Uint16Array) {
    super();
  }
}

staticType("EncodingMap", PyEncodingMap);

/** The encoding table that undoes a decoding table: a dict, unless it is a regular 8-bit character set. */
export function invertCharmap(characters: string): Value {
  if (characters === "") throw typeError("bad argument type for built-in operation");
  const codePoints = [...codePointsOf(characters).subarray(0, 256)];
  if (codePoints.lastIndexOf(0) !== 0 || hasSurrogates(characters))
    return dictFrom(codePoints.map((codePoint, byte) => [codePoint, byte]));
  const entries = new Uint16Array(UNDEFINED_CHARACTER);
  for (const [byte, codePoint] of codePoints.entries()) entries[codePoint] = byte + 1;
  return new PyEncodingMap(entries);
}

/** Undefined if the text has a character that the map lacks. */
function encodeAll(text: string, { entries }: PyEncodingMap): Uint8Array | undefined {
  const bytes = newRun(text.length);
  for (let i = 0; i < text.length; i++) {
    const entry = entries[text.charCodeAt(i)];
    if (!entry) return undefined;
    bytes[i] = entry - 1;
  }
  return bytes;
}

function entryFor(table: Value, codePoint: number): Value {
  if (!(table instanceof PyEncodingMap)) return lookupCode(table, codePoint) ?? None;
  return table.entries[codePoint] ? table.entries[codePoint] - 1 : None;
}

export function encodeCharmap(text: string, errors: string, table: Value): Uint8Array {
  function put(output: ByteWriter, codePoint: number): boolean {
    const entry = entryFor(table, codePoint);
    if (isInt(entry)) {
      if (intValue(entry) < 0 || intValue(entry) > 255)
        throw typeError("character mapping must be in range(256)");
      output.push(Number(intValue(entry)));
    } else if (entry instanceof PyBytes) {
      output.write(entry.bytes);
    } else if (entry !== None) {
      throw typeError(`character mapping must return integer, bytes or None, not ${typeName(entry)}`);
    }
    return entry !== None;
  }
  const whole = table instanceof PyEncodingMap ? encodeAll(text, table) : undefined;
  return whole ?? encodeCharacters(text, errors, { name: "charmap", reason: REASON, put });
}

/** A code point, or any other text. */
function decodedByte(table: Value, byte: number): number | string {
  if (isExactStr(table)) {
    if (byte >= table.length) return UNDEFINED_CHARACTER;
    return typeof table === "string" ? table.charCodeAt(byte) : table.codePoints[byte];
  }
  const entry = lookupCode(table, byte) ?? None;
  const text = entry === None ? "\ufffe" : mappedText(entry);
  if (text !== undefined) return text.length === 1 ? text.charCodeAt(0) : text;
  throw typeError(
    `character mapping must ${isInt(entry) ? "be in range(0x110000)" : "return integer, None or str"}`,
  );
}

/** Undefined if there is a byte that the table lacks. */
function decodeAll(bytes: Uint8Array, table: string): string | undefined {
  const units = borrowUnits(bytes.length);
  if (bytes.length < table.length) {
    for (let i = 0; i < bytes.length; i++) units[i] = table.charCodeAt(bytes[i]);
  } else {
    const codes = readUnits(table);
    for (let i = 0; i < bytes.length; i++) units[i] = codes[bytes[i]];
    releaseUnits(codes);
  }
  const text = finishUnits(units, bytes.length);
  return text.includes("\ufffe") ? undefined : text;
}

export function decodeCharmap(input: Uint8Array, errors: string, table: Value): string {
  const whole = typeof table === "string" && table.length === 256 ? decodeAll(input, table) : undefined;
  if (whole !== undefined) return whole;
  const decoding = new Decoding(input, "charmap", errors);
  for (;;) {
    const { bytes } = decoding;
    const writer = new TextWriter();
    let at = decoding.position;
    for (; at < bytes.length; at++) {
      const decoded = decodedByte(table, bytes[at]);
      if (decoded === UNDEFINED_CHARACTER) break;
      if (typeof decoded === "number") writer.push(decoded);
      else writer.write(decoded);
    }
    decoding.text += writer.finish();
    if (at === bytes.length) return decoding.text;
    decoding.recover(at, at + 1, REASON);
  }
}
