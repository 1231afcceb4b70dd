// `sub`, `subn` and replacement templates.

import { indexError, runtimeError, typeError } from "../../core/errors.ts";
import { hooks } from "../../core/hooks.ts";
import { isInt } from "../../core/int.ts";
import { checkItemCount } from "../../core/limits.ts";
import type { PyList } from "../../core/list.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr } from "../../core/str.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { getAttr } from "../../protocols/attribute.ts";
import { hasBuffer } from "../../protocols/buffer.ts";
import { call1, call2, isCallable } from "../../protocols/call.ts";
import { toSsize } from "../../protocols/convert.ts";
import { Mode } from "./ecmascript.ts";
import { type PyMatch, PyPattern, PyScanner } from "./pattern.ts";
import { joinPieces, partOf, subjectOf } from "./subject.ts";

/** What starts a reference in a replacement, in Python or in JavaScript. */
const SPECIAL = /[\\$]/;

/** A parsed replacement: literals, with a group's number between each two. */
export class PyTemplate extends PyObject {
  constructor(readonly parts: Value[]) {
    super();
  }

  expandInto(pieces: Value[], match: PyMatch): void {
    const { parts } = this;
    for (let i = 0; i < parts.length; i++) {
      const piece = i & 1 ? match.group(parts[i] as number) : parts[i];
      if (piece !== undefined && piece !== "") pieces.push(piece);
    }
  }
}

staticType("_sre.SRE_Template", PyTemplate, { flags: TypeFlag.HAVE_GC, basicsize: 40 });

export function newTemplate(pattern: Value, { items }: PyList): PyTemplate {
  if (items.length % 2 === 0) throw typeError("invalid template");
  const parts = items.map((item, i) => {
    if (i % 2 === 0) return item;
    if (!isInt(item)) throw typeError("an integer is required");
    const group = toSsize(item);
    if (group < 0) throw typeError("invalid template");
    if (pattern instanceof PyPattern && group > pattern.regex.groups) throw indexError("no such group");
    return group;
  });
  return new PyTemplate(parts);
}

/** The library parses templates, and caches them: so it is given something hashable. */
export function compileTemplate(pattern: PyPattern, replacement: Value): PyTemplate {
  const isPlain = typeof replacement === "string" || !(isStr(replacement) || hasBuffer(replacement));
  const plain = isPlain ? replacement : partOf(subjectOf(replacement), 0, Infinity);
  const template = call2(getAttr(hooks.importModule("re"), "_compile_template"), pattern, plain);
  if (template instanceof PyTemplate) return template;
  throw runtimeError(`the result of compiling a replacement string is ${typeName(template)}`);
}

function templateFor(pattern: PyPattern, replacement: Value): PyTemplate {
  const subject = isStr(replacement) || hasBuffer(replacement) ? subjectOf(replacement) : "\\";
  const hasEscapes = typeof subject === "string" ? subject.includes("\\") : subject.includes(0x5c);
  return hasEscapes ? compileTemplate(pattern, replacement) : new PyTemplate([replacement]);
}

/** `Pattern.sub`. V8 can do the whole of it when the replacement is plain text and no match is empty. */
export function sub(pattern: PyPattern, replacement: Value, string: Value, limit: number): Value {
  if (
    typeof replacement === "string" &&
    typeof string === "string" &&
    limit === 0 &&
    pattern.regex.alwaysAdvances &&
    !SPECIAL.test(replacement)
  ) {
    const host = new PyScanner(pattern, string, 0, Infinity, true).host(Mode.SEARCH);
    if (host !== undefined) return string.replace(host, replacement);
  }
  return substitute(pattern, replacement, string, limit)[0];
}

/** Replaces up to `limit` matches, or all when it is 0. */
export function substitute(
  pattern: PyPattern,
  replacement: Value,
  string: Value,
  limit: number,
): [result: Value, count: number] {
  const template = isCallable(replacement) ? undefined : templateFor(pattern, replacement);
  const scan = new PyScanner(pattern, string, 0, Infinity, limit === 0);
  const { subject } = scan;
  const pieces: Value[] = [];
  let copied = 0;
  let count = 0;
  for (; limit === 0 || count < limit; count++) {
    const match = scan.advance(Mode.SEARCH);
    if (match === undefined) break;
    if (copied < match.start) pieces.push(partOf(subject, copied, match.start));
    copied = match.end;
    if (template !== undefined) template.expandInto(pieces, match);
    else {
      const piece = call1(replacement, match);
      if (piece !== None) pieces.push(piece);
    }
    checkItemCount(pieces.length);
  }
  const rest = partOf(subject, copied, scan.endpos);
  if (count === 0) return [rest, 0];
  pieces.push(rest);
  return [joinPieces(subject, pieces), count];
}
