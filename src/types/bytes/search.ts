// Searching in bytes and bytearray (Objects/bytes_methods.c). These never copy their subject.

import { PyBytes } from "../../core/bytes.ts";
import { ignoring, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import type { Value } from "../../core/object.ts";
import { PyTuple } from "../../core/tuple.ts";
import { typeName } from "../../core/type-of.ts";
import { getBuffer, hasBuffer } from "../../protocols/buffer.ts";
import { hasIndex, toIndex } from "../../protocols/convert.ts";
import { clampIndex } from "../../protocols/slices.ts";
import type { TypeBuilder } from "../define/type.ts";
import { countText, findLastText, findText, LONG_NEEDLE } from "../str/search.ts";
import { type ByteSequence, toByte } from "./convert.ts";
import { asBuffer, latin1Text } from "./raw.ts";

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
  if (isLong(needle) && start <= end)
    return offsetFrom(start, findText(latin1Text(bytes, start, end), latin1Text(needle), 0));
  const last = end - sizeOf(needle);
  const nearby = Math.min(last, start + NEARBY);
  for (let at = start; at <= nearby; at++) if (matchesAt(bytes, needle, at)) return at;
  return last > nearby && last >= start ? asBuffer(bytes.subarray(0, end)).indexOf(needle, nearby + 1) : -1;
}

function findLastBytes(bytes: Uint8Array, needle: Needle, start: number, end: number): number {
  if (isLong(needle) && start <= end) {
    return offsetFrom(start, findLastText(latin1Text(bytes, start, end), latin1Text(needle), end - start));
  }
  if (end - start > NEARBY && sizeOf(needle) > 0)
    return offsetFrom(start, asBuffer(bytes.subarray(start, end)).lastIndexOf(needle));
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
function startOf(start: Bound, { bytes }: ByteSequence): number {
  return start !== undefined && start < 0 ? clampIndex(start, bytes.length) : (start ?? 0);
}

function endOf(end: Bound, { bytes }: ByteSequence): number {
  return clampIndex(end ?? bytes.length, bytes.length);
}

function searching(search: typeof findBytes, mustFind = false) {
  return (self: ByteSequence, sub: Value, start: Bound, end: Bound): number => {
    const needle = needleOf(sub);
    const result = search(self.bytes, needle, startOf(start, self), endOf(end, self));
    if (mustFind && result < 0) throw valueError("subsection not found");
    return result;
  };
}

function hasAffix(self: ByteSequence, affix: Value, start: Bound, end: Bound, atStart: boolean): boolean {
  const isAtEdge = (choice: Value): boolean => {
    const needle = getBuffer(choice).bytes;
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
  const index = hasIndex(item) ? ignoring(Exc.Exception, () => toIndex(item)) : undefined;
  const needle = index === undefined ? getBuffer(item).bytes : toByte(index);
  return findBytes(self.bytes, needle, 0, self.bytes.length) >= 0;
}

export function defineSearches(t: TypeBuilder<ByteSequence>): void {
  const within = "start: bound = None, end: bound = None, /";
  t.method(`find(sub, ${within})`, "The index of the first occurrence, or -1.", searching(findBytes));
  t.method(`rfind(sub, ${within})`, "The index of the last occurrence, or -1.", searching(findLastBytes));
  t.method(
    `index(sub, ${within})`,
    "Like find(), but raise ValueError if there is none.",
    searching(findBytes, true),
  );
  t.method(
    `rindex(sub, ${within})`,
    "Like rfind(), but raise ValueError if there is none.",
    searching(findLastBytes, true),
  );
  t.method(
    `count(sub, ${within})`,
    "How many occurrences there are that do not overlap.",
    searching(countBytes),
  );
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
