// Running code under an observer, for a view that records what really happens.

import { CodeFlag } from "../compiler/code-unit.ts";
import type { PyCode } from "../core/code.ts";
import type { PyDict } from "../core/dict.ts";
import { asException, isError, newError, valueError } from "../core/errors.ts";
import { Exc, exceptionType, type PyException } from "../core/exception.ts";
import type { Observer } from "../core/frame.ts";
import { thread } from "../core/thread.ts";
import { evalCode } from "../vm/eval.ts";
import { briefRepr } from "./brief-repr.ts";

/** How long code may run on, unrecorded, once the recording is full. */
const GRACE_MS = 600;

const Stopped = exceptionType("pyglass.Stopped", Exc.BaseException);

export interface Recorder extends Observer {
  readonly isFull: boolean;
}

export interface Outcome {
  /** The exception that ended the run, if one did. */
  readonly error: string | undefined;
  /** Whether more happened than was recorded. */
  readonly isCut: boolean;
  /** Whether the code was stopped before its end. */
  readonly wasStopped: boolean;
}

export function describeError(error: PyException): string {
  return `${error.type.qualname}(${error.args.items.map((item) => briefRepr(item)).join(", ")})`;
}

export function record(code: PyCode, globals: PyDict, recorder: Recorder): Outcome {
  if (code.flags & CodeFlag.COROUTINE)
    throw valueError("code with a top-level await cannot be recorded: use asyncio.run");
  let deadline: number | undefined;
  let wasStopped = false;
  const previous = thread.observer;
  thread.observer = {
    beforeInstruction(frame, op, arg) {
      if (deadline === undefined) recorder.beforeInstruction(frame, op, arg);
      if (recorder.isFull) deadline ??= performance.now() + GRACE_MS;
      // Every instruction raises from now on, so no handler can keep the code going.
      wasStopped ||= deadline !== undefined && performance.now() > deadline;
      if (wasStopped) throw newError(Stopped);
    },
    onException: (frame, error) => recorder.onException?.(frame, error),
    onLeave: (frame, result) => recorder.onLeave?.(frame, result),
  };
  let error: string | undefined;
  try {
    evalCode(code, globals, globals);
  } catch (thrown) {
    if (isError(thrown, Exc.KeyboardInterrupt)) throw thrown;
    if (!wasStopped) error = describeError(asException(thrown));
  } finally {
    thread.observer = previous;
  }
  return { error, isCut: recorder.isFull, wasStopped };
}
