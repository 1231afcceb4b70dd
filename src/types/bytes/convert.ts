// From other objects to bytes: what `bytes(x)` and `bytearray(x)` accept.

import { PyByteArray, PyBytes } from "../../core/bytes.ts";
import { ignoring, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { isExact, type Value } from "../../core/object.ts";
import { isStr } from "../../core/str.ts";
import { poll } from "../../core/thread.ts";
import { typeName } from "../../core/type-of.ts";
import { callSpecial } from "../../protocols/attribute.ts";
import { getBuffer, hasBuffer } from "../../protocols/buffer.ts";
import { hasIndex, toIndex, toSsize } from "../../protocols/convert.ts";
import { getIter } from "../../protocols/iteration.ts";
import { encodeToBytes } from "../codecs/transcode.ts";
import { PyMemoryView } from "../memoryview/view.ts";
import { ByteWriter, newRun } from "./raw.ts";

export type ByteSequence = PyBytes | PyByteArray;

/** The type being made, as error messages name it. */
type Target = "bytes" | "bytearray";

export function toByte(value: Value, subject: "byte" | "bytes" = "byte"): number {
  const byte = toIndex(value);
  if (byte < 0 || byte > 255) throw valueError(`${subject} must be in range(0, 256)`);
  return byte as number;
}

/** The bytes of a bytes-like object, even a view with gaps. They may be the object's own memory. */
export function contentOf(value: Value): Uint8Array {
  if (value instanceof PyBytes || value instanceof PyByteArray) return value.bytes;
  return value instanceof PyMemoryView ? value.gather() : getBuffer(value).bytes;
}

/** What `__bytes__` gives, if there is one. */
export function callBytesMethod(value: Value): PyBytes | undefined {
  const result = isExact(value, PyBytes) ? value : callSpecial(value, "__bytes__");
  if (result === undefined || result instanceof PyBytes) return result;
  throw typeError(`__bytes__ returned non-bytes (type ${typeName(result)})`);
}

/** A new run holding a buffer's bytes or an iterable's ints; undefined if the value is neither. */
export function collectBytes(value: Value, target: Target): Uint8Array | undefined {
  if (hasBuffer(value)) return contentOf(value).slice();
  const iterator = ignoring(Exc.TypeError, () => getIter(value));
  if (iterator === undefined) return undefined;
  const output = new ByteWriter();
  for (let item = iterator.next(); item !== undefined; item = iterator.next()) {
    output.push(toByte(item, target === "bytes" ? "bytes" : "byte"));
    poll();
  }
  return output.finish();
}

function requireBytes(value: Value, target: Target): Uint8Array {
  const bytes = isStr(value) ? undefined : collectBytes(value, target);
  if (bytes === undefined) throw typeError(`cannot convert '${typeName(value)}' object to ${target}`);
  return bytes;
}

/** `PyObject_Bytes`. */
export function bytesOf(value: Value): Uint8Array {
  return callBytesMethod(value)?.bytes ?? requireBytes(value, "bytes");
}

/** What a constructor's arguments stand for: a bytes object to share, or a new run. */
export function initialBytes(
  target: Target,
  source: Value | undefined,
  encoding: string | undefined,
  errors: string | undefined,
): PyBytes | Uint8Array {
  if (isStr(source) && encoding !== undefined) return encodeToBytes(source, encoding, errors);
  if (encoding !== undefined) throw typeError("encoding without a string argument");
  if (errors !== undefined && !isStr(source)) throw typeError("errors without a string argument");
  if (source === undefined) return new Uint8Array(0);
  const special = target === "bytes" && errors === undefined ? callBytesMethod(source) : undefined;
  if (special !== undefined) return special;
  if (isStr(source)) throw typeError("string argument without an encoding");
  const count = hasIndex(source) ? ignoring(Exc.TypeError, () => toSsize(source)) : undefined;
  if (count === undefined) return requireBytes(source, target);
  if (count < 0) throw valueError("negative count");
  return newRun(count);
}
