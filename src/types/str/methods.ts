// The methods of str (Objects/unicodeobject.c).

import { typeError, valueError } from "../../core/errors.ts";
import { appendedList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, type Str, str, strType, textValue } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { typeName } from "../../core/type-of.ts";

import { clampIndex } from "../../protocols/slices.ts";
import {
  capitalizeText,
  foldText,
  lowerText,
  swapCaseText,
  titleText,
  upperText,
} from "../../unicode/case.ts";
import { isIdentifier } from "../../unicode/character-type.ts";
import * as flags from "../../unicode/flags.ts";
import { hasSurrogates, isAscii } from "../../unicode/text.ts";

import { encodeToBytes } from "../codecs/transcode.ts";
import { defineType, type TypeBuilder } from "../define/type.ts";
import { formatStr, formatTemplate } from "../format/str-format.ts";
import { consistsOf, isInCase, isTitleCased } from "./classify.ts";
import { countedStr, derivedStr, indexOfUnit, sliceText, unitOfIndex } from "./indexing.ts";
import { join } from "./join.ts";
import { center, expandTabs, justifyLeft, justifyRight, zeroFill } from "./justify.ts";
import { countText, endsWithText, findLastText, findText, replaceText, startsWithText } from "./search.ts";
import {
  Alphabet,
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
} from "./split.ts";
import { makeTranslationTable, translateText } from "./translate.ts";

type Bound = number | undefined;

defineType(strType, (t) => {
  defineSearches(t);
  defineCuts(t);
  defineConversions(t);
  defineTests(t);

  t.method("join(iterable, /)", "The iterable's strings, with this one between them.", join);
  t.method("encode(encoding: str = 'utf-8', errors: str = 'strict')", "The text as bytes.", encodeToBytes);
  t.method("__format__(format_spec: str, /)", "The text, cut and padded as the spec says.", formatStr);
  t.method(
    "format(*args, **kwargs)",
    "The text with each {field} replaced by an argument.",
    (self, args, kwargs) => formatTemplate(self, args, kwargs),
  );
  t.method(
    "format_map(mapping, /)",
    "The text with each {field} replaced from the mapping.",
    (self, mapping) => formatTemplate(self, undefined, mapping),
  );
  t.method(
    "translate(table, /)",
    "The text with each character replaced by what the table gives for its code.",
    (self, table) => str(translateText(textValue(self), table)),
  );
  t.staticMethod("maketrans(x, y: str = ?, z: str = ?, /)", "A table for translate().", makeTranslationTable);
});

function defineSearches(t: TypeBuilder<Str>): void {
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
  t.method(
    `count(sub, ${within})`,
    "How many occurrences there are that do not overlap.",
    (self, sub, start, end) => {
      const needle = needleOf(sub);
      const window = windowOf(self, start, end);
      if (window === undefined) return 0;
      return needle === "" ? derivedStr(self, window).length + 1 : countText(window, needle);
    },
  );
  t.method(
    `startswith(prefix, ${within})`,
    "Whether it starts with the prefix, or any in a tuple.",
    (self, prefix, start, end) => hasAffix(windowOf(self, start, end), prefix, true),
  );
  t.method(
    `endswith(suffix, ${within})`,
    "Whether it ends with the suffix, or any in a tuple.",
    (self, suffix, start, end) => hasAffix(windowOf(self, start, end), suffix, false),
  );
  t.method(
    "replace(old: str, new: str, count: ssize = -1, /)",
    "The text with `old` replaced, at most `count` times.",
    replace,
  );
}

/** Without a limit, CPython works one out from the lengths. */
function expectedCuts({ length }: Str, sep: Value, limit: number): number {
  if (!isStr(sep)) return limit < 0 ? (Math.max(length - 1, 0) >> 1) + 1 : limit;
  if (length < sep.length) return 0;
  return limit < 0 ? Math.floor(length / sep.length) + 1 : limit;
}

function defineCuts(t: TypeBuilder<Str>): void {
  t.method(
    "split(sep=None, maxsplit: ssize = -1)",
    "The parts between separators; by default, the words.",
    (self, sep, limit) => {
      const text = textValue(self);
      const parts =
        sep === None ? splitWords(text, limit, Alphabet.UNICODE) : splitOn(text, separatorOf(sep), limit);
      return listOfParts(piecesOf(self, parts), expectedCuts(self, sep, limit));
    },
  );
  t.method(
    "rsplit(sep=None, maxsplit: ssize = -1)",
    "Like split(), but counting splits from the end.",
    (self, sep, limit) => {
      const text = textValue(self);
      const parts =
        sep === None
          ? splitWordsFromRight(text, limit, Alphabet.UNICODE)
          : splitOnFromRight(text, separatorOf(sep), limit);
      return listOfParts(piecesOf(self, parts), expectedCuts(self, sep, limit));
    },
  );
  t.method(
    "splitlines(keepends: bool = False)",
    "The lines, with their line breaks if asked.",
    (self, keepEnds) => appendedList(piecesOf(self, splitLines(textValue(self), keepEnds, Alphabet.UNICODE))),
  );
  t.method(
    "partition(sep, /)",
    "What is before the first separator, the separator, and what is after.",
    (self, sep) => new PyTuple(piecesOf(self, partitionText(textValue(self), needleOf(sep), Side.LEFT))),
  );
  t.method(
    "rpartition(sep, /)",
    "Like partition(), at the last separator.",
    (self, sep) => new PyTuple(piecesOf(self, partitionText(textValue(self), needleOf(sep), Side.RIGHT))),
  );
  t.method(
    "strip(chars=None, /)",
    "The text without white space, or these characters, at either end.",
    (self, chars) => strip(self, chars, Side.BOTH, "strip"),
  );
  t.method("lstrip(chars=None, /)", "Like strip(), at the start only.", (self, chars) =>
    strip(self, chars, Side.LEFT, "lstrip"),
  );
  t.method("rstrip(chars=None, /)", "Like strip(), at the end only.", (self, chars) =>
    strip(self, chars, Side.RIGHT, "rstrip"),
  );
  t.method("removeprefix(prefix: str, /)", "The text without the prefix, if it has it.", (self, prefix) => {
    const text = textValue(self);
    return derivedStr(self, text.startsWith(prefix) ? text.slice(prefix.length) : text);
  });
  t.method("removesuffix(suffix: str, /)", "The text without the suffix, if it has it.", (self, suffix) => {
    const text = textValue(self);
    return derivedStr(self, text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text);
  });
}

function defineConversions(t: TypeBuilder<Str>): void {
  // No case mapping leaves the Basic Multilingual Plane.
  t.method("lower()", "The text in lower case.", (self) => derivedStr(self, lowerText(textValue(self))));
  t.method("upper()", "The text in upper case.", (self) => derivedStr(self, upperText(textValue(self))));
  t.method("casefold()", "The text in a form for comparing without case.", (self) =>
    derivedStr(self, foldText(textValue(self))),
  );
  t.method("capitalize()", "The text in lower case, but for a capital first.", (self) =>
    derivedStr(self, capitalizeText(textValue(self))),
  );
  t.method("title()", "The text with a capital starting each word.", (self) =>
    derivedStr(self, titleText(textValue(self))),
  );
  t.method("swapcase()", "The text with upper and lower case exchanged.", (self) =>
    derivedStr(self, swapCaseText(textValue(self))),
  );

  t.method(
    "ljust(width: ssize, fillchar=' ', /)",
    "The text, padded on the right to the width.",
    (self, width, fill) =>
      countedStr(
        justifyLeft(textValue(self), width - self.length, fillOf(fill)),
        Math.max(width, self.length),
      ),
  );
  t.method(
    "rjust(width: ssize, fillchar=' ', /)",
    "The text, padded on the left to the width.",
    (self, width, fill) =>
      countedStr(
        justifyRight(textValue(self), width - self.length, fillOf(fill)),
        Math.max(width, self.length),
      ),
  );
  t.method(
    "center(width: ssize, fillchar=' ', /)",
    "The text, padded on both sides to the width.",
    (self, width, fill) =>
      countedStr(
        center(textValue(self), width - self.length, fillOf(fill), width),
        Math.max(width, self.length),
      ),
  );
  t.method("zfill(width: ssize, /)", "The text, padded with zeros after any sign.", (self, width) =>
    derivedStr(self, zeroFill(textValue(self), width - self.length)),
  );
  t.method("expandtabs(tabsize: int = 8)", "The text with spaces in place of tabs.", (self, tabSize) =>
    derivedStr(self, expandTabs(textValue(self), tabSize)),
  );
}

function defineTests(t: TypeBuilder<Str>): void {
  t.method("isalpha()", "Whether it is one or more letters.", (self) =>
    consistsOf(textValue(self), flags.ALPHA),
  );
  t.method("isalnum()", "Whether it is one or more letters and numerals.", (self) =>
    consistsOf(textValue(self), flags.ALNUM),
  );
  t.method("isdecimal()", "Whether it is one or more decimal digits.", (self) =>
    consistsOf(textValue(self), flags.DECIMAL),
  );
  t.method("isdigit()", "Whether it is one or more digits, superscripts included.", (self) =>
    consistsOf(textValue(self), flags.DIGIT),
  );
  t.method("isnumeric()", "Whether it is one or more numerals.", (self) =>
    consistsOf(textValue(self), flags.NUMERIC),
  );
  t.method("isspace()", "Whether it is one or more white space characters.", (self) =>
    consistsOf(textValue(self), flags.SPACE),
  );
  t.method(
    "isprintable()",
    "Whether repr() would show every character as itself.",
    (self) => self.length === 0 || consistsOf(textValue(self), flags.PRINTABLE),
  );
  t.method("islower()", "Whether it has cased letters, all in lower case.", (self) =>
    isInCase(textValue(self), flags.LOWER),
  );
  t.method("isupper()", "Whether it has cased letters, all in upper case.", (self) =>
    isInCase(textValue(self), flags.UPPER),
  );
  t.method("istitle()", "Whether it has words, each with a capital first and only first.", (self) =>
    isTitleCased(textValue(self)),
  );
  t.method("isascii()", "Whether every character is ASCII.", (self) => isAscii(textValue(self)));
  t.method("isidentifier()", "Whether it is spelled like a Python name.", (self) =>
    isIdentifier(textValue(self)),
  );
}

function replace(self: Str, old: string, replacement: string, limit: number): Str {
  const text = replaceText(textValue(self), old, replacement, limit);
  if (hasSurrogates(old) || hasSurrogates(replacement)) return str(text);
  return countedStr(text, self.length + text.length - textValue(self).length);
}

function needleOf(value: Value): string {
  if (!isStr(value)) throw typeError(`must be str, not ${typeName(value)}`);
  return textValue(value);
}

function separatorOf(value: Value): string {
  if (!isStr(value)) throw typeError(`must be str or None, not ${typeName(value)}`);
  return textValue(value);
}

function fillOf(value: Value): string {
  if (!isStr(value))
    throw typeError(`The fill character must be a unicode character, not ${typeName(value)}`);
  if (value.length !== 1) throw typeError("The fill character must be exactly one character long");
  return textValue(value);
}

function piecesOf(source: Str, texts: string[]): Value[] {
  const pieces: Value[] = texts;
  if (typeof source !== "string") for (let i = 0; i < texts.length; i++) pieces[i] = str(texts[i]);
  return pieces;
}

/** The text of `self[start:end]`. Where the bounds cross there is none, and not even "" is found there. */
function windowOf(self: Str, start: Bound, end: Bound): string | undefined {
  if (start === undefined && end === undefined) return textValue(self);
  const from = clampIndex(start ?? 0, self.length);
  const to = clampIndex(end ?? self.length, self.length);
  return Math.max(from, start ?? 0) > to ? undefined : sliceText(self, from, to);
}

/** The index in `self` of a match at `unit` in the window from `start`. */
function matchIndex(self: Str, start: Bound, unit: number): number {
  if (unit < 0) return -1;
  return indexOfUnit(
    self,
    start === undefined ? unit : unit + unitOfIndex(self, clampIndex(start, self.length)),
  );
}

function find(self: Str, sub: Value, start: Bound, end: Bound): number {
  const needle = needleOf(sub);
  if (typeof self === "string" && end === undefined && needle !== "")
    return findText(self, needle, clampIndex(start ?? 0, self.length));
  const window = windowOf(self, start, end);
  return window === undefined ? -1 : matchIndex(self, start, findText(window, needle, 0));
}

function findLast(self: Str, sub: Value, start: Bound, end: Bound): number {
  const needle = needleOf(sub);
  const window = windowOf(self, start, end);
  return window === undefined ? -1 : matchIndex(self, start, findLastText(window, needle, window.length));
}

function mustBeFound(index: number): number {
  if (index < 0) throw valueError("substring not found");
  return index;
}

function isAtEdge(window: string | undefined, affix: string, atStart: boolean): boolean {
  return window !== undefined && (atStart ? startsWithText(window, affix) : endsWithText(window, affix));
}

function hasAffix(window: string | undefined, affix: Value, atStart: boolean): boolean {
  if (isStr(affix)) return isAtEdge(window, textValue(affix), atStart);
  const method = atStart ? "startswith" : "endswith";
  if (!(affix instanceof PyTuple))
    throw typeError(`${method} first arg must be str or a tuple of str, not ${typeName(affix)}`);
  for (const choice of affix.items) {
    if (!isStr(choice)) throw typeError(`tuple for ${method} must only contain str, not ${typeName(choice)}`);
    if (isAtEdge(window, textValue(choice), atStart)) return true;
  }
  return false;
}

function strip(self: Str, characters: Value, side: Side, method: string): Str {
  if (characters === None) return derivedStr(self, stripBlanks(textValue(self), side, Alphabet.UNICODE));
  if (!isStr(characters)) throw typeError(`${method} arg must be None or str`);
  return derivedStr(self, stripCharacters(textValue(self), side, textValue(characters)));
}
