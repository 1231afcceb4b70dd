// The methods that bytes and bytearray share. Those that build a new sequence anyway read their
// subject as Latin-1 text, and use str's algorithms.

import { bytearrayType, bytesType, PyByteArray, PyBytes } from "../../core/bytes.ts";
import { typeError, valueError } from "../../core/errors.ts";
import { appendedList } from "../../core/list.ts";
import { isExact, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { PyTuple } from "../../core/tuple.ts";
import { typeName } from "../../core/type-of.ts";
import { getBuffer, hasBuffer } from "../../protocols/buffer.ts";
import { call1 } from "../../protocols/call.ts";
import { isIterable, itemsOf } from "../../protocols/iteration.ts";
import { capitalizeText, lowerText, swapCaseText, titleText, upperText } from "../../unicode/case.ts";
import * as flags from "../../unicode/flags.ts";
import { isAscii } from "../../unicode/text.ts";
import { areAscii } from "../codecs/single-byte.ts";
import { decodeToStr } from "../codecs/transcode.ts";
import { badArgument } from "../define/converters.ts";
import { defineType, type TypeBuilder } from "../define/type.ts";
import { consistsOf, isInCase, isTitleCased } from "../str/classify.ts";
import { joinTexts } from "../str/join.ts";
import { center, expandTabs, justifyLeft, justifyRight, zeroFill } from "../str/justify.ts";
import { replaceText } from "../str/search.ts";
import {
  Alphabet,
  isAsciiSpace,
  listOfParts,
  partitionText,
  Side,
  splitLines,
  splitOn,
  splitOnFromRight,
  splitWords,
  splitWordsFromRight,
  stripBlanks,
  stripCharacters,
} from "../str/split.ts";
import { type ByteSequence, bufferContent, bufferText } from "./convert.ts";
import { hexText, parseHex } from "./hex.ts";
import { copyContent, latin1Bytes, latin1Text, newRun, writeBytes, writeContent } from "./raw.ts";
import { defineSearches, matchesAt } from "./search.ts";
import { LONGEST_TEXT, like, rangeOf } from "./sequence.ts";

type Builder = TypeBuilder<ByteSequence>;

for (const type of [bytesType, bytearrayType]) {
  defineType<ByteSequence>(type, (t) => {
    defineSearches(t);
    defineCuts(t);
    defineConversions(t);
    defineTests(t);

    t.method("join(iterable_of_bytes, /)", "The iterable's bytes, with these between them.", join);
    t.method(
      "decode(encoding: str = 'utf-8', errors: str = 'strict')",
      "The bytes as text.",
      (self, encoding, errors) => decodeToStr(self.text ?? self.bytes, encoding, errors),
    );
    t.method(
      "hex(sep=?, bytes_per_sep: int = 1)",
      "Two hexadecimal digits for each byte.",
      (self, separator, groupSize) => hexText(self.bytes, separator, groupSize),
    );
    t.classMethod(
      "fromhex(string: str, /)",
      "The bytes that pairs of hexadecimal digits stand for.",
      (subtype, text) => {
        const parsed = type === bytesType ? new PyBytes(parseHex(text)) : new PyByteArray(parseHex(text));
        return subtype === type ? parsed : call1(subtype, parsed);
      },
    );
    t.method(
      "translate(table: buffer?, /, delete=b'')",
      "The bytes not in `delete`, each looked up in the table.",
      translate,
    );
    t.staticMethod("maketrans(frm: buffer, to: buffer, /)", "A table for translate().", (from, to) => {
      if (from.length !== to.length) throw valueError("maketrans arguments must have same length");
      const table = new Uint8Array(256).map((_, byte) => byte);
      for (let i = 0; i < from.length; i++) table[from[i]] = to[i];
      return new PyBytes(table);
    });
  });
}

function defineCuts(t: Builder): void {
  t.method(
    "split(sep=None, maxsplit: ssize = -1)",
    "The parts between separators; by default, the words.",
    (self, sep, limit) =>
      listOfParts(
        cut(self, (text) =>
          sep !== None ? splitOn(text, bufferText(sep), limit) : splitWords(text, limit, Alphabet.ASCII),
        ),
        limit,
      ),
  );
  t.method(
    "rsplit(sep=None, maxsplit: ssize = -1)",
    "Like split(), but counting splits from the end.",
    (self, sep, limit) =>
      listOfParts(
        cut(self, (text) =>
          sep !== None
            ? splitOnFromRight(text, bufferText(sep), limit)
            : splitWordsFromRight(text, limit, Alphabet.ASCII),
        ),
        limit,
      ),
  );
  t.method(
    "splitlines(keepends: bool = False)",
    "The lines, with their line breaks if asked.",
    (self, keepEnds) => appendedList(cut(self, (text) => splitLines(text, keepEnds, Alphabet.ASCII))),
  );
  t.method(
    "partition(sep, /)",
    "What is before the first separator, the separator, and what is after.",
    (self, sep) => new PyTuple(cut(self, (text) => partitionText(text, bufferText(sep), Side.LEFT))),
  );
  t.method(
    "rpartition(sep, /)",
    "Like partition(), at the last separator.",
    (self, sep) => new PyTuple(cut(self, (text) => partitionText(text, bufferText(sep), Side.RIGHT))),
  );
  t.method(
    "strip(bytes: buffer? = None, /)",
    "Without white space, or these bytes, at either end.",
    (self, unwanted) => strip(self, unwanted, Side.BOTH),
  );
  t.method("lstrip(bytes: buffer? = None, /)", "Like strip(), at the start only.", (self, unwanted) =>
    strip(self, unwanted, Side.LEFT),
  );
  t.method("rstrip(bytes: buffer? = None, /)", "Like strip(), at the end only.", (self, unwanted) =>
    strip(self, unwanted, Side.RIGHT),
  );
  t.method("removeprefix(prefix: buffer, /)", "Without the prefix, if it has it.", (self, prefix) =>
    rangeOf(self, matchesAt(self.bytes, prefix, 0) ? prefix.length : 0, self.length),
  );
  t.method("removesuffix(suffix: buffer, /)", "Without the suffix, if it has it.", (self, suffix) => {
    const end = self.length - suffix.length;
    return rangeOf(self, 0, matchesAt(self.bytes, suffix, end) ? end : self.length);
  });
}

function defineConversions(t: Builder): void {
  t.method("lower()", "With ASCII letters in lower case.", (self) => recase(self, lowerText));
  t.method("upper()", "With ASCII letters in upper case.", (self) => recase(self, upperText));
  t.method("capitalize()", "In lower case, but for a capital first.", (self) => recase(self, capitalizeText));
  t.method("title()", "With a capital starting each word.", (self) => recase(self, titleText));
  t.method("swapcase()", "With upper and lower case exchanged.", (self) => recase(self, swapCaseText));

  t.method(
    "replace(old, new, count: ssize = -1, /)",
    "With `old` replaced, at most `count` times.",
    (self, old, replacement, count) =>
      rewrite(self, (text) => replaceText(text, bufferText(old), bufferText(replacement), count)),
  );
  t.method(
    "ljust(width: ssize, fillchar=b' ', /)",
    "Padded on the right to the width.",
    (self, width, fill) =>
      rewrite(self, (text) => justifyLeft(text, width - text.length, fillOf(fill, "ljust"))),
  );
  t.method("rjust(width: ssize, fillchar=b' ', /)", "Padded on the left to the width.", (self, width, fill) =>
    rewrite(self, (text) => justifyRight(text, width - text.length, fillOf(fill, "rjust"))),
  );
  t.method(
    "center(width: ssize, fillchar=b' ', /)",
    "Padded on both sides to the width.",
    (self, width, fill) =>
      rewrite(self, (text) => center(text, width - text.length, fillOf(fill, "center"), width)),
  );
  t.method("zfill(width: ssize, /)", "Padded with zeros after any sign.", (self, width) =>
    rewrite(self, (text) => zeroFill(text, width - text.length)),
  );
  t.method("expandtabs(tabsize: int = 8)", "With spaces in place of tabs.", (self, tabSize) =>
    rewrite(self, (text) => expandTabs(text, tabSize)),
  );
}

function defineTests(t: Builder): void {
  t.method("isalpha()", "Whether it is one or more ASCII letters.", (self) =>
    consistsOfAscii(self.toText(), flags.ALPHA),
  );
  t.method("isalnum()", "Whether it is one or more ASCII letters and digits.", (self) =>
    consistsOfAscii(self.toText(), flags.ALNUM),
  );
  t.method("isdigit()", "Whether it is one or more ASCII digits.", (self) =>
    consistsOfAscii(self.toText(), flags.DIGIT),
  );
  t.method(
    "isspace()",
    "Whether it is one or more ASCII white space bytes.",
    ({ bytes }) => bytes.length > 0 && bytes.every(isAsciiSpace),
  );
  t.method("islower()", "Whether it has ASCII letters, all in lower case.", (self) =>
    isInCase(asciiPart(self), flags.LOWER),
  );
  t.method("isupper()", "Whether it has ASCII letters, all in upper case.", (self) =>
    isInCase(asciiPart(self), flags.UPPER),
  );
  t.method("istitle()", "Whether it has words, each with a capital first and only first.", (self) =>
    isTitleCased(asciiPart(self)),
  );
  t.method("isascii()", "Whether every byte is below 128.", (self) =>
    self.text === undefined ? areAscii(self.bytes) : isAscii(self.text),
  );
}

function consistsOfAscii(text: string, mask: number): boolean {
  return consistsOf(text, mask) && isAscii(text);
}

function rewrite(self: ByteSequence, change: (text: string) => string): ByteSequence {
  const source = self.toText();
  const text = change(source);
  return isExact(self, PyBytes) && text === source ? self : like(self, text);
}

function cut(self: ByteSequence, split: (text: string) => string[]): Value[] {
  const parts: Value[] = split(self.toText());
  for (let i = 0; i < parts.length; i++) {
    const text = parts[i] as string;
    parts[i] =
      text.length === self.length && isExact(self, PyBytes) && text === self.text ? self : like(self, text);
  }
  return parts;
}

/** The bytes as text, with NUL for each that is not ASCII and so belongs to no class. */
function asciiPart(self: ByteSequence): string {
  const text = self.toText();
  return isAscii(text) ? text : latin1Text(self.bytes.map((byte) => (byte < 0x80 ? byte : 0)));
}

function recase(self: ByteSequence, change: (text: string) => string): ByteSequence {
  const text = self.toText();
  if (isAscii(text)) return like(self, change(text));
  const { bytes } = self;
  const changed = latin1Bytes(change(asciiPart(self)));
  for (let i = 0; i < bytes.length; i++) changed[i] ||= bytes[i];
  return like(self, changed);
}

function fillOf(fill: Value, method: string): string {
  if ((fill instanceof PyBytes || fill instanceof PyByteArray) && fill.bytes.length === 1)
    return latin1Text(fill.bytes);
  throw badArgument(`${method}() argument 2`, "a byte string of length 1", fill);
}

function isUnwanted(byte: number, unwanted: Uint8Array | undefined): boolean {
  return unwanted === undefined ? isAsciiSpace(byte) : unwanted.includes(byte);
}

function strip(self: ByteSequence, unwanted: Uint8Array | undefined, side: Side): ByteSequence {
  if (self.text !== undefined) {
    return rewrite(self, (text) =>
      unwanted === undefined
        ? stripBlanks(text, side, Alphabet.ASCII)
        : stripCharacters(text, side, latin1Text(unwanted)),
    );
  }
  const { bytes } = self;
  let start = 0;
  let end = bytes.length;
  if (side & Side.LEFT) while (start < end && isUnwanted(bytes[start], unwanted)) start++;
  if (side & Side.RIGHT) while (end > start && isUnwanted(bytes[end - 1], unwanted)) end--;
  return rangeOf(self, start, end);
}

/** Undefined unless every item is bytes that has its text at hand. */
function joinAsText(self: ByteSequence, items: readonly Value[]): string | undefined {
  const texts = new Array<string>(items.length);
  let size = 0;
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    if (!isExact(item, PyBytes) || item.text === undefined) return undefined;
    texts[i] = item.text;
    size += item.length;
  }
  const isShort = size + self.length * items.length <= LONGEST_TEXT;
  return isShort ? joinTexts(self.toText(), texts) : undefined;
}

function join(self: ByteSequence, iterable: Value): Value {
  if (!isIterable(iterable)) throw typeError("can only join an iterable");
  const items = itemsOf(iterable);
  if (items.length === 1 && self instanceof PyBytes && isExact(items[0], PyBytes)) return items[0];
  const text = joinAsText(self, items);
  if (text !== undefined) return like(self, text);
  const separator = self.bytes;
  let size = separator.length * Math.max(items.length - 1, 0);
  const parts = items.map((item, i) => {
    if (!isExact(item, PyBytes) && !hasBuffer(item))
      throw typeError(`sequence item ${i}: expected a bytes-like object, ${typeName(item)} found`);
    const part = bufferContent(item);
    size += part.length;
    return part;
  });
  const joined = newRun(size);
  for (let i = 0, offset = 0; i < parts.length; offset += parts[i++].length + separator.length) {
    if (i > 0) writeBytes(joined, offset - separator.length, separator);
    writeContent(joined, offset, parts[i]);
  }
  return like(self, joined);
}

function translate(self: ByteSequence, table: Uint8Array | undefined, unwanted: Value): Value {
  if (table !== undefined && table.length !== 256)
    throw valueError("translation table must be 256 characters long");
  const deleted = getBuffer(unwanted).bytes;
  const { bytes } = self;
  const output = newRun(bytes.length);
  let count = 0;
  if (table !== undefined && deleted.length === 0) {
    for (let i = 0, end = bytes.length; i < end; i++) output[i] = table[bytes[i]];
    return like(self, output);
  }
  const isDeleted = new Int32Array(8);
  for (const byte of deleted) isDeleted[byte >> 5] |= 1 << byte;
  for (let i = 0; i < bytes.length; i++) {
    const byte = bytes[i];
    if (!(isDeleted[byte >> 5] & (1 << byte))) output[count++] = table === undefined ? byte : table[byte];
  }
  return like(self, copyContent(output, 0, count));
}
