// What `compile`, `exec` and the importer are given, as text for the parser.

import { isError, newError, typeError } from "../../core/errors.ts";
import { Exc, type PyException } from "../../core/exception.ts";
import type { Value } from "../../core/object.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { getAttr } from "../../protocols/attribute.ts";
import { getBuffer, hasBuffer } from "../../protocols/buffer.ts";
import { toSsize } from "../../protocols/convert.ts";
import { strText } from "../../protocols/text.ts";
import { SourceError } from "../../syntax/errors.ts";
import { decodeSource, undecodable } from "../../syntax/source.ts";
import { decode, encode } from "../../types/codecs/transcode.ts";
import { hasLoneSurrogates, lengthOf } from "../../unicode/text.ts";

/** Text, or bytes whose coding line says how to read them. */
export type Source = string | Uint8Array;

/** `accepted` lists the kinds of argument that `functionName` takes. */
export function sourceFromValue(value: Value, functionName: string, accepted: string): Source {
  if (isStr(value)) return textValue(value);
  if (hasBuffer(value)) return getBuffer(value).bytes;
  throw typeError(`${functionName}() arg 1 must be a ${accepted} object`);
}

/** `script` is the file's name when the source is the main program, whose faults CPython words differently. */
export function sourceText(source: Source, script?: string): string {
  if (script !== undefined && typeof source !== "string" && source.includes(0)) throw nullInScript(source);
  if (typeof source === "string" ? source.includes("\0") : source.includes(0)) {
    throw unplacedError("source code string cannot contain null bytes");
  }
  if (typeof source !== "string")
    return decodeSource(source, (bytes, encoding) => decodeOrExplain(bytes, encoding, script));
  // Source is UTF-8 to CPython, so this raises UnicodeEncodeError.
  if (hasLoneSurrogates(source)) encode(source);
  return source;
}

function decodeOrExplain(bytes: Uint8Array, encoding: string, script: string | undefined): string {
  try {
    return decode(bytes, encoding);
  } catch (thrown) {
    if (encoding === "utf-8" && isError(thrown, Exc.UnicodeDecodeError)) throw notUtf8(bytes, thrown, script);
    if (isError(thrown, Exc.LookupError) || isError(thrown, Exc.ValueError))
      throw undecodable(strText(thrown));
    throw thrown;
  }
}

function linesBefore(bytes: Uint8Array, end: number): string[] {
  return decode(bytes.subarray(0, end), "utf-8", "replace").split("\n");
}

function nullInScript(bytes: Uint8Array): SourceError {
  const before = linesBefore(bytes, bytes.indexOf(0));
  const position = {
    lineno: before.length,
    offset: 0,
    endLineno: before.length,
    endOffset: 0,
    text: before.at(-1),
  };
  return new SourceError("SyntaxError", "source code cannot contain null bytes", position);
}

function notUtf8(
  bytes: Uint8Array,
  error: PyException,
  script: string | undefined,
): SourceError | PyException {
  const start = toSsize(getAttr(error, "start"));
  const before = linesBefore(bytes, start);
  const lineno = before.length;
  if (script !== undefined) {
    return unplacedError(
      `Non-UTF-8 code starting with '\\x${bytes[start].toString(16)}' in file ${script} on line ${lineno}, ` +
        "but no encoding declared; see https://peps.python.org/pep-0263/ for details",
    );
  }
  const offset = lengthOf(before[lineno - 1]) + 1;
  const text = linesBefore(bytes, bytes.length)[lineno - 1];
  const position = { lineno, offset, endLineno: lineno, endOffset: offset, text };
  return new SourceError("SyntaxError", `(unicode error) ${strText(error)}`, position);
}

function unplacedError(message: string): PyException {
  return newError(Exc.SyntaxError, message, { msg: str(message) });
}
