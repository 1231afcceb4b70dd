// What `compile`, `exec` and the importer are given, as text for the parser.

import { isError, newError, typeError } from "../../core/errors.ts";
import { Exc, type PyException } from "../../core/exception.ts";
import type { Value } from "../../core/object.ts";
import { isStr, textValue } from "../../core/str.ts";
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

export function sourceText(source: Source): string {
  if (typeof source === "string" ? source.includes("\0") : source.includes(0)) {
    const message = "source code string cannot contain null bytes";
    throw newError(Exc.SyntaxError, message, { msg: message });
  }
  if (typeof source !== "string") return decodeSource(source, decodeOrExplain);
  // Source is UTF-8 to CPython, so this raises UnicodeEncodeError.
  if (hasLoneSurrogates(source)) encode(source);
  return source;
}

function decodeOrExplain(bytes: Uint8Array, encoding: string): string {
  try {
    return decode(bytes, encoding);
  } catch (thrown) {
    if (encoding === "utf-8" && isError(thrown, Exc.UnicodeDecodeError)) throw notUtf8(bytes, thrown);
    if (isError(thrown, Exc.LookupError) || isError(thrown, Exc.ValueError))
      throw undecodable(strText(thrown));
    throw thrown;
  }
}

function notUtf8(bytes: Uint8Array, error: PyException): SourceError {
  const before = decode(bytes.subarray(0, toSsize(getAttr(error, "start")))).split("\n");
  const lineno = before.length;
  const offset = lengthOf(before[lineno - 1]) + 1;
  const text = decode(bytes, "utf-8", "replace").split("\n")[lineno - 1];
  const position = { lineno, offset, endLineno: lineno, endOffset: offset, text };
  return new SourceError("SyntaxError", `(unicode error) ${strText(error)}`, position);
}
