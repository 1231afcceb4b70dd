// Searching in bytes and bytearray (Objects/bytes_methods.c). These never copy their subject.

import { PyBytes, TEXT_SIZE } from "../../core/bytes.ts";
import { ignoring, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { isExact, type Value } from "../../core/object.ts";
import { PyTuple } from "../../core/tuple.ts";
import { typeName } from "../../core/type-of.ts";
import { getBuffer, hasBuffer } from "../../protocols/buffer.ts";
import { hasIndex, toIndex } from "../../protocols/convert.ts";
import { clampIndex } from "../../protocols/slices.ts";
import type { TypeBuilder } from "../define/type.ts";
import {
  countText,
  endsWithText,
  findLastText,
  findText,
  LONG_NEEDLE,
  startsWithText,
} from "../str/search.ts";
import { type ByteSequence, toByte } from "./convert.ts";
import { indexOfByte, latin1Text } from "./raw.ts";

type Bound = number | undefined;
type Needle = Uint8Array | number;

/** How far a loop looks before it is worth calling on Node's search. */
const NEARBY = 64;

function needleOf(value: Value): Needle {
  if (value instanceof PyBytes) return value.bytes.length === 1 ? value.bytes[0] : value.bytes;
  if (hasBuffer(value)) return getBuffer(value).bytes;
  if (hasIndex(value)) return toByte(value);
  throw typeError(`argument should be integer or bytes-like object, not '${typeName(value)}'`);
}

function sizeOf(needle: Needle): number {
  return typeof needle === "number" ? 1 : needle.length;
}

/** Node's search shares V8's weakness with long needles, which str's search avoids. */
function isLong(needle: Needle): needle is Uint8Array {
  return sizeOf(needle) > LONG_NEEDLE;
}

function offsetFrom(start: number, found: number): number {
  return found < 0 ? -1 : start + found;
}

export function matchesAt(bytes: Uint8Array, needle: Needle, at: number): boolean {
  if (typeof needle === "number") return bytes[at] === needle;
  for (let i = 0; i < needle.length; i++) if (bytes[at + i] !== needle[i]) return false;
  return true;
}

/** The first match within `start..end`, or -1. */
function findBytes(bytes: Uint8Array, needle: Needle, start: number, end: number): number {
  if (typeof needle === "number") return indexOfByte(bytes, needle, start, end);
  if (isLong(needle) && start <= end)
    return offsetFrom(start, findText(latin1Text(bytes, start, end), latin1Text(needle), 0));
  const last = end - needle.length;
  const nearby = Math.min(last, start + NEARBY);
  for (let at = start; at <= nearby; at++) if (matchesAt(bytes, needle, at)) return at;
  return last > nearby && last >= start
    ? Buffer.prototype.indexOf.call(bytes.subarray(0, end), needle, nearby + 1)
    : -1;
}

function findLastBytes(bytes: Uint8Array, needle: Needle, start: number, end: number): number {
  if (isLong(needle) && start <= end) {
    return offsetFrom(start, findLastText(latin1Text(bytes, start, end), latin1Text(needle), end - start));
  }
  if (end - start > NEARBY && sizeOf(needle) > 0)
    return offsetFrom(start, Buffer.prototype.lastIndexOf.call(bytes.subarray(start, end), needle));
  for (let at = end - sizeOf(needle); at >= start; at--) if (matchesAt(bytes, needle, at)) return at;
  return -1;
}

function countBytes(bytes: Uint8Array, needle: Needle, start: number, end: number): number {
  const size = sizeOf(needle);
  if (size === 0) return Math.max(end - start + 1, 0);
  if (isLong(needle) && start <= end) return countText(latin1Text(bytes, start, end), latin1Text(needle));
  let count = 0;
  if (typeof needle === "number") {
    for (let at = start; at < end; at++) if (bytes[at] === needle) count++;
    return count;
  }
  for (let at = findBytes(bytes, needle, start, end); at >= 0; at = findBytes(bytes, needle, at + size, end))
    count++;
  return count;
}

/** A start past the end stays there, so that not even an empty needle is found. */
function startOf(start: Bound, { length }: ByteSequence): number {
  return start !== undefined && start < 0 ? clampIndex(start, length) : (start ?? 0);
}

function endOf(end: Bound, { length }: ByteSequence): number {
  return clampIndex(end ?? length, length);
}

/** Whether str's search can serve: the subject is worth having as text, and the needle is bytes and not empty. */
function isTextSearch(self: ByteSequence, sub: Value): sub is PyBytes {
  const hasText = self.text !== undefined || (isExact(self, PyBytes) && self.length <= TEXT_SIZE);
  return hasText && isExact(sub, PyBytes) && sub.length > 0;
}

function searchBytes(
  search: typeof findBytes,
  self: ByteSequence,
  sub: Value,
  start: Bound,
  end: Bound,
): number {
  const needle = needleOf(sub);
  return search(self.bytes, needle, startOf(start, self), endOf(end, self));
}

function find(self: ByteSequence, sub: Value, start: Bound, end: Bound): number {
  if (end === undefined && isTextSearch(self, sub))
    return findText(self.toText(), sub.toText(), startOf(start, self));
  return searchBytes(findBytes, self, sub, start, end);
}

function findLast(self: ByteSequence, sub: Value, start: Bound, end: Bound): number {
  return searchBytes(findLastBytes, self, sub, start, end);
}

function count(self: ByteSequence, sub: Value, start: Bound, end: Bound): number {
  if (!isTextSearch(self, sub)) return searchBytes(countBytes, self, sub, start, end);
  return countText(self.toText().slice(startOf(start, self), endOf(end, self)), sub.toText());
}

function mustBeFound(index: number): number {
  if (index < 0) throw valueError("subsection not found");
  return index;
}

function hasAffix(self: ByteSequence, affix: Value, start: Bound, end: Bound, atStart: boolean): boolean {
  if (start === undefined && end === undefined && self.text !== undefined && isExact(affix, PyBytes))
    return atStart ? startsWithText(self.text, affix.toText()) : endsWithText(self.text, affix.toText());
  const isAtEdge = (choice: Value): boolean => {
    const needle = choice instanceof PyBytes ? choice.bytes : getBuffer(choice).bytes;
    const from = startOf(start, self);
    const last = endOf(end, self) - needle.length;
    return from <= last && matchesAt(self.bytes, needle, atStart ? from : last);
  };
  if (affix instanceof PyTuple) return affix.items.some(isAtEdge);
  if (hasBuffer(affix)) return isAtEdge(affix);
  throw typeError(
    `${atStart ? "startswith" : "endswith"} first arg must be bytes or a tuple of bytes, not ${typeName(affix)}`,
  );
}

export function bytes_contains(self: ByteSequence, item: Value): boolean {
  if (isExact(item, PyBytes)) return find(self, item, undefined, undefined) >= 0;
  const index = hasIndex(item) ? ignoring(Exc.Exception, () => toIndex(item)) : undefined;
  const needle = index === undefined ? getBuffer(item).bytes : toByte(index);
  return findBytes(self.bytes, needle, 0, self.bytes.length) >= 0;
}

export function defineSearches(t: TypeBuilder<ByteSequence>): void {
  const within = "start: bound = None, end: bound = None, /";
  t.method(`find(sub, ${within})`, "The index of the first occurrence, or -1.", find);
  t.method(`rfind(sub, ${within})`, "The index of the last occurrence, or -1.", findLast);
  t.method(
    `index(sub, ${within})`,
    "Like find(), but raise ValueError if there is none.",
    (self, sub, start, end) => mustBeFound(find(self, sub, start, end)),
  );
  t.method(
    `rindex(sub, ${within})`,
    "Like rfind(), but raise ValueError if there is none.",
    (self, sub, start, end) => mustBeFound(findLast(self, sub, start, end)),
  );
  t.method(`count(sub, ${within})`, "How many occurrences there are that do not overlap.", count);
  t.method(
    `startswith(prefix, ${within})`,
    "Whether it starts with the prefix, or any in a tuple.",
    (self, prefix, start, end) => hasAffix(self, prefix, start, end, true),
  );
  t.method(
    `endswith(suffix, ${within})`,
    "Whether it ends with the suffix, or any in a tuple.",
    (self, suffix, start, end) => hasAffix(self, suffix, start, end, false),
  );
}
