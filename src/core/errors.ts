// Making and recognising exceptions from native code: `throw typeError("...")`.
// The first Python frame that an exception reaches gives it its `__context__` and its traceback.

import { fromForeign } from "../unicode/text.ts";
import { Exc, PyException } from "./exception.ts";
import { instantiate } from "./instantiate.ts";
import type { Value } from "./object.ts";
import { None } from "./singletons.ts";
import { str } from "./str.ts";
import { emptyTuple, single } from "./tuple.ts";
import type { PyType } from "./type.ts";

type Fields = PyException["fields"];

/** An exception made without running `__new__` or `__init__`, so give any `fields` that those would set. */
export function newError(type: PyType, message?: string, fields?: Fields): PyException {
  return instantiate(type, PyException, message === undefined ? emptyTuple : single(str(message)), fields);
}

export const typeError = (message: string) => newError(Exc.TypeError, message);
export const valueError = (message: string) => newError(Exc.ValueError, message);
export const indexError = (message: string) => newError(Exc.IndexError, message);
export const overflowError = (message: string) => newError(Exc.OverflowError, message);
export const runtimeError = (message: string) => newError(Exc.RuntimeError, message);
export const systemError = (message: string) => newError(Exc.SystemError, message);
export const zeroDivisionError = (message: string) => newError(Exc.ZeroDivisionError, message);
export const notImplementedError = (message: string) => newError(Exc.NotImplementedError, message);
export const memoryError = () => newError(Exc.MemoryError);

export function keyError(key: Value): PyException {
  return instantiate(Exc.KeyError, PyException, single(key));
}

/** `obj` and `name` let a traceback suggest another attribute. */
export function attributeError(message: string, obj?: Value, name?: string): PyException {
  return newError(Exc.AttributeError, message, name === undefined ? undefined : { obj, name: str(name) });
}

export function stopIteration(value: Value = None): PyException {
  return instantiate(Exc.StopIteration, PyException, value === None ? emptyTuple : single(value), {
    value,
  });
}

/** Sets `__cause__`, as `raise error from cause` does inside the handler of `cause`. */
export function causedBy(error: PyException, cause: PyException): PyException {
  error.cause = error.context = cause;
  error.suppressContext = true;
  return error;
}

/** `PyErr_ExceptionMatches`, for what a `catch` caught. */
export function isError(thrown: unknown, type: PyType): thrown is PyException {
  return thrown instanceof PyException && thrown.type.isSubtypeOf(type);
}

/** Runs `action`, and gives undefined if it raises `type`. */
export function ignoring<T>(type: PyType, action: () => T): T | undefined {
  try {
    return action();
  } catch (thrown) {
    if (isError(thrown, type)) return undefined;
    throw thrown;
  }
}

/** What a `catch` caught, as a Python exception. V8's limits become Python's, and our bugs SystemError. */
export function asException(thrown: unknown): PyException {
  if (thrown instanceof PyException) return thrown;
  if (thrown instanceof RangeError) {
    if (thrown.message.includes("call stack"))
      return newError(Exc.RecursionError, "maximum recursion depth exceeded");
    if (/length|too big|allocation failed|size exceeded/i.test(thrown.message)) return memoryError();
  }
  const detail = process.env.PYGLASS_DEBUG && thrown instanceof Error ? thrown.stack : thrown;
  return systemError(`internal error: ${fromForeign(String(detail))}`);
}
