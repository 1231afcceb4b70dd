// `raise`, `except` and `with`.

import { runtimeError, typeError } from "../../core/errors.ts";
import { Exc, PyException } from "../../core/exception.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { handledException, offsets, thread } from "../../core/thread.ts";
import { PyTuple } from "../../core/tuple.ts";
import { PyType } from "../../core/type.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import { lookupSpecial } from "../../protocols/attribute.ts";
import { call, call0 } from "../../protocols/call.ts";
import { reprText } from "../../protocols/text.ts";
import { matchExceptionGroup } from "../../types/exceptions/except-star.ts";

export function isExceptionClass(value: Value): value is PyType {
  return value instanceof PyType && value.layout === PyException;
}

/** Makes the exception being handled the `__context__` of a new one, without closing a cycle. */
export function chainToHandled(error: PyException, handled = handledException()): PyException {
  if (handled === undefined || handled === error) return error;
  // `slow` follows at half speed, to get out of a cycle that the program made itself.
  let slow = handled;
  for (let link = handled, step = 0; link.context !== undefined; step++) {
    if (link.context === error) {
      link.context = undefined;
      break;
    }
    link = link.context;
    if (link === slow) break;
    if (step & 1) slow = slow.context as PyException;
  }
  error.context = handled;
  return error;
}

export function instantiateException(cls: PyType, args: Value[]): PyException {
  const instance = call(cls, args);
  if (instance instanceof PyException) return instance;
  throw typeError(
    `calling ${reprText(cls)} should have returned an instance of BaseException, not ${reprText(typeOf(instance))}`,
  );
}

function exceptionFrom(value: Value, complaint: string): PyException {
  if (value instanceof PyException) return value;
  if (isExceptionClass(value)) return instantiateException(value, []);
  throw typeError(complaint);
}

/** `raise operands[0] from operands[1]`. */
export function prepareRaise(operands: Value[]): PyException {
  const error = exceptionFrom(operands[0], "exceptions must derive from BaseException");
  if (operands.length > 1) {
    const cause = operands[1];
    error.cause =
      cause === None ? undefined : exceptionFrom(cause, "exception causes must derive from BaseException");
    error.suppressContext = true;
  }
  return chainToHandled(error);
}

export function activeException(): PyException {
  const active = handledException();
  if (active === undefined) throw runtimeError("No active exception to reraise");
  return active;
}

/** Puts the frame back at the instruction that first raised, which a handler's clean-up has left. */
export function raisedAt(error: PyException, offset: Value): PyException {
  offsets[thread.depth] = offset as number;
  return error;
}

/** Sets the exception being handled, and gives the one before. None stands for none. */
export function swapHandled(error: Value): Value {
  const { handled } = thread;
  const previous = handled.exception ?? None;
  handled.exception = error === None ? undefined : (error as PyException);
  return previous;
}

function catchableClasses(classes: Value): PyType[] {
  const list = classes instanceof PyTuple ? classes.items : [classes];
  if (list.every(isExceptionClass)) return list;
  throw typeError("catching classes that do not inherit from BaseException is not allowed");
}

export function matchesExcept(error: PyException, classes: Value): boolean {
  if (isExceptionClass(classes)) return error.type.isSubtypeOf(classes);
  for (const cls of catchableClasses(classes)) if (error.type.isSubtypeOf(cls)) return true;
  return false;
}

export function splitForExceptStar(error: Value, classes: Value): [match: Value, rest: Value] {
  if (catchableClasses(classes).some((cls) => cls.isSubtypeOf(Exc.BaseExceptionGroup))) {
    throw typeError("catching ExceptionGroups with except* is not allowed. Use except instead.");
  }
  const parts = matchExceptionGroup(error, classes);
  if (parts[0] !== None) swapHandled(parts[0]);
  return parts;
}

function enter(
  manager: Value,
  enterName: string,
  exitName: string,
  protocol: string,
): [exit: Value, entered: Value] {
  const enterMethod = lookupSpecial(manager, enterName);
  const exitMethod = enterMethod === undefined ? undefined : lookupSpecial(manager, exitName);
  if (enterMethod !== undefined && exitMethod !== undefined) return [exitMethod, call0(enterMethod)];
  const detail = enterMethod === undefined ? "" : ` (missed ${exitName} method)`;
  throw typeError(`'${typeName(manager)}' object does not support the ${protocol} protocol${detail}`);
}

export function enterContext(manager: Value): [exit: Value, entered: Value] {
  return enter(manager, "__enter__", "__exit__", "context manager");
}

export function enterAsyncContext(manager: Value): [exit: Value, entered: Value] {
  return enter(manager, "__aenter__", "__aexit__", "asynchronous context manager");
}

export function exitWithError(exit: Value, error: PyException): Value {
  return call(exit, [error.type, error, error.traceback ?? None]);
}
