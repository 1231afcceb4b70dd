// BaseExceptionGroup and ExceptionGroup (Objects/exceptions.c).

import { isError, typeError, valueError } from "../../core/errors.ts";
import { Exc, PyException } from "../../core/exception.ts";
import { instantiate } from "../../core/instantiate.ts";
import { PyList } from "../../core/list.ts";
import { isExact, type Keywords, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, str } from "../../core/str.ts";
import { enterRecursion, leaveRecursion } from "../../core/thread.ts";
import { PyTuple, tuple } from "../../core/tuple.ts";
import { PyType } from "../../core/type.ts";
import { callMethod, setAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { plural } from "../../protocols/bind.ts";
import { call, call1, isCallable, positionalCount } from "../../protocols/call.ts";
import { isTrue } from "../../protocols/compare.ts";
import { toArray } from "../../protocols/iteration.ts";
import { isSequence } from "../../protocols/sequence.ts";
import { strText } from "../../protocols/text.ts";
import { badArgument } from "../define/converters.ts";
import { defineType } from "../define/type.ts";
import { newClass } from "../type/create.ts";

let exceptionGroup: PyType | undefined;

/** It has two bases, which only a heap type can. */
export function exceptionGroupType(): PyType {
  exceptionGroup ??= newClass("ExceptionGroup", [Exc.BaseExceptionGroup, Exc.Exception], {
    __module__: "builtins",
  });
  return exceptionGroup;
}

export function isGroup(value: Value): boolean {
  return isError(value, Exc.BaseExceptionGroup);
}

export function membersOf(group: PyException): PyException[] {
  return (group.fields as { exceptions: PyTuple }).exceptions.items as PyException[];
}

function BaseExceptionGroup_new(type: PyType, args: Value[], keywords: Keywords): Value {
  const count = positionalCount(args, keywords);
  if (count !== 2) throw typeError(`BaseExceptionGroup.__new__() takes exactly 2 arguments (${count} given)`);
  const [message, given] = args;
  if (!isStr(message)) throw badArgument("BaseExceptionGroup.__new__() argument 1", "str", message);
  if (!isSequence(given)) throw typeError("second argument (exceptions) must be a sequence");
  const members = toArray(given);
  if (members.length === 0) throw valueError("second argument (exceptions) must be a non-empty sequence");
  const stranger = members.findIndex((member) => !(member instanceof PyException));
  if (stranger >= 0) throw valueError(`Item ${stranger} of second argument (exceptions) is not an exception`);
  const areOrdinary = members.every((member) => isError(member, Exc.Exception));
  if (!areOrdinary && type.isSubtypeOf(Exc.Exception)) {
    throw typeError(
      `Cannot nest BaseExceptions in ${type === exceptionGroup ? "an ExceptionGroup" : `'${type.name}'`}`,
    );
  }
  const chosen = type === Exc.BaseExceptionGroup && areOrdinary ? exceptionGroupType() : type;
  return instantiate(chosen, PyException, tuple([message, given]), { message, exceptions: tuple(members) });
}

export type Matcher = (error: PyException) => boolean;

export function matcherFor(condition: Value): Matcher {
  if (isCallable(condition) && !(condition instanceof PyType))
    return (error) => isTrue(call1(condition, error));
  const types = isExact(condition, PyTuple) ? condition.items : [condition];
  if (types.every((type) => type instanceof PyType && type.isSubtypeOf(Exc.BaseException))) {
    return (error) => types.some((type) => isError(error, type as PyType));
  }
  throw typeError("expected a function, exception type or tuple of exception types");
}

/** A group like `original` with only these members, or None if there are none. */
function subset(original: PyException, members: Value[]): Value {
  if (members.length === 0) return None;
  const group = callMethod(original, "derive", [new PyList(members)]);
  if (!isError(group, Exc.BaseExceptionGroup))
    throw typeError("derive must return an instance of BaseExceptionGroup");
  const { traceback, context, cause } = original;
  Object.assign(group, { traceback: traceback ?? group.traceback, context, cause, suppressContext: true });
  const notes = tryGetAttr(original, "__notes__");
  if (notes !== undefined && isSequence(notes)) setAttr(group, "__notes__", new PyList(toArray(notes)));
  return group;
}

/** The parts that match and that do not, each with the group's nesting, or None. */
export function splitGroup(
  error: PyException,
  matches: Matcher,
  wantsRest: boolean,
): [match: Value, rest: Value] {
  if (matches(error)) return [error, None];
  if (!isGroup(error)) return [None, wantsRest ? error : None];
  enterRecursion(" in exceptiongroup_split_recursive");
  try {
    const parts = membersOf(error).map((member) => splitGroup(member, matches, wantsRest));
    const side = (index: number) =>
      subset(
        error,
        parts.map((part) => part[index]).filter((part) => part !== None),
      );
    return [side(0), side(1)];
  } finally {
    leaveRecursion();
  }
}

function BaseExceptionGroup_str(self: PyException): Value {
  return str(`${strText(self.fields?.message ?? None)} (${plural(membersOf(self).length, "sub-exception")})`);
}

defineType(Exc.BaseExceptionGroup, (t) => {
  t.slots({ tp_new: BaseExceptionGroup_new, tp_str: BaseExceptionGroup_str });
  for (const name of ["message", "exceptions"]) t.member(name, (self) => self.fields?.[name] ?? None);
  t.method("derive(excs, /)", "A group with the same message and these exceptions.", (self, members) =>
    call(Exc.BaseExceptionGroup, [self.fields?.message ?? None, members]),
  );
  t.method("split(condition, /)", "The part that matches, and the rest.", (self, condition) =>
    tuple(splitGroup(self, matcherFor(condition), true)),
  );
  t.method(
    "subgroup(condition, /)",
    "The part that matches.",
    (self, condition) => splitGroup(self, matcherFor(condition), false)[0],
  );
  t.generic();
});
