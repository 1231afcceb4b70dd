// Text to bytes and back, by the encoding's name. The UTFs, ASCII and Latin-1 need no import.

import { type Content, PyByteArray, PyBytes } from "../../core/bytes.ts";
import { typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import { isStr, type Str, str, textValue } from "../../core/str.ts";
import { typeName } from "../../core/type-of.ts";
import { isAscii, isLatin1 } from "../../unicode/text.ts";
import { latin1Text, runOf } from "../bytes/raw.ts";
import { lookupErrorHandler } from "./error-handlers.ts";
import { applyCodec, lookupCodec, lookupTextCodec, normalizeEncoding } from "./registry.ts";
import { decodeAscii, encodeAscii, encodeLatin1 } from "./single-byte.ts";
import { decodeUtf8, encodeUtf8Content } from "./utf-8.ts";
import { decodeWide, encodeWide, type UnitSize } from "./utf-16-32.ts";

interface BuiltinCodec {
  /** Whether it writes each character of this text as the byte of that value, and so reads them back. */
  keeps(text: string): boolean;
  encode(text: string, errors: string): Content;
  decode(bytes: Uint8Array, errors: string): string;
}

const UTF8: BuiltinCodec = { keeps: isAscii, encode: encodeUtf8Content, decode: decodeUtf8 };
const ASCII: BuiltinCodec = { keeps: isAscii, encode: encodeAscii, decode: decodeAscii };
const LATIN1: BuiltinCodec = { keeps: isLatin1, encode: encodeLatin1, decode: (bytes) => latin1Text(bytes) };

function wideCodec(size: UnitSize): BuiltinCodec {
  return {
    keeps: () => false,
    encode: (text, errors) => encodeWide(text, errors, size, 0),
    decode: (bytes, errors) => decodeWide(bytes, errors, size, 0, true).text,
  };
}

/** By normalised name, and by the spellings that are too common to normalise each time. */
const BUILTIN_CODECS = new Map([
  ...["utf_8", "utf8", "utf-8", "UTF-8"].map((name) => [name, UTF8] as const),
  ...["ascii", "us_ascii"].map((name) => [name, ASCII] as const),
  ...["latin_1", "latin1", "latin-1", "iso_8859_1", "iso8859_1", "iso-8859-1"].map(
    (name) => [name, LATIN1] as const,
  ),
  ...["utf_16", "utf16", "utf-16"].map((name) => [name, wideCodec(2)] as const),
  ...["utf_32", "utf32", "utf-32"].map((name) => [name, wideCodec(4)] as const),
]);

/** In development mode the names are looked up even when nothing needs them. */
export const codecNames = { areChecked: false };

function builtinCodec(encoding: string, errors: string): BuiltinCodec | undefined {
  if (encoding === "utf-8" && errors === "strict") return UTF8;
  const known = errors === "strict" ? BUILTIN_CODECS.get(encoding) : undefined;
  if (known !== undefined) return known;
  if (encoding.includes("\0") || errors.includes("\0")) throw valueError("embedded null character");
  const builtin = BUILTIN_CODECS.get(encoding) ?? BUILTIN_CODECS.get(normalizeEncoding(encoding));
  if (codecNames.areChecked) {
    if (builtin === undefined) lookupCodec(encoding);
    lookupErrorHandler(errors);
  }
  return builtin;
}

/** `str.encode`. */
export function encodeToBytes(value: Str, encoding = "utf-8", errors = "strict"): PyBytes {
  const builtin = builtinCodec(encoding, errors);
  const text = textValue(value);
  if (builtin !== undefined) return new PyBytes(builtin.keeps(text) ? text : builtin.encode(text, errors));
  const codec = lookupTextCodec(encoding, "codecs.encode()");
  const result = applyCodec(codec, "encode", value, encoding, errors === "strict" ? undefined : errors);
  if (result instanceof PyBytes) return result;
  const advice = "use codecs.encode() to encode to arbitrary types";
  if (!(result instanceof PyByteArray)) {
    throw typeError(`'${encoding}' encoder returned '${typeName(result)}' instead of 'bytes'; ${advice}`);
  }
  hooks.warn(Exc.RuntimeWarning, `encoder ${encoding} returned bytearray instead of bytes; ${advice}`);
  return new PyBytes(result.bytes.slice());
}

/** `bytes.decode`. */
export function decodeToStr(content: Content, encoding = "utf-8", errors = "strict"): Str {
  const builtin = builtinCodec(encoding, errors);
  if (content.length === 0) return "";
  if (typeof content === "string" && builtin?.keeps(content)) return content;
  if (builtin !== undefined) return str(builtin.decode(runOf(content), errors));
  const codec = lookupTextCodec(encoding, "codecs.decode()");
  const result = applyCodec(
    codec,
    "decode",
    new PyBytes(content.slice()),
    encoding,
    errors === "strict" ? undefined : errors,
  );
  if (isStr(result)) return result;
  const advice = "use codecs.decode() to decode to arbitrary types";
  throw typeError(`'${encoding}' decoder returned '${typeName(result)}' instead of 'str'; ${advice}`);
}

/** The same on plain text and plain bytes, for native code. */
export function encode(text: string, encoding?: string, errors?: string): Uint8Array {
  return encodeToBytes(str(text), encoding, errors).bytes;
}

export function decode(bytes: Uint8Array, encoding?: string, errors?: string): string {
  return textValue(decodeToStr(bytes, encoding, errors));
}
