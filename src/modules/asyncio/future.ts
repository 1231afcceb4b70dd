// `asyncio.Future`: a result that will come, and the callbacks that wait for it.

import { dictFrom } from "../../core/dict.ts";
import {
  asException,
  attributeError,
  causedBy,
  runtimeError,
  stopIteration,
  typeError,
  valueError,
} from "../../core/errors.ts";
import { Exc, PyException } from "../../core/exception.ts";
import type { PyTraceback } from "../../core/frame.ts";
import { hooks } from "../../core/hooks.ts";
import { instantiate } from "../../core/instantiate.ts";
import { PyList } from "../../core/list.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None, unlessNone } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { thread } from "../../core/thread.ts";
import { PyTuple } from "../../core/tuple.ts";
import { PyType, staticType, TypeFlag } from "../../core/type.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { call, call0 } from "../../protocols/call.ts";
import { equals, isTrue } from "../../protocols/compare.ts";
import { nextOrStop } from "../../protocols/iteration.ts";
import { defineType } from "../../types/define/type.ts";
import { exceptionToThrow, throwArguments } from "../../vm/generators/throwing.ts";
import { copyCurrentContext } from "../contextvars.ts";
import { runtime } from "../sys/state.ts";
import { asyncioErrorType, callAsyncio, callSoon, getEventLoop, invalidState } from "./loop.ts";

export class PyFuture extends PyObject {
  /** Undefined until `__init__`. */
  boundLoop: Value | undefined = undefined;
  state: "PENDING" | "CANCELLED" | "FINISHED" = "PENDING";
  value: Value = None;
  exception: PyException | undefined = undefined;
  /** The exception's traceback as it was set, so that raising it again does not lengthen it. */
  traceback: PyTraceback | undefined = undefined;
  callbacks: [callback: Value, context: Value][] = [];
  cancelMessage: Value = None;
  /** The CancelledError that ended a task's coroutine. */
  cancelledBy: PyException | undefined = undefined;
  sourceTraceback: Value = None;
  /** Whether there is an exception that nobody has asked for. */
  logsTraceback = false;
  /** Set while an `await` is handing the future to a task. */
  isBlocking = false;

  /** The future itself, once it is known to have had its `__init__`. */
  get initialized(): this {
    if (this.boundLoop === undefined) throw runtimeError("Future object is not initialized.");
    return this;
  }

  get loop(): Value {
    return this.initialized.boundLoop as Value;
  }

  get isDone(): boolean {
    return this.state !== "PENDING";
  }

  initialize(loop: Value): void {
    this.state = "PENDING";
    this.value = this.cancelMessage = this.sourceTraceback = None;
    this.exception = this.cancelledBy = undefined;
    this.logsTraceback = this.isBlocking = false;
    this.callbacks = [];
    this.boundLoop = loop === None ? getEventLoop() : loop;
    if (isTrue(callMethod(this.boundLoop, "get_debug")) && !runtime.isFinalizing)
      this.sourceTraceback = callMethod(hooks.importModule("traceback"), "extract_stack");
  }

  private checkPending(): void {
    if (this.initialized.isDone) throw invalidState("invalid state");
  }

  private finish(state: "CANCELLED" | "FINISHED"): void {
    const { callbacks, loop } = this;
    this.state = state;
    this.callbacks = [];
    for (const [callback, context] of callbacks) callSoon(loop, callback, this, context);
  }

  setResult(value: Value): void {
    this.checkPending();
    this.value = value;
    this.finish("FINISHED");
  }

  setException(given: Value): void {
    this.checkPending();
    const error = given instanceof PyType && given.isSubtypeOf(Exc.BaseException) ? call0(given) : given;
    if (!(error instanceof PyException)) throw typeError("invalid exception object");
    this.checkPending();
    const endsIteration = error.type.isSubtypeOf(Exc.StopIteration);
    this.exception = endsIteration
      ? causedBy(
          runtimeError("StopIteration interacts badly with generators and cannot be raised into a Future"),
          error,
        )
      : error;
    this.traceback = this.exception.traceback;
    this.finish("FINISHED");
    this.logsTraceback = true;
  }

  cancel(message: Value): boolean {
    this.logsTraceback = false;
    if (this.initialized.isDone) return false;
    this.cancelMessage = message;
    this.finish("CANCELLED");
    return true;
  }

  cancelledError(): PyException {
    const { cancelledBy, cancelMessage } = this;
    this.cancelledBy = undefined;
    return (
      cancelledBy ??
      (call(asyncioErrorType("CancelledError"), cancelMessage === None ? [] : [cancelMessage]) as PyException)
    );
  }

  /** The exception, if any, of a future that has finished. `what` names the request, for one that has not. */
  outcome(what: string): PyException | undefined {
    if (this.boundLoop === undefined) throw invalidState("Future object is not initialized.");
    if (this.state === "CANCELLED") throw this.cancelledError();
    if (this.state === "PENDING") throw invalidState(`${what} is not set.`);
    this.logsTraceback = false;
    return this.exception;
  }

  result(): Value {
    const error = this.outcome("Result");
    if (error === undefined) return this.value;
    error.traceback = this.traceback;
    throw error;
  }

  addCallback(callback: Value, context: Value): void {
    const { loop } = this;
    if (this.isDone) callSoon(loop, callback, this, context);
    else this.callbacks.push([callback, context]);
  }

  removeCallback(callback: Value): number {
    const matching = new Set(this.initialized.callbacks.slice().filter(([known]) => equals(known, callback)));
    this.callbacks = this.callbacks.filter((entry) => !matching.has(entry));
    return matching.size;
  }

  /** Tells the loop's exception handler about something that was lost with this object. */
  report(facts: Record<string, Value>): void {
    const context = dictFrom(Object.entries(facts));
    if (this.sourceTraceback !== None) context.set("source_traceback", this.sourceTraceback);
    try {
      callMethod(this.loop, "call_exception_handler", [context]);
    } catch (thrown) {
      hooks.unraisable(asException(thrown), this);
    }
  }
}

/** Yields its future once, to the task that drives the coroutine, and then returns the result. */
class PyFutureIterator extends PyObject {
  constructor(public future: PyFuture | undefined) {
    super();
  }

  override next(): Value | undefined {
    const { future } = this;
    if (future === undefined) return undefined;
    if (future.isDone) {
      this.future = undefined;
      thread.stop = stopIteration(future.result());
      return undefined;
    }
    if (future.isBlocking) throw runtimeError("await wasn't used with future");
    future.isBlocking = true;
    return future;
  }
}

export const futureType = staticType("_asyncio.Future", PyFuture, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC,
  basicsize: 120,
  hasDict: true,
  hasWeakrefs: true,
});

defineType(
  staticType("_asyncio.FutureIter", PyFutureIterator, { flags: TypeFlag.HAVE_GC, basicsize: 24 }),
  (t) => {
    t.iterator();
    t.method("send(value, /)", "The same as next().", nextOrStop);
    t.method("close()", "Let go of the future.", (self) => {
      self.future = undefined;
    });
    t.method(
      "throw(type, value=?, traceback=?, /)",
      "Let go of the future, and raise an exception.",
      (self, type, value, traceback) => {
        const error = exceptionToThrow(throwArguments("throw", type, value, traceback));
        self.future = undefined;
        throw error;
      },
    );
  },
);

function future_new_iter(self: PyFuture): Value {
  return new PyFutureIterator(self.initialized);
}

export function FutureObj_finalize(self: PyFuture): void {
  if (!self.logsTraceback) return;
  self.logsTraceback = false;
  self.report({
    message: str(`${self.type.qualname.replace(/.*\./, "")} exception was never retrieved`),
    exception: self.exception ?? None,
    future: self,
  });
}
FutureObj_finalize.isSpent = (self: PyFuture) => self.isDone && !self.logsTraceback;
FutureObj_finalize.isIdle = (self: PyFuture) => !self.logsTraceback;

export function assigned(value: Value | undefined): Value {
  if (value === undefined) throw attributeError("cannot delete attribute");
  return value;
}

defineType(futureType, (t) => {
  t.doc("A result that is not there yet. Awaiting it waits until it is.");
  t.slots({
    tp_new: (type) => instantiate(type, PyFuture),
    tp_repr: (self) => callAsyncio("base_futures", "_future_repr", [self.initialized]),
    tp_iter: future_new_iter,
    am_await: future_new_iter,
    tp_finalize: FutureObj_finalize,
  });
  t.onInit("Future(*, loop=None)", (self, loop) => self.initialize(loop));
  t.generic();

  t.method("result()", "The result. If there is an exception instead, raise it.", (self) => self.result());
  t.method("exception()", "The exception, or None.", (self) => self.outcome("Exception"));
  t.method("set_result(result, /)", "Finish with a result.", (self, value) => self.setResult(value));
  t.method("set_exception(exception, /)", "Finish with an exception.", (self, error) =>
    self.setException(error),
  );
  t.method(
    "cancel(msg=None)",
    "Cancel, unless already done, and tell whether that worked.",
    (self, message) => self.cancel(message),
  );
  t.method("cancelled()", "Whether it was cancelled.", (self) => self.state === "CANCELLED");
  t.method("done()", "Whether it has finished or was cancelled.", (self) => self.isDone);
  t.method("get_loop()", "The event loop that it belongs to.", (self) => self.loop);
  t.method(
    "add_done_callback(fn, /, *, context=None)",
    "Have a function called with the future once it is done.",
    (self, callback, context) => self.addCallback(callback, unlessNone(context) ?? copyCurrentContext()),
  );
  t.method(
    "remove_done_callback(fn, /)",
    "Remove a callback, and return how often it was there.",
    (self, callback) => self.removeCallback(callback),
  );
  t.method("_make_cancelled_error()", "The exception to raise for the cancellation.", (self) =>
    self.cancelledError(),
  );

  t.getset("_loop", (self) => self.boundLoop ?? None);
  t.getset("_state", (self) => self.initialized.state);
  t.getset("_result", (self) => self.initialized.value);
  t.getset("_exception", (self) => self.initialized.exception ?? None);
  t.getset("_source_traceback", (self) => self.sourceTraceback);
  t.getset("_callbacks", (self) =>
    self.initialized.callbacks.length === 0
      ? None
      : new PyList(self.callbacks.map((entry) => new PyTuple(entry))),
  );
  t.getset(
    "_cancel_message",
    (self) => self.cancelMessage,
    (self, value) => {
      self.cancelMessage = assigned(value);
    },
  );
  t.getset(
    "_asyncio_future_blocking",
    (self) => self.isBlocking,
    (self, value) => {
      self.initialized.isBlocking = isTrue(assigned(value));
    },
  );
  t.getset(
    "_log_traceback",
    (self) => self.initialized.logsTraceback,
    (self, value) => {
      if (isTrue(assigned(value))) throw valueError("_log_traceback can only be set to False");
      self.logsTraceback = false;
    },
  );
});
