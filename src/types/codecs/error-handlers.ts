// The registry of codec error handlers, and the built-in ones (Python/codecs.c).

import { PyBytes } from "../../core/bytes.ts";
import { newError, typeError } from "../../core/errors.ts";
import { Exc, PyException } from "../../core/exception.ts";
import type { Value } from "../../core/object.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { hasType, typeName } from "../../core/type-of.ts";
import { escapeCodePoint } from "../../protocols/text.ts";
import { nameOf } from "../../unicode/names.ts";
import { characterOf, codePointsOf, isSurrogate, textOf } from "../../unicode/text.ts";
import { nativeFunction } from "../define/native.ts";
import { sliceText } from "../str/indexing.ts";

/** The characters or the bytes that an exception complains of. */
interface Trouble {
  error: PyException;
  subject: Value;
  codes: number[];
  start: number;
  end: number;
}

type Answer = [replacement: string | Uint8Array, position: number];

/** How a handler deals with each kind of exception that it accepts. */
interface Handler {
  doc: string;
  encode: (trouble: Trouble) => Answer;
  decode?: (trouble: Trouble) => Answer;
  translate?: (trouble: Trouble) => Answer;
}

function troubleOf(error: PyException, isDecoding: boolean): Trouble {
  const subject = error.fields?.object;
  if (subject === undefined) throw typeError("object attribute not set");
  if (isDecoding ? !(subject instanceof PyBytes) : !isStr(subject)) {
    throw typeError(`object attribute must be ${isDecoding ? "bytes" : "unicode"}`);
  }
  const size = isStr(subject) ? subject.length : (subject as PyBytes).bytes.length;
  const start = Math.max(Math.min(Number(error.fields?.start ?? 0), size - 1), 0);
  const end = Math.min(Math.max(Number(error.fields?.end ?? 0), 1), size);
  const codes = isStr(subject)
    ? codePointsOf(sliceText(subject, start, Math.max(start, end)))
    : (subject as PyBytes).bytes.subarray(start, end);
  return { error, subject, codes: Array.from(codes), start, end };
}

function replacingEach(replace: (code: number) => string): (trouble: Trouble) => Answer {
  return ({ codes, end }) => [codes.map(replace).join(""), end];
}

function escapeAsSurrogates({ error, codes, start }: Trouble): Answer {
  let count = 0;
  while (count < 4 && codes[count] >= 0x80) count++;
  if (count === 0) throw error;
  return [textOf(codes.slice(0, count).map((byte) => 0xdc00 + byte)), start + count];
}

function unescapeSurrogates({ error, codes, end }: Trouble): Answer {
  if (codes.some((code) => code < 0xdc80 || code > 0xdcff)) throw error;
  return [Uint8Array.from(codes), end];
}

/** How the UTF that raised `error` would write a surrogate, if it were allowed to. */
function surrogateWriter(error: PyException): (code: number) => number[] {
  const encoding = error.fields?.encoding;
  if (!isStr(encoding)) throw typeError("encoding attribute must be unicode");
  const name = textValue(encoding).toLowerCase();
  if (/^(utf[-_]?8|cp65001)$/.test(name))
    return (code) => [0xed, 0x80 | ((code >> 6) & 0x3f), 0x80 | (code & 0x3f)];
  const [, bits, order] = /^utf[-_]?(16|32)(?:[-_]?([bl])e)?$/.exec(name) ?? [];
  if (bits === undefined) throw error;
  return (code) => {
    const littleEndian = [code & 0xff, code >> 8, 0, 0].slice(0, Number(bits) / 8);
    return order === "b" ? littleEndian.reverse() : littleEndian;
  };
}

function writeSurrogates({ error, codes, end }: Trouble): Answer {
  const write = surrogateWriter(error);
  if (!codes.every(isSurrogate)) throw error;
  return [Uint8Array.from(codes.flatMap(write)), end];
}

function readSurrogate({ error, subject, start }: Trouble): Answer {
  const write = surrogateWriter(error);
  const { bytes } = subject as PyBytes;
  const [first, second, third, fourth] = bytes.subarray(start, start + 4);
  const readings = [
    0xd000 | ((second & 0x3f) << 6) | (third & 0x3f),
    first | (second << 8),
    (first << 8) | second,
    (third << 8) | fourth,
  ];
  const code = readings.find(
    (reading) => isSurrogate(reading) && write(reading).every((byte, i) => bytes[start + i] === byte),
  );
  if (code === undefined) throw error;
  return [characterOf(code), start + write(code).length];
}

function namedEscape(codePoint: number): string {
  const name = nameOf(codePoint);
  return name === undefined ? escapeCodePoint(codePoint) : `\\N{${name}}`;
}

function builtinHandlers(): Record<string, Handler> {
  const skip = ({ end }: Trouble): Answer => ["", end];
  const backslashes = replacingEach(escapeCodePoint);
  return {
    ignore: { doc: "Leave out what cannot be converted.", encode: skip, decode: skip, translate: skip },
    replace: {
      doc: "Put a replacement marker for what cannot be converted.",
      encode: replacingEach(() => "?"),
      decode: ({ end }) => ["\ufffd", end],
      translate: replacingEach(() => "\ufffd"),
    },
    xmlcharrefreplace: {
      doc: "Write an XML character reference.",
      encode: replacingEach((code) => `&#${code};`),
    },
    backslashreplace: {
      doc: "Write a backslash escape.",
      encode: backslashes,
      decode: backslashes,
      translate: backslashes,
    },
    namereplace: { doc: "Write a \\N{...} escape.", encode: replacingEach(namedEscape) },
    surrogatepass: { doc: "Let surrogates through a UTF.", encode: writeSurrogates, decode: readSurrogate },
    surrogateescape: {
      doc: "Carry undecodable bytes as lone surrogates.",
      encode: unescapeSurrogates,
      decode: escapeAsSurrogates,
    },
  };
}

function applyHandler(handler: Handler, error: Value): Value {
  const isDecoding = hasType(error, Exc.UnicodeDecodeError);
  let handle = isDecoding ? handler.decode : undefined;
  if (hasType(error, Exc.UnicodeEncodeError)) handle = handler.encode;
  else if (hasType(error, Exc.UnicodeTranslateError)) handle = handler.translate;
  if (handle === undefined) throw typeError(`don't know how to handle ${typeName(error)} in error callback`);
  const [replacement, position] = handle(troubleOf(error as PyException, isDecoding));
  return new PyTuple([
    typeof replacement === "string" ? str(replacement) : new PyBytes(replacement),
    position,
  ]);
}

let handlers: Map<string, Value> | undefined;

function registry(): Map<string, Value> {
  if (handlers !== undefined) return handlers;
  const strict = nativeFunction("strict_errors(error, /)", "Raise the error.", (error) => {
    throw error instanceof PyException ? error : typeError("codec must pass exception instance");
  });
  handlers = new Map([["strict", strict]]);
  for (const [name, handler] of Object.entries(builtinHandlers())) {
    const functionName = name.startsWith("surrogate") ? name : `${name}_errors`;
    handlers.set(
      name,
      nativeFunction(`${functionName}(error, /)`, handler.doc, (error) => applyHandler(handler, error)),
    );
  }
  return handlers;
}

export function registerErrorHandler(name: string, handler: Value): void {
  registry().set(name, handler);
}

export function lookupErrorHandler(name: string): Value {
  const handler = registry().get(name);
  if (handler === undefined) throw newError(Exc.LookupError, `unknown error handler name '${name}'`);
  return handler;
}
