// The layouts of `re.Pattern` and `re.Match`, and the walk from one match to the next.

import type { PyDict } from "../../core/dict.ts";
import { typeError } from "../../core/errors.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { poll } from "../../core/thread.ts";
import { type PyTuple, tuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { isAscii } from "../../unicode/text.ts";
import { Mode } from "./ecmascript.ts";
import type { Regex, Spans, Subject } from "./regex.ts";
import { isBytes, partOf, subjectOf } from "./subject.ts";

export class PyPattern extends PyObject {
  /** `groupIndex` again, which is quicker to search. */
  readonly numbers = new Map<string, Value>();

  /** `source` is None for a pattern built from a parse tree, which takes either kind of subject. */
  constructor(
    readonly regex: Regex,
    readonly source: Value,
    readonly isForBytes: boolean | undefined,
    readonly flags: number,
    readonly groupIndex: PyDict,
    readonly groupNames: PyTuple,
  ) {
    super();
    for (const [name, number] of groupIndex.entries())
      if (typeof name === "string") this.numbers.set(name, number);
  }
}

/** One that V8's engine found has its groups' texts, and works out their `spans` only on demand. */
export class PyMatch extends PyObject {
  constructor(
    readonly scan: PyScanner,
    readonly start: number,
    readonly end: number,
    private readonly texts: readonly (string | undefined)[] | undefined,
    private found: Spans | undefined,
  ) {
    super();
  }

  /** What the group matched, or undefined if it took no part. */
  group(group: number): Value | undefined {
    if (this.texts !== undefined) return this.texts[group];
    const start = this.edge(2 * group);
    return start < 0 ? undefined : partOf(this.scan.currentSubject, start, this.edge(2 * group + 1));
  }

  groups(fallback: Value): PyTuple {
    const groups = new Array<Value>(this.scan.pattern.regex.groups);
    for (let i = 0; i < groups.length; i++) groups[i] = this.group(i + 1) ?? fallback;
    return tuple(groups);
  }

  /** Edges `2n` and `2n + 1` are the start and the end of group `n`. */
  edge(index: number): number {
    if (index < 2) return index === 0 ? this.start : this.end;
    this.found ??= this.scan.spansAt(this.start);
    return this.found[index];
  }

  /** The group that closed last, or -1. */
  get lastIndex(): number {
    const { found, texts } = this;
    if (found !== undefined) return found[found.length - 1];
    const { closingOrder } = this.scan.pattern.regex;
    let i = closingOrder.length - 1;
    while (i >= 0 && texts?.[closingOrder[i]] === undefined) i--;
    return i < 0 ? -1 : closingOrder[i];
  }
}

/** Checking that text is ASCII takes as long as reading it, which a single match may not do. */
const MAX_CHECKED_LENGTH = 1024;

/** A pattern applied to a stretch of one string: CPython's `SRE_STATE`. */
export class PyScanner extends PyObject {
  readonly subject: Subject;
  readonly pos: number;
  readonly endpos: number;
  /** Where the next match may start; -1 after a failure. */
  private start: number;
  /** An empty match may not follow an empty match at the same place. */
  private mustAdvance = false;
  /** Whether V8's engine may be asked. Undefined while that depends only on the text being ASCII. */
  private isPlainText: boolean | undefined;
  private mustReachEnd = false;

  /** `readsAll` says that it will be asked for match after match. */
  constructor(
    readonly pattern: PyPattern,
    readonly string: Value,
    pos: number,
    endpos: number,
    readsAll: boolean,
  ) {
    super();
    const subject = typeof string === "string" ? string : subjectOf(string);
    if (pattern.isForBytes === (typeof subject === "string" || !isBytes(subject))) {
      const [own, other] = pattern.isForBytes ? ["bytes", "string"] : ["string", "bytes"];
      throw typeError(`cannot use a ${own} pattern on a ${other}-like object`);
    }
    const length = typeof subject === "string" ? subject.length : subject.length | 0;
    this.subject = subject;
    this.pos = this.start = pos <= 0 ? 0 : pos < length ? pos | 0 : length;
    this.endpos = endpos <= 0 ? 0 : endpos < length ? endpos | 0 : length;
    const isWorthChecking =
      typeof subject === "string" &&
      this.endpos === length &&
      (pos <= 0 ? readsAll || length <= MAX_CHECKED_LENGTH : length <= MAX_CHECKED_LENGTH / 8);
    this.isPlainText = isWorthChecking ? undefined : false;
  }

  /** A bytearray may have changed since it was matched, so its memory is asked for again. */
  get currentSubject(): Subject {
    return typeof this.subject === "string" ? this.subject : subjectOf(this.string);
  }

  /** V8's version of the pattern, if it may be used on this subject. */
  host(mode: Mode): RegExp | undefined {
    const host = this.isPlainText === false ? undefined : this.pattern.regex.hostFor(mode, this.endpos);
    if (host === undefined) return undefined;
    this.isPlainText ??= isAscii(this.subject as string);
    return this.isPlainText ? host : undefined;
  }

  advance(mode: Mode): PyMatch | undefined {
    if (this.start < 0) return undefined;
    poll();
    this.mustReachEnd = mode === Mode.FULL_MATCH;
    const host = this.mustAdvance || this.pattern.regex.needsSpans ? undefined : this.host(mode);
    const match = host === undefined ? this.runOwn(mode) : this.runHost(host, mode);
    this.start = match === undefined ? -1 : match.end;
    this.mustAdvance = match !== undefined && match.start === match.end;
    return match;
  }

  private runOwn(mode: Mode): PyMatch | undefined {
    const { subject, start, endpos, mustReachEnd, mustAdvance } = this;
    const matcher = this.pattern.regex.matcherFor(subject);
    const spans = matcher(subject, start, endpos, mode === Mode.SEARCH, mustReachEnd, mustAdvance);
    return spans && new PyMatch(this, spans[0], spans[1], undefined, spans);
  }

  private runHost(host: RegExp, mode: Mode): PyMatch | undefined {
    const { start } = this;
    const text = this.subject as string;
    host.lastIndex = start;
    if (mode !== Mode.SEARCH && this.pattern.regex.groups === 0)
      return host.test(text) ? new PyMatch(this, start, host.lastIndex, undefined, undefined) : undefined;
    const texts = host.exec(text);
    return texts === null ? undefined : new PyMatch(this, texts.index, host.lastIndex, texts, undefined);
  }

  /** Runs again the match that V8's engine found at `start`. */
  spansAt(start: number): Spans {
    const { regex } = this.pattern;
    regex.needsSpans = true;
    return regex.matcherFor(this.subject)(
      this.subject,
      start,
      this.endpos,
      false,
      this.mustReachEnd,
      false,
    ) as Spans;
  }
}

const flags = TypeFlag.HAVE_GC;
export const patternType = staticType("re.Pattern", PyPattern, { flags, basicsize: 96, hasWeakrefs: true });
export const matchType = staticType("re.Match", PyMatch, { flags, basicsize: 88 });
export const scannerType = staticType("_sre.SRE_Scanner", PyScanner, { flags, basicsize: 216 });
