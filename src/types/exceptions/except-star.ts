// What `except*` does to exception groups (Python/ceval.c and Objects/exceptions.c).

import { typeError } from "../../core/errors.ts";
import { Exc, type PyException } from "../../core/exception.ts";
import { PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { PyTuple, tuple } from "../../core/tuple.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { call } from "../../protocols/call.ts";
import { isGroup, matcherFor, membersOf, splitGroup } from "./group.ts";

/** A lone exception that matches is wrapped in a group. */
export function matchExceptionGroup(error: Value, types: Value): [match: Value, rest: Value] {
  if (error === None) return [None, None];
  if (matcherFor(types instanceof PyTuple ? tuple(types.items) : types)(error as PyException)) {
    return [isGroup(error) ? error : call(Exc.BaseExceptionGroup, ["", tuple([error])]), None];
  }
  if (!isGroup(error)) return [None, error];
  const pair = callMethod(error, "split", [types]);
  if (!(pair instanceof PyTuple) || pair.items.length < 2) throw typeError("split must return a 2-tuple");
  return [pair.items[0], pair.items[1]];
}

function leavesOf(error: PyException): PyException[] {
  return isGroup(error) ? membersOf(error).flatMap(leavesOf) : [error];
}

/** What a `try` with `except*` raises at its end: what was raised anew, and what is left of the original. */
export function prepReraiseStar(original: PyException, outcomes: PyList): Value {
  if (!isGroup(original)) return outcomes.items[0] ?? None;
  const errors = outcomes.items.filter((outcome) => outcome !== None) as PyException[];
  const isReraised = ({ traceback, cause, context }: PyException) =>
    traceback === original.traceback && cause === original.cause && context === original.context;
  const kept = new Set(errors.filter(isReraised).flatMap(leavesOf));
  const [left] = splitGroup(original, (error) => kept.has(error), false);
  const raised: Value[] = errors.filter((error) => !isReraised(error));
  if (left !== None) raised.push(left);
  return raised.length > 1 ? call(Exc.BaseExceptionGroup, ["", new PyList(raised)]) : (raised[0] ?? None);
}
