// From a str or a bytes-like object to what the matcher reads, and back.

import { PyBytes } from "../../core/bytes.ts";
import { typeError } from "../../core/errors.ts";
import { PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { PyStr, str } from "../../core/str.ts";
import { typeName } from "../../core/type-of.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { getBuffer, hasBuffer } from "../../protocols/buffer.ts";
import { detach } from "../../unicode/long-text.ts";
import { textOf } from "../../unicode/text.ts";
import type { Subject } from "./regex.ts";

export function subjectOf(value: Value): Subject {
  if (typeof value === "string") return value;
  if (value instanceof PyStr) return value.text.length === value.length ? value.text : value.codePoints;
  if (hasBuffer(value)) return getBuffer(value).bytes;
  throw typeError(`expected string or bytes-like object, got '${typeName(value)}'`);
}

export function isBytes(subject: Subject): subject is Uint8Array {
  return typeof subject !== "string" && subject instanceof Uint8Array;
}

/** A part of the subject, as an exact str or bytes. */
export function partOf(subject: Subject, start: number, end: number): Value {
  if (typeof subject === "string") return detach(subject.slice(start, end), subject);
  if (isBytes(subject)) return new PyBytes(new Uint8Array(subject.subarray(start, end)));
  return str(textOf(subject.subarray(start, end)));
}

/** Joins pieces of the subject's kind. Anything but plain strs is left to `join`, which knows the errors. */
export function joinPieces(subject: Subject, pieces: Value[]): Value {
  if (typeof subject === "string" && pieces.every((piece) => typeof piece === "string")) {
    // JavaScript's `join` is slow to start.
    return pieces.length < 16 ? pieces.reduce((text, piece) => text + piece, "") : pieces.join("");
  }
  return callMethod(partOf(subject, 0, 0), "join", [new PyList(pieces)]);
}
