// Codecs that go by a table: most of the `encodings` package.

import { PyBytes } from "../../core/bytes.ts";
import { PyDict } from "../../core/dict.ts";
import { typeError } from "../../core/errors.ts";
import { intValue, isInt } from "../../core/int.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isExactStr } from "../../core/str.ts";
import { typeName } from "../../core/type-of.ts";
import type { ByteWriter } from "../../types/bytes/raw.ts";
import { Decoding, encodeCharacters } from "../../types/codecs/recovery.ts";
import { lookupCode, mappedText } from "../../types/str/translate.ts";
import { characterOf, codePointsOf } from "../../unicode/text.ts";

const UNDEFINED_CHARACTER = "\ufffe";
const REASON = "character maps to <undefined>";

/** The encoding table that undoes a decoding table. */
export function invertCharmap(characters: string): PyDict {
  if (characters === "") throw typeError("bad argument type for built-in operation");
  const table = new PyDict();
  for (const [byte, codePoint] of codePointsOf(characters).subarray(0, 256).entries()) {
    if (characterOf(codePoint) !== UNDEFINED_CHARACTER) table.set(codePoint, byte);
  }
  return table;
}

export function encodeCharmap(text: string, errors: string, table: Value): Uint8Array {
  function put(output: ByteWriter, codePoint: number): boolean {
    const entry = lookupCode(table, codePoint) ?? None;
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
  return encodeCharacters(text, errors, { name: "charmap", reason: REASON, put });
}

function decodedByte(table: Value, byte: number): string {
  if (isExactStr(table)) {
    if (byte >= table.length) return UNDEFINED_CHARACTER;
    return typeof table === "string" ? table[byte] : characterOf(table.codePoints[byte]);
  }
  const entry = lookupCode(table, byte) ?? None;
  const text = entry === None ? UNDEFINED_CHARACTER : mappedText(entry);
  if (text !== undefined) return text;
  throw typeError(
    `character mapping must ${isInt(entry) ? "be in range(0x110000)" : "return integer, None or str"}`,
  );
}

export function decodeCharmap(bytes: Uint8Array, errors: string, table: Value): string {
  const decoding = new Decoding(bytes, "charmap", errors);
  while (decoding.position < decoding.bytes.length) {
    const start = decoding.position++;
    const text = decodedByte(table, decoding.bytes[start]);
    if (text === UNDEFINED_CHARACTER) decoding.recover(start, start + 1, REASON);
    else decoding.text += text;
  }
  return decoding.text;
}
