// `_sre` and the `re.Pattern` type (Modules/_sre/sre.c). The library's `re` parses and compiles.

import { PyDict } from "../../core/dict.ts";
import { overflowError, runtimeError } from "../../core/errors.ts";
import { hashOf } from "../../core/hash.ts";
import { checkItemCount } from "../../core/limits.ts";
import { appendedList, type PyList } from "../../core/list.ts";
import { reserveMemory } from "../../core/memory.ts";
import type { Value } from "../../core/object.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import { CompareOp } from "../../core/slots.ts";
import { str } from "../../core/str.ts";
import { pollNow } from "../../core/thread.ts";
import { PyTuple } from "../../core/tuple.ts";
import { getAttr } from "../../protocols/attribute.ts";
import { equals, isEqualityTest } from "../../protocols/compare.ts";
import { toIndex } from "../../protocols/convert.ts";
import { defineModule } from "../../types/define/module.ts";
import { defineType } from "../../types/define/type.ts";
import { PyMappingProxy } from "../../types/dict/mapping-proxy.ts";
import { PyCallableIterator } from "../../types/iterators/sources.ts";
import { asciiLower, isAsciiCased, isUnicodeCased, unicodeLower } from "./characters.ts";
import { InvalidCode } from "./decode.ts";
import { Mode } from "./ecmascript.ts";
import { shortRepr } from "./match.ts";
import { MAGIC, MAX_GROUPS, MAX_REPEAT } from "./opcodes.ts";
import { PyPattern, PyScanner, patternType, scannerType } from "./pattern.ts";
import { BacktrackStack, Regex } from "./regex.ts";
import { isBytes, partOf, subjectOf } from "./subject.ts";
import { newTemplate, sub, substitute } from "./substitute.ts";

defineModule("_sre", "The engine behind the re module.", (m) => {
  const stack = new BacktrackStack({ poll: pollNow, reserve: reserveMemory });
  m.attributes({ MAGIC, CODESIZE: 4, MAXREPEAT: MAX_REPEAT, MAXGROUPS: MAX_GROUPS });

  m.function(
    "compile(pattern, flags: int, code: list, groups: ssize, groupindex: dict, indexgroup: tuple)",
    "A pattern that runs this code.",
    (source, flags, code, groups, groupIndex, groupNames) => {
      const words = Uint32Array.from(code.items, toCodeWord);
      const isForBytes = source === None ? undefined : isBytes(subjectOf(source));
      try {
        if (groups < 0 || groups > MAX_GROUPS) throw new InvalidCode();
        return new PyPattern(
          new Regex(words, groups, stack),
          source,
          isForBytes,
          flags,
          groupIndex,
          groupNames,
        );
      } catch (thrown) {
        throw thrown instanceof InvalidCode ? runtimeError("invalid SRE code") : thrown;
      }
    },
  );

  m.function(
    "template(pattern, items: list, /)",
    "A replacement made of literals and group numbers.",
    newTemplate,
  );
  m.function("getcodesize()", "The size of a word of code, in bytes.", () => 4);
  m.function("ascii_iscased(character: int, /)", "Whether it is an ASCII letter.", isAsciiCased);
  m.function("unicode_iscased(character: int, /)", "Whether it has another case.", isUnicodeCased);
  m.function("ascii_tolower(character: int, /)", "Its lower case, for ASCII only.", asciiLower);
  m.function("unicode_tolower(character: int, /)", "Its lower case.", unicodeLower);
});

function toCodeWord(value: Value): number {
  const word = toIndex(value);
  if (word < 0 || word > MAX_REPEAT) throw overflowError("regular expression code size limit exceeded");
  return Number(word);
}

const STRETCH = "(string, pos: ssize = 0, endpos: ssize = sys.maxsize)";

defineType(patternType, (t) => {
  t.doc("A compiled regular expression.");
  t.slots({ tp_repr: pattern_repr, tp_hash: pattern_hash, tp_richcompare: pattern_richcompare });

  t.method(`match${STRETCH}`, "Match at the start of the string.", (self, string, pos, endpos) =>
    new PyScanner(self, string, pos, endpos, false).advance(Mode.MATCH),
  );
  t.method(`fullmatch${STRETCH}`, "Match the whole string.", (self, string, pos, endpos) =>
    new PyScanner(self, string, pos, endpos, false).advance(Mode.FULL_MATCH),
  );
  t.method(`search${STRETCH}`, "The first match anywhere in the string.", (self, string, pos, endpos) =>
    new PyScanner(self, string, pos, endpos, false).advance(Mode.SEARCH),
  );
  t.method(`findall${STRETCH}`, "A list of every match, or of its groups.", (self, string, pos, endpos) =>
    findAll(new PyScanner(self, string, pos, endpos, true)),
  );
  t.method(
    `finditer${STRETCH}`,
    "An iterator over every match.",
    (self, string, pos, endpos) =>
      new PyCallableIterator(getAttr(new PyScanner(self, string, pos, endpos, true), "search"), None),
  );
  t.method(
    `scanner${STRETCH}`,
    "An object that gives one match after another.",
    (self, string, pos, endpos) => new PyScanner(self, string, pos, endpos, true),
  );

  t.method("sub(repl, string, count: ssize = 0)", "The string with its matches replaced.", sub);
  t.method(
    "subn(repl, string, count: ssize = 0)",
    "The same, and how many were.",
    (self, repl, string, count) => new PyTuple(substitute(self, repl, string, count)),
  );
  t.method(
    "split(string, maxsplit: ssize = 0)",
    "The pieces between matches, and the matches' groups.",
    split,
  );
  t.method("__copy__()", "The pattern itself.", (self) => self);
  t.method("__deepcopy__(memo, /)", "The pattern itself.", (self) => self);
  t.generic();

  t.member("pattern", (self) => self.source);
  t.member("flags", (self) => self.flags);
  t.member("groups", (self) => self.regex.groups);
  t.getset("groupindex", (self) =>
    self.groupIndex.size === 0 ? new PyDict() : new PyMappingProxy(self.groupIndex),
  );
});

defineType(scannerType, (t) => {
  t.method("match()", "The match that starts where the last one ended.", (self) => self.advance(Mode.MATCH));
  t.method("search()", "The next match.", (self) => self.advance(Mode.SEARCH));
  t.member("pattern", (self) => self.pattern);
});

function findAll(scan: PyScanner): PyList {
  const { subject } = scan;
  const { groups, alwaysAdvances } = scan.pattern.regex;
  const host = groups === 0 && alwaysAdvances && scan.pos === 0 ? scan.host(Mode.SEARCH) : undefined;
  if (host !== undefined) return appendedList((subject as string).match(host) ?? []);
  const empty = partOf(subject, 0, 0);
  const found: Value[] = [];
  for (let match = scan.advance(Mode.SEARCH); match !== undefined; match = scan.advance(Mode.SEARCH)) {
    checkItemCount(found.push(groups <= 1 ? (match.group(groups) ?? empty) : match.groups(empty)));
  }
  return appendedList(found);
}

function split(pattern: PyPattern, string: Value, limit: number): PyList {
  const scan = new PyScanner(pattern, string, 0, Infinity, limit === 0);
  const { subject } = scan;
  const host = limit === 0 && pattern.regex.alwaysAdvances ? scan.host(Mode.SEARCH) : undefined;
  if (host !== undefined) {
    const parts: (Value | undefined)[] = (subject as string).split(host);
    if (pattern.regex.groups > 0) for (let i = 0; i < parts.length; i++) parts[i] ??= None;
    return appendedList(parts as Value[]);
  }
  const pieces: Value[] = [];
  let copied = 0;
  for (let count = 0; limit === 0 || count < limit; count++) {
    const match = scan.advance(Mode.SEARCH);
    if (match === undefined) break;
    checkItemCount(pieces.push(partOf(subject, copied, match.start)));
    for (let i = 1; i <= pattern.regex.groups; i++) pieces.push(match.group(i) ?? None);
    copied = match.end;
  }
  pieces.push(partOf(subject, copied, scan.endpos));
  return appendedList(pieces);
}

/** By bit, from the lowest. */
const FLAG_NAMES = [
  "TEMPLATE",
  "IGNORECASE",
  "LOCALE",
  "MULTILINE",
  "DOTALL",
  "UNICODE",
  "VERBOSE",
  "DEBUG",
  "ASCII",
];
const [LOCALE, UNICODE, ASCII] = [1 << 2, 1 << 5, 1 << 8];

function pattern_repr({ source, isForBytes, flags }: PyPattern): Value {
  const isImplied = isForBytes === false && (flags & (LOCALE | UNICODE | ASCII)) === UNICODE;
  const shown = isImplied ? flags & ~UNICODE : flags;
  const names = FLAG_NAMES.filter((_, bit) => shown & (1 << bit)).map((name) => `re.${name}`);
  const unknown = shown & -(1 << FLAG_NAMES.length);
  if (unknown !== 0) names.push(`0x${(unknown >>> 0).toString(16)}`);
  return str(`re.compile(${shortRepr(source, 200)}${names.length > 0 ? ", " : ""}${names.join("|")})`);
}

function pattern_hash(self: PyPattern): number {
  return hashOf(new PyTuple([self.source, self.flags]));
}

function pattern_richcompare(self: PyPattern, other: Value, op: CompareOp): Value {
  if (!(other instanceof PyPattern) || !isEqualityTest(op)) return NotImplemented;
  const [own, theirs] = [self.regex.code, other.regex.code];
  const isSameCode = own.length === theirs.length && own.every((word, i) => word === theirs[i]);
  const isAlike = isSameCode && self.flags === other.flags && self.isForBytes === other.isForBytes;
  return (isAlike && equals(self.source, other.source)) === (op === CompareOp.EQ);
}
