// The `_codecs` module (Modules/_codecsmodule.c). Each codec function gives its output and how much
// input it used.

import { type Content, PyBytes } from "../../core/bytes.ts";
import { typeError, valueError } from "../../core/errors.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { getBuffer } from "../../protocols/buffer.ts";
import { isCallable } from "../../protocols/call.ts";
import { escapeCodePoint } from "../../protocols/text.ts";
import { latin1Bytes, latin1Text } from "../../types/bytes/raw.ts";
import { lookupErrorHandler, registerErrorHandler } from "../../types/codecs/error-handlers.ts";
import type { Decoded } from "../../types/codecs/recovery.ts";
import {
  applyCodec,
  lookupCodec,
  registerSearchFunction,
  unregisterSearchFunction,
} from "../../types/codecs/registry.ts";
import { decodeAscii, encodeAscii, encodeLatin1 } from "../../types/codecs/single-byte.ts";
import { decodeUtf8Part, encodeUtf8 } from "../../types/codecs/utf-8.ts";
import { declaredOrder, decodeWide, encodeWide, type UnitSize } from "../../types/codecs/utf-16-32.ts";
import { defineModule, type ModuleBuilder } from "../../types/define/module.ts";
import { escapeText } from "../../types/str/repr.ts";
import { characterOf, codePointsOf, lengthOf } from "../../unicode/text.ts";
import { decodeCharmap, encodeCharmap, invertCharmap } from "./charmap.ts";
import { decodeByteEscapes, decodeRawUnicodeEscape, decodeUnicodeEscape } from "./escapes.ts";
import { decodeUtf7, encodeUtf7 } from "./utf-7.ts";

const ENCODES = "The text as bytes, and its length.";
const DECODES = "The bytes as text, and how many were used.";

defineModule("_codecs", "The codec registry and the built-in codecs.", (m) => {
  defineRegistry(m);
  defineUtfs(m);
  defineByteCodecs(m);
  defineEscapes(m);
});

function withoutNul(name: string): string {
  if (name.includes("\0")) throw valueError("embedded null character");
  return name;
}

function defineRegistry(m: ModuleBuilder): void {
  m.function(
    "register(search_function, /)",
    "Add a function that finds codecs by name.",
    registerSearchFunction,
  );
  m.function(
    "unregister(search_function, /)",
    "Remove a search function and forget what was found.",
    unregisterSearchFunction,
  );
  m.function("lookup(encoding: str, /)", "The CodecInfo of an encoding.", (encoding) =>
    lookupCodec(withoutNul(encoding)),
  );
  for (const direction of ["encode", "decode"] as const) {
    m.function(
      `${direction}(obj, encoding: str = 'utf-8', errors: str = 'strict')`,
      "Convert an object with any codec.",
      (input, encoding, errors) =>
        applyCodec(lookupCodec(withoutNul(encoding)), direction, input, encoding, errors),
    );
  }
  m.function("lookup_error(name: str, /)", "The error handler with this name.", (name) =>
    lookupErrorHandler(withoutNul(name)),
  );
  m.function("register_error(errors: str, handler, /)", "Give an error handler a name.", (name, handler) => {
    if (!isCallable(handler)) throw typeError("handler must be callable");
    registerErrorHandler(withoutNul(name), handler);
  });
}

function encoded(bytes: Content, used: number): PyTuple {
  return new PyTuple([new PyBytes(bytes), used]);
}

function decoded({ text, position }: Decoded, ...more: Value[]): PyTuple {
  return new PyTuple([str(text), position, ...more]);
}

function defineEncoder(
  m: ModuleBuilder,
  name: string,
  encode: (text: string, errors: string) => Content,
): void {
  m.function(
    `${name as "codec"}_encode(str: str, errors: str? = None, /)`,
    ENCODES,
    (text, errors = "strict") => encoded(encode(text, errors), lengthOf(text)),
  );
}

type PartDecoder = (bytes: Uint8Array, errors: string, isFinal: boolean) => Decoded;

/** A handler may have swapped the input, so a final call reports the size of the original. */
function decodePart(decode: PartDecoder, bytes: Uint8Array, errors: string, isFinal: boolean): Decoded {
  const { text, position } = decode(bytes, errors, isFinal);
  return { text, position: isFinal ? bytes.length : position };
}

function defineDecoder(m: ModuleBuilder, name: string, decode: PartDecoder): void {
  m.function(
    `${name as "codec"}_decode(data: buffer, errors: str? = None, final: bool = False, /)`,
    DECODES,
    (bytes, errors = "strict", isFinal) => decoded(decodePart(decode, bytes, errors, isFinal)),
  );
}

function defineUtfs(m: ModuleBuilder): void {
  defineEncoder(m, "utf_7", encodeUtf7);
  defineDecoder(m, "utf_7", decodeUtf7);
  defineEncoder(m, "utf_8", encodeUtf8);
  defineDecoder(m, "utf_8", decodeUtf8Part);
  defineWideUtf(m, "utf_16", 2);
  defineWideUtf(m, "utf_32", 4);
}

function defineWideUtf(m: ModuleBuilder, name: "utf_16" | "utf_32", size: UnitSize): void {
  const inOrder =
    (order: number): PartDecoder =>
    (bytes, errors, isFinal) =>
      decodeWide(bytes, errors, size, order, isFinal);
  for (const [suffix, order] of [
    ["le", -1],
    ["be", 1],
  ] as const) {
    defineEncoder(m, `${name}_${suffix}`, (text, errors) => encodeWide(text, errors, size, order));
    defineDecoder(m, `${name}_${suffix}`, inOrder(order));
  }
  defineDecoder(m, name, inOrder(0));
  m.function(
    `${name}_encode(str: str, errors: str? = None, byteorder: int = 0, /)`,
    ENCODES,
    (text, errors = "strict", order) => encoded(encodeWide(text, errors, size, order), lengthOf(text)),
  );
  m.function(
    `${name}_ex_decode(data: buffer, errors: str? = None, byteorder: int = 0, final: bool = False, /)`,
    "The bytes as text, how many were used, and their byte order.",
    (bytes, errors = "strict", order, isFinal) =>
      decoded(decodePart(inOrder(order), bytes, errors, isFinal), order || declaredOrder(bytes, size)),
  );
}

function defineByteCodecs(m: ModuleBuilder): void {
  defineEncoder(m, "ascii", encodeAscii);
  defineEncoder(m, "latin_1", encodeLatin1);
  m.function("ascii_decode(data: buffer, errors: str? = None, /)", DECODES, (bytes, errors = "strict") =>
    decoded({ text: decodeAscii(bytes, errors), position: bytes.length }),
  );
  m.function("latin_1_decode(data: buffer, errors: str? = None, /)", DECODES, (bytes) =>
    decoded({ text: latin1Text(bytes), position: bytes.length }),
  );
  m.function("charmap_build(map: str, /)", "The encoding table that undoes a decoding table.", invertCharmap);
  m.function(
    "charmap_encode(str: str, errors: str? = None, mapping=None, /)",
    ENCODES,
    (text, errors = "strict", table) =>
      encoded(
        table === None ? encodeLatin1(text, errors) : encodeCharmap(text, errors, table),
        lengthOf(text),
      ),
  );
  m.function(
    "charmap_decode(data: buffer, errors: str? = None, mapping=None, /)",
    DECODES,
    (bytes, errors = "strict", table) =>
      decoded({
        text: table === None ? latin1Text(bytes) : decodeCharmap(bytes, errors, table),
        position: bytes.length,
      }),
  );
  m.function(
    "readbuffer_encode(data, errors: str? = None, /)",
    "A copy of the bytes, and their length.",
    (data) => {
      const bytes = bytesOrUtf8(data);
      return encoded(bytes.slice(), bytes.length);
    },
  );
}

function bytesOrUtf8(data: Value): Uint8Array {
  return isStr(data) ? encodeUtf8(textValue(data)) : getBuffer(data).bytes;
}

function defineEscapes(m: ModuleBuilder): void {
  m.function(
    "escape_encode(data: bytes, errors: str? = None, /)",
    "The bytes with backslash escapes, and their length.",
    ({ bytes }) => encoded(latin1Bytes(escapeText(latin1Text(bytes), "'", true)), bytes.length),
  );
  m.function(
    "escape_decode(data, errors: str? = None, /)",
    "The bytes with their escapes undone, and their length.",
    (data, errors = "strict") => {
      const bytes = bytesOrUtf8(data);
      return encoded(decodeByteEscapes(bytes, errors), bytes.length);
    },
  );
  defineEncoder(m, "unicode_escape", (text) => latin1Bytes(escapeText(text, "", true)));
  defineEncoder(m, "raw_unicode_escape", (text) =>
    latin1Bytes(
      Array.from(codePointsOf(text), (code) =>
        code > 0xff ? escapeCodePoint(code) : characterOf(code),
      ).join(""),
    ),
  );
  for (const [name, decode] of [
    ["unicode_escape", decodeUnicodeEscape],
    ["raw_unicode_escape", decodeRawUnicodeEscape],
  ] as const) {
    m.function(
      `${name}_decode(data, errors: str? = None, final: bool = True, /)`,
      DECODES,
      (data, errors = "strict", isFinal) => decoded(decodePart(decode, bytesOrUtf8(data), errors, isFinal)),
    );
  }
}
