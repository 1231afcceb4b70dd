// From other objects to bytes: what `bytes(x)` and `bytearray(x)` accept.

import { type Content, PyByteArray, PyBytes, TEXT_SIZE } from "../../core/bytes.ts";
import { ignoring, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyList } from "../../core/list.ts";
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
import { ByteWriter, copyContent, copyRange, latin1Text, newRun, runOf, SHORT_RUN } from "./raw.ts";

export type ByteSequence = PyBytes | PyByteArray;

/** The type being made, as error messages name it. */
type Target = "bytes" | "bytearray";

export function toByte(value: Value, subject: "byte" | "bytes" = "byte"): number {
  const byte = typeof value === "number" ? value : toIndex(value);
  if (byte < 0 || byte > 255) throw valueError(`${subject} must be in range(0, 256)`);
  return byte as number;
}

/** The bytes of a bytes-like object, even a view with gaps. They may be the object's own memory. */
export function contentOf(value: Value): Uint8Array {
  if (value instanceof PyBytes || value instanceof PyByteArray) return value.bytes;
  return value instanceof PyMemoryView ? value.gather() : getBuffer(value).bytes;
}

export function isByteSequence(value: Value): value is ByteSequence {
  return isExact(value, PyBytes) || value instanceof PyBytes || value instanceof PyByteArray;
}

/** The content of a bytes-like object in the form that is at hand. A run may be the object's own memory. */
export function bufferContent(value: Value): Content {
  return isExact(value, PyBytes) || isExact(value, PyByteArray)
    ? (value.text ?? value.bytes)
    : getBuffer(value).bytes;
}

export function bufferText(value: Value): string {
  return isByteSequence(value) ? value.toText() : latin1Text(getBuffer(value).bytes);
}

/** What `__bytes__` gives, if there is one. */
export function callBytesMethod(value: Value): PyBytes | undefined {
  const result = isExact(value, PyBytes) ? value : callSpecial(value, "__bytes__");
  if (result === undefined || result instanceof PyBytes) return result;
  throw typeError(`__bytes__ returned non-bytes (type ${typeName(result)})`);
}

/** Content that a later change to the sequence does not reach. */
export function copyOf(self: ByteSequence): Content {
  return self.text ?? (self.length > TEXT_SIZE ? copyRange(self.bytes, 0, self.length) : self.toText());
}

/** The bytes of a list of plain ints, or undefined at any other item. */
function packList({ items }: PyList): Uint8Array | undefined {
  const bytes = newRun(items.length);
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    if (typeof item !== "number" || item < 0 || item > 255) return undefined;
    bytes[i] = item;
  }
  return bytes;
}

/** A copy of a buffer's bytes or an iterable's ints; undefined if the value is neither. */
export function collectBytes(value: Value, target: Target): Content | undefined {
  if (isExact(value, PyBytes) || isExact(value, PyByteArray)) return copyOf(value);
  if (hasBuffer(value)) {
    const bytes = contentOf(value);
    return copyContent(bytes, 0, bytes.length);
  }
  const packed = isExact(value, PyList) ? packList(value) : undefined;
  if (packed !== undefined) return packed;
  const iterator = ignoring(Exc.TypeError, () => getIter(value));
  if (iterator === undefined) return undefined;
  const output = new ByteWriter();
  for (let item = iterator.next(); item !== undefined; item = iterator.next()) {
    output.push(toByte(item, target === "bytes" ? "bytes" : "byte"));
    poll();
  }
  return output.finish();
}

function requireBytes(value: Value, target: Target): Content {
  const bytes = isStr(value) ? undefined : collectBytes(value, target);
  if (bytes === undefined) throw typeError(`cannot convert '${typeName(value)}' object to ${target}`);
  return bytes;
}

/** `PyObject_Bytes`. */
export function bytesOf(value: Value): Uint8Array {
  return callBytesMethod(value)?.bytes ?? runOf(requireBytes(value, "bytes"));
}

/** What a constructor's arguments stand for: a bytes object to share, or new content. */
export function initialBytes(
  target: Target,
  source: Value | undefined,
  encoding: string | undefined,
  errors: string | undefined,
): PyBytes | Content {
  if (isStr(source) && encoding !== undefined) return encodeToBytes(source, encoding, errors);
  if (encoding !== undefined) throw typeError("encoding without a string argument");
  if (errors !== undefined && !isStr(source)) throw typeError("errors without a string argument");
  if (source === undefined) return "";
  if (isExact(source, PyByteArray) || isExact(source, PyList)) return requireBytes(source, target);
  const special = target === "bytes" && errors === undefined ? callBytesMethod(source) : undefined;
  if (special !== undefined) return special;
  if (isStr(source)) throw typeError("string argument without an encoding");
  const count =
    typeof source === "number"
      ? source
      : hasIndex(source)
        ? ignoring(Exc.TypeError, () => toSsize(source))
        : undefined;
  if (count === undefined) return requireBytes(source, target);
  if (count < 0) throw valueError("negative count");
  return count > SHORT_RUN && count <= TEXT_SIZE ? "\0".repeat(count) : newRun(count);
}
