// The layouts of `re.Pattern` and `re.Match`, and the walk from one match to the next.

import type { PyDict } from "../../core/dict.ts";
import { typeError } from "../../core/errors.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { poll } from "../../core/thread.ts";
import type { PyTuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import type { Matcher, Regex, Spans, Subject } from "./regex.ts";
import { isBytes, subjectOf } from "./subject.ts";

export class PyPattern extends PyObject {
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
  }
}

export class PyMatch extends PyObject {
  constructor(
    readonly scan: PyScanner,
    readonly spans: Spans,
  ) {
    super();
  }
}

/** A pattern applied to a stretch of one string: CPython's `SRE_STATE`. */
export class PyScanner extends PyObject {
  readonly subject: Subject;
  readonly matcher: Matcher;
  readonly pos: number;
  readonly endpos: number;
  /** Where the next match may start; -1 after a failure. */
  start: number;
  /** An empty match may not follow an empty match at the same place. */
  mustAdvance = false;

  constructor(
    readonly pattern: PyPattern,
    readonly string: Value,
    pos: number,
    endpos: number,
  ) {
    super();
    const subject = subjectOf(string);
    if (pattern.isForBytes === !isBytes(subject)) {
      const [own, other] = pattern.isForBytes ? ["bytes", "string"] : ["string", "bytes"];
      throw typeError(`cannot use a ${own} pattern on a ${other}-like object`);
    }
    this.subject = subject;
    this.matcher = pattern.regex.matcherFor(subject);
    this.pos = this.start = pos <= 0 ? 0 : pos < subject.length ? pos | 0 : subject.length;
    this.endpos = endpos <= 0 ? 0 : endpos < subject.length ? endpos | 0 : subject.length;
  }

  advance(search: boolean, full = false): Spans | undefined {
    if (this.start < 0) return undefined;
    poll();
    const spans = this.matcher(this.subject, this.start, this.endpos, search, full, this.mustAdvance);
    this.start = spans === undefined ? -1 : spans[1];
    this.mustAdvance = spans !== undefined && spans[0] === spans[1];
    return spans;
  }

  /** The next match, or None. */
  nextMatch(search: boolean, full = false): Value {
    const spans = this.advance(search, full);
    return spans === undefined ? None : new PyMatch(this, spans);
  }
}

const flags = TypeFlag.HAVE_GC;
export const patternType = staticType("re.Pattern", PyPattern, { flags, basicsize: 96, hasWeakrefs: true });
export const matchType = staticType("re.Match", PyMatch, { flags, basicsize: 88 });
export const scannerType = staticType("_sre.SRE_Scanner", PyScanner, { flags, basicsize: 216 });
