// The `binascii` module (Modules/binascii.c): bytes as ASCII, and back.

import { PyBytes } from "../../core/bytes.ts";
import { newError, typeError, valueError } from "../../core/errors.ts";
import { Exc, exceptionType } from "../../core/exception.ts";
import type { Value } from "../../core/object.ts";
import { isStr, textValue } from "../../core/str.ts";
import { typeName } from "../../core/type-of.ts";
import { hasBuffer } from "../../protocols/buffer.ts";
import { bufferText } from "../../types/bytes/convert.ts";
import { hexText } from "../../types/bytes/hex.ts";
import { asBuffer, latin1Text, writtenBy } from "../../types/bytes/raw.ts";
import { defineModule } from "../../types/define/module.ts";
import { base64Write, hexWrite } from "../../unicode/converters.ts";
import { isAscii } from "../../unicode/text.ts";
import { crc32, crcCcitt } from "./checksums.ts";
import { decodeQuotedPrintable, encodeQuotedPrintable } from "./quoted-printable.ts";

const BinasciiError = exceptionType("binascii.Error", Exc.ValueError);
const Incomplete = exceptionType("binascii.Incomplete", Exc.Exception);
const failure = (message: string) => newError(BinasciiError, message);

const BASE64_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const NOT_BASE64 = /[^A-Za-z0-9+/]/g;
const LONGEST_UU_LINE = 45;

defineModule("binascii", "Conversions between bytes and ASCII.", (m) => {
  m.types(BinasciiError, Incomplete);

  m.function(
    "b2a_base64(data: buffer, /, *, newline: bool = True)",
    "The bytes as a line of base64.",
    (bytes, newline) => bytesOfText(bytes.toBase64() + (newline ? "\n" : "")),
  );
  m.function(
    "a2b_base64(data, /, *, strict_mode: bool = False)",
    "The bytes that base64 stands for.",
    (data, isStrict) => decodedBytes(base64Digits(asciiArgument(data), isStrict), "base64"),
  );

  for (const [toHex, fromHex] of [
    ["b2a_hex", "a2b_hex"],
    ["hexlify", "unhexlify"],
  ] as const) {
    m.function(
      `${toHex}(data: buffer, sep=?, bytes_per_sep: int = 1)`,
      "Two hexadecimal digits for each byte.",
      (bytes, separator, groupSize) => bytesOfText(hexText(bytes, separator, groupSize)),
    );
    m.function(`${fromHex}(hexstr, /)`, "The bytes that hexadecimal digits stand for.", (data) => {
      const digits = asciiArgument(data);
      if (digits.length % 2 !== 0) throw failure("Odd-length string");
      if (/[^0-9a-f]/i.test(digits)) throw failure("Non-hexadecimal digit found");
      return decodedBytes(digits, "hex");
    });
  }

  m.function(
    "b2a_qp(data: buffer, quotetabs: bool = False, istext: bool = True, header: bool = False)",
    "The bytes as quoted-printable.",
    (bytes, quotesBlanks, isText, isHeader) =>
      bytesOfText(encodeQuotedPrintable(latin1Text(bytes), quotesBlanks, isText, isHeader)),
  );
  m.function(
    "a2b_qp(data, header: bool = False)",
    "The bytes that quoted-printable stands for.",
    (data, isHeader) => bytesOfText(decodeQuotedPrintable(asciiArgument(data), isHeader)),
  );

  m.function(
    "b2a_uu(data: buffer, /, *, backtick: bool = False)",
    "The bytes as a uuencoded line.",
    encodeUu,
  );
  m.function("a2b_uu(data, /)", "The bytes that a uuencoded line stands for.", (data) =>
    decodeUu(asciiArgument(data)),
  );

  m.function("crc32(data: buffer, crc: index = 0, /)", "The CRC-32, continuing from `crc`.", crc32);
  m.function(
    "crc_hqx(data: buffer, crc: index, /)",
    "The 16-bit CRC-CCITT, continuing from `crc`.",
    crcCcitt,
  );
});

function bytesOfText(text: string): PyBytes {
  return new PyBytes(text);
}

function decodedBytes(digits: string, encoding: "base64" | "hex"): PyBytes {
  const room = encoding === "hex" ? digits.length >> 1 : Math.floor((3 * digits.length) / 4);
  return new PyBytes(writtenBy(encoding === "hex" ? hexWrite : base64Write, digits, room));
}

function asciiArgument(data: Value): string {
  if (hasBuffer(data)) return bufferText(data);
  if (!isStr(data))
    throw typeError(`argument should be bytes, buffer or ASCII string, not '${typeName(data)}'`);
  if (!isAscii(textValue(data))) throw valueError("string argument should contain only ASCII characters");
  return textValue(data);
}

/** The digits before the padding that ends the data. Unless `isStrict`, anything else is passed over. */
function base64Digits(text: string, isStrict: boolean): string {
  if (isStrict && text[0] === "=") throw failure("Leading padding not allowed");
  let digits = "";
  for (let start = 0, pads = 0; start < text.length;) {
    NOT_BASE64.lastIndex = start;
    const end = NOT_BASE64.test(text) ? NOT_BASE64.lastIndex - 1 : text.length;
    if (end > start && pads > 0 && isStrict) throw failure("Discontinuous padding not allowed");
    if (end > start) pads = 0;
    digits += text.slice(start, end);
    start = end + 1;
    const inGroup = digits.length % 4;
    if (text[end] !== "=") {
      if (isStrict && end < text.length) throw failure("Only base64 data is allowed");
    } else if (isStrict && inGroup === 0) {
      throw failure("Excess padding not allowed");
    } else if (inGroup + ++pads >= 4 && inGroup >= 2) {
      if (isStrict && start < text.length) throw failure("Excess data after padding");
      return digits;
    }
  }
  if (digits.length % 4 === 0) return digits;
  if (digits.length % 4 > 1) throw failure("Incorrect padding");
  const count = `number of data characters (${digits.length})`;
  throw failure(`Invalid base64-encoded string: ${count} cannot be 1 more than a multiple of 4`);
}

/** uuencode is base64 with other digits, after one that gives the length. */
function encodeUu(bytes: Uint8Array, usesBacktick: boolean): PyBytes {
  if (bytes.length > LONGEST_UU_LINE) throw failure(`At most ${LONGEST_UU_LINE} bytes at once`);
  const values = [
    bytes.length,
    ...Array.from(asBuffer(bytes).toString("base64"), (digit) => Math.max(BASE64_DIGITS.indexOf(digit), 0)),
  ];
  return new PyBytes(
    Uint8Array.from([...values.map((value) => (value === 0 && usesBacktick ? 0x60 : 0x20 + value)), 0x0a]),
  );
}

function decodeUu(line: string): PyBytes {
  const size = ((line.charCodeAt(0) || 0) - 0x20) & 0x3f;
  const count = Math.ceil((size * 4) / 3);
  // Mail programs drop trailing spaces, which stand for zeros.
  const body = line
    .slice(1, 1 + count)
    .replace(/[\r\n]/g, " ")
    .padEnd(count);
  if (/[^ -`]/.test(body)) throw failure("Illegal char");
  if (/[^ `\r\n]/.test(line.slice(1 + count))) throw failure("Trailing garbage");
  return decodedBytes(
    Array.from(body, (digit) => BASE64_DIGITS[(digit.charCodeAt(0) - 0x20) & 0x3f]).join(""),
    "base64",
  );
}
