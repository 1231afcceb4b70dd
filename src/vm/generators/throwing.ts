// `throw` and `close`. Both go first to whatever the frame is delegating to.

import {
  asException,
  isError,
  newError,
  runtimeError,
  stopIteration,
  typeError,
  valueError,
} from "../../core/errors.ts";
import { Exc, PyException } from "../../core/exception.ts";
import { FINISHED, type PyFrame, PyTraceback } from "../../core/frame.ts";
import { hooks } from "../../core/hooks.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { activations, offsets, thread } from "../../core/thread.ts";
import { PyTuple } from "../../core/tuple.ts";
import { hasType, typeName } from "../../core/type-of.ts";
import { tryGetAttr } from "../../protocols/attribute.ts";
import { call, call0 } from "../../protocols/call.ts";
import { instantiateException, isExceptionClass } from "../runtime/exceptions.ts";
import { PyAsyncGenerator, PyCoroutine, PyGenerator, type Resumable, takeReturned } from "./layout.ts";

/** What the generator yields next. Its end is a StopIteration, or a StopAsyncIteration. */
export function resumeOrStop(generator: Resumable, sent: Value, thrown?: PyException): Value {
  const item = generator.resume(sent, thrown);
  if (item !== undefined) return item;
  throw generator instanceof PyAsyncGenerator
    ? newError(Exc.StopAsyncIteration)
    : stopIteration(takeReturned());
}

/** The arguments of `throw(type, value, traceback)`, without those that were left out. */
export function throwArguments(method: string, type: Value, value?: Value, traceback?: Value): Value[] {
  if (value === undefined) return [type];
  const advice = `the (type, exc, tb) signature of ${method}() is deprecated, use the single-arg signature instead.`;
  hooks.warn(Exc.DeprecationWarning, advice);
  return traceback === undefined ? [type, value] : [type, value, traceback];
}

export function exceptionToThrow([type, value = None, traceback = None]: Value[]): PyException {
  if (traceback !== None && !(traceback instanceof PyTraceback))
    throw typeError("throw() third argument must be a traceback object");
  let error: PyException;
  if (type instanceof PyException) {
    if (value !== None) throw typeError("instance exception may not have a separate value");
    error = type;
  } else if (!isExceptionClass(type)) {
    throw typeError(
      `exceptions must be classes or instances deriving from BaseException, not ${typeName(type)}`,
    );
  } else if (hasType(value, type)) {
    error = value as PyException;
  } else {
    const args = value === None ? [] : value instanceof PyTuple ? value.items : [value];
    error = failureOf(() => {
      throw instantiateException(type, args);
    }) as PyException;
  }
  if (traceback instanceof PyTraceback) error.traceback = traceback;
  return error;
}

function failureOf(action: () => void): PyException | undefined {
  try {
    action();
    return undefined;
  } catch (thrown) {
    return asException(thrown);
  }
}

/** Runs `action` with the frame on the stack, as it would be had it called its delegate itself. */
function whileRunning<T>(frame: PyFrame, action: () => T): T {
  if (thread.depth >= thread.depthLimit)
    throw newError(Exc.RecursionError, "maximum recursion depth exceeded");
  frame.depth = ++thread.depth;
  activations[frame.depth] = frame;
  offsets[frame.depth] = frame.lastOffset;
  try {
    return action();
  } finally {
    thread.depth = frame.depth - 1;
    frame.depth = 0;
  }
}

function isNative(delegate: Value): delegate is PyGenerator | PyCoroutine {
  return delegate instanceof PyGenerator || delegate instanceof PyCoroutine;
}

/** `_gen_throw`. An async generator's `aclose` may await while closing, so it leaves its delegate open. */
export function throwInto(generator: Resumable, args: Value[], closesDelegate = true): Value {
  const { delegate, frame } = generator;
  if (delegate === undefined || frame === undefined)
    return resumeOrStop(generator, None, exceptionToThrow(args));
  const [type] = args;
  const isExit =
    isError(type, Exc.GeneratorExit) || (isExceptionClass(type) && type.isSubtypeOf(Exc.GeneratorExit));
  if (isExit && closesDelegate)
    return resumeOrStop(generator, None, closeDelegate(frame, delegate) ?? exceptionToThrow(args));
  const method = isNative(delegate) ? None : tryGetAttr(delegate, "throw");
  if (method === undefined) return resumeOrStop(generator, None, exceptionToThrow(args));
  try {
    return whileRunning(frame, () =>
      isNative(delegate) ? throwInto(delegate, args, closesDelegate) : call(method, args),
    );
  } catch (thrown) {
    return resumeOrStop(generator, None, asException(thrown));
  }
}

/** Gives what closing raised, if anything. */
function closeDelegate(frame: PyFrame, delegate: Value): PyException | undefined {
  if (isNative(delegate)) return failureOf(() => whileRunning(frame, () => close(delegate)));
  let method: Value | undefined;
  const failure = failureOf(() => {
    method = tryGetAttr(delegate, "close");
  });
  if (failure !== undefined) hooks.unraisable(failure, delegate);
  return failureOf(() => whileRunning(frame, () => method !== undefined && call0(method)));
}

/** `gen_close`. */
export function close(generator: Resumable): void {
  const { frame, delegate } = generator;
  if (frame === undefined || generator.isFinished) return;
  if (generator.isRunning) throw valueError(`${generator.kind} already executing`);
  if (!generator.isStarted) {
    frame.pc = FINISHED;
    generator.frame = undefined;
    return;
  }
  const error =
    (delegate === undefined ? undefined : closeDelegate(frame, delegate)) ?? newError(Exc.GeneratorExit);
  try {
    if (generator.resume(None, error) === undefined) return;
  } catch (thrown) {
    if (isError(thrown, Exc.GeneratorExit)) return;
    throw thrown;
  }
  throw runtimeError(`${generator.kind} ignored GeneratorExit`);
}
