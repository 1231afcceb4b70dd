// `asyncio.Task`: a future that gets its result by driving a coroutine, one step for each turn of the loop.

import { PyBuiltin } from "../../core/descriptors.ts";
import { asException, isError, runtimeError, typeError } from "../../core/errors.ts";
import { Exc, type PyException } from "../../core/exception.ts";
import { instantiate } from "../../core/instantiate.ts";
import { isExact, type Keywords, PyObject, type Value } from "../../core/object.ts";
import { None, unlessNone } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { callMethod, getAttr, setAttr, tryGetAttr } from "../../protocols/attribute.ts";
import { isTrue } from "../../protocols/compare.ts";
import { reprText, toStr } from "../../protocols/text.ts";
import { NativeFunction } from "../../types/define/native.ts";
import { defineType } from "../../types/define/type.ts";
import { PyCoroutine, PyGenerator, send, stopValue, takeReturned } from "../../vm/generators/layout.ts";
import { copyCurrentContext } from "../contextvars.ts";
import { assigned, FutureObj_finalize, futureType, PyFuture } from "./future.ts";
import {
  asyncioErrorType,
  callAsyncio,
  callSoon,
  eagerTasks,
  enterTask,
  invalidState,
  leaveTask,
  scheduledTasks,
  swapCurrentTask,
} from "./loop.ts";

let taskCount = 0;

class PyTask extends PyFuture {
  coroutine: Value = None;
  context: Value = None;
  name: Value = None;
  /** The future that the coroutine is waiting for. Without one, a step is scheduled or running. */
  waiter: Value = None;
  /** Set when a cancellation could not be handed to a waiter, and must be thrown in at the next step. */
  mustCancel = false;
  cancelRequests = 0;
  logsDestruction = true;

  scheduleStep(thrown: PyException | undefined): void {
    callSoon(this.loop, new PyTaskStep(this, thrown), undefined, this.context);
  }

  step(thrown: PyException | undefined): void {
    const { loop } = this;
    enterTask(loop, this);
    try {
      this.advance(thrown);
    } finally {
      leaveTask(loop, this);
    }
  }

  /** The first step, taken at once inside whichever task is creating this one. */
  startEagerly(): void {
    const outer = swapCurrentTask(this.loop, this);
    eagerTasks.add(this);
    try {
      callMethod(this.context, "run", [new PyBuiltin(ADVANCE, this, undefined)]);
    } finally {
      swapCurrentTask(this.loop, outer);
      callMethod(eagerTasks, "discard", [this]);
      if (this.isDone) this.coroutine = None;
      else callMethod(scheduledTasks(), "add", [this]);
    }
  }

  advance(given: PyException | undefined): void {
    if (this.isDone)
      throw invalidState(str(`__step(): already done: ${reprText(this)} ${reprText(given ?? None)}`));
    const thrown =
      this.mustCancel && !isError(given, asyncioErrorType("CancelledError")) ? this.cancelledError() : given;
    this.mustCancel = false;
    this.waiter = None;
    let yielded: Value | undefined;
    try {
      yielded =
        thrown === undefined ? send(this.coroutine, None) : callMethod(this.coroutine, "throw", [thrown]);
    } catch (error) {
      this.endWith(asException(error));
      return;
    }
    if (yielded === undefined) this.returnWith(takeReturned());
    else if (yielded === None) this.scheduleStep(undefined);
    else {
      const problem = this.waitOn(yielded);
      if (problem !== undefined) this.scheduleStep(runtimeError(problem));
    }
  }

  private returnWith(value: Value): void {
    if (this.mustCancel) this.cancel(this.cancelMessage);
    else this.setResult(value);
    this.mustCancel = false;
  }

  private endWith(error: PyException): void {
    const is = (type: PyException["type"]) => error.type.isSubtypeOf(type);
    if (is(Exc.StopIteration)) {
      this.returnWith(stopValue(error));
    } else if (is(asyncioErrorType("CancelledError"))) {
      this.cancelledBy = error;
      this.cancel(None);
    } else {
      this.setException(error);
      if (is(Exc.KeyboardInterrupt) || is(Exc.SystemExit)) throw error;
    }
  }

  /** Arranges to wake when the yielded future is done. Gives what is wrong with it, if anything is. */
  private waitOn(yielded: Value): string | undefined {
    const own = isOwnFuture(yielded) ? yielded : undefined;
    const isBlocking = own?.isBlocking ?? unlessNone(tryGetAttr(yielded, "_asyncio_future_blocking"));
    if (isBlocking === undefined) {
      if (!(yielded instanceof PyGenerator)) return `Task got bad yield: ${reprText(yielded)}`;
      return `yield was used instead of yield from for generator in task ${reprText(this)} with ${reprText(yielded)}`;
    }
    const loop =
      own?.loop ??
      (tryGetAttr(yielded, "get_loop") ? callMethod(yielded, "get_loop") : getAttr(yielded, "_loop"));
    if (loop !== this.loop)
      return `Task ${reprText(this)} got Future ${reprText(yielded)} attached to a different loop`;
    if (!isTrue(isBlocking))
      return `yield was used instead of yield from in task ${reprText(this)} with ${reprText(yielded)}`;
    if (yielded === this) return `Task cannot await on itself: ${reprText(this)}`;
    const wakeUp = new PyBuiltin(WAKE_UP, this, undefined);
    if (own === undefined) {
      setAttr(yielded, "_asyncio_future_blocking", false);
      callMethod(yielded, "add_done_callback", [wakeUp, this.context], ["context"]);
    } else {
      own.isBlocking = false;
      own.addCallback(wakeUp, this.context);
    }
    this.waiter = yielded;
    if (this.mustCancel && this.cancelWaiter(this.cancelMessage)) this.mustCancel = false;
    return undefined;
  }

  wakeUp(future: Value): void {
    let thrown: PyException | undefined;
    try {
      if (isOwnFuture(future)) future.result();
      else callMethod(future, "result");
    } catch (error) {
      thrown = asException(error);
    }
    this.step(thrown);
  }

  private cancelWaiter(message: Value): boolean {
    return this.waiter !== None && isTrue(callMethod(this.waiter, "cancel", [message], MESSAGE_KEYWORD));
  }

  requestCancel(message: Value): boolean {
    this.logsTraceback = false;
    if (this.isDone) return false;
    this.cancelRequests++;
    if (this.cancelWaiter(message)) return true;
    this.mustCancel = true;
    this.cancelMessage = message;
    return true;
  }
}

const MESSAGE_KEYWORD: Keywords = ["msg"];
const WAKE_UP = new NativeFunction(
  "task_wakeup(future, /)",
  "Go on with the task.",
  (task: PyTask, future: Value) => task.wakeUp(future),
  "$self",
  "Task",
);
const ADVANCE = new NativeFunction(
  "task_step()",
  "Take the first step.",
  (task: PyTask) => task.advance(undefined),
  "$self",
  "Task",
);

/** A subclass may override any method, so only these two are driven directly. */
function isOwnFuture(value: Value): value is PyFuture {
  return isExact(value, PyFuture) || isExact(value, PyTask);
}

/** The callback that takes a task's next step. */
class PyTaskStep extends PyObject {
  constructor(
    readonly task: PyTask,
    readonly thrown: PyException | undefined,
  ) {
    super();
  }
}

defineType(
  staticType("_asyncio.TaskStepMethWrapper", PyTaskStep, { flags: TypeFlag.HAVE_GC, basicsize: 32 }),
  (t) => {
    t.slots({
      tp_call(self, args) {
        if (args.length > 0) throw typeError("function takes no arguments");
        self.task.step(self.thrown);
        return None;
      },
    });
    t.getset("__self__", (self) => self.task);
  },
);

export const taskType = staticType("_asyncio.Task", PyTask, {
  base: futureType,
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC,
  basicsize: 168,
});

function initialize(
  self: PyTask,
  coroutine: Value,
  loop: Value,
  name: Value,
  context: Value,
  isEager: boolean,
): void {
  self.initialize(loop);
  if (!(coroutine instanceof PyCoroutine) && !isTrue(callAsyncio("coroutines", "iscoroutine", [coroutine]))) {
    self.logsDestruction = false;
    throw typeError(`a coroutine was expected, got ${reprText(coroutine)}`);
  }
  self.coroutine = coroutine;
  self.context = unlessNone(context) ?? copyCurrentContext();
  self.name = name === None ? `Task-${++taskCount}` : toStr(name);
  if (isEager && isTrue(callMethod(self.loop, "is_running"))) {
    self.startEagerly();
  } else {
    self.scheduleStep(undefined);
    callMethod(scheduledTasks(), "add", [self]);
  }
}

function TaskObj_finalize(self: PyTask): void {
  if (!self.isDone && self.logsDestruction && self.boundLoop !== undefined)
    self.report({ task: self, message: "Task was destroyed but it is pending!" });
  FutureObj_finalize(self);
}
TaskObj_finalize.isSpent = FutureObj_finalize.isSpent;

defineType(taskType, (t) => {
  t.doc("A coroutine that an event loop runs, seen as a future.");
  t.slots({
    tp_new: (type) => instantiate(type, PyTask),
    tp_repr: (self) => callAsyncio("base_tasks", "_task_repr", [self.initialized]),
    tp_finalize: TaskObj_finalize,
  });
  t.onInit("Task(coro, *, loop=None, name=None, context=None, eager_start: bool = False)", initialize);

  t.method("cancel(msg=None)", "Ask for a CancelledError to be thrown into the coroutine.", (self, message) =>
    self.requestCancel(message),
  );
  t.method("cancelling()", "How many requests to cancel are open.", (self) => self.cancelRequests);
  t.method("uncancel()", "Withdraw one request to cancel, and return how many are left.", (self) => {
    self.cancelRequests = Math.max(self.cancelRequests - 1, 0);
    return self.cancelRequests;
  });
  for (const name of ["set_result", "set_exception"]) {
    t.method(`${name}(value, /)`, "Raise RuntimeError: only the coroutine ends a task.", () => {
      throw runtimeError(`Task does not support ${name} operation`);
    });
  }
  t.method("get_coro()", "The coroutine.", (self) => self.coroutine);
  t.method("get_context()", "The context that the coroutine runs in.", (self) => self.context);
  t.method("get_name()", "The task's name.", (self) => self.name);
  t.method("set_name(value, /)", "Rename the task.", (self, name) => {
    self.name = toStr(name);
  });
  t.method("get_stack(*, limit=None)", "The frames of the coroutine, or of its exception.", (self, limit) =>
    callAsyncio("base_tasks", "_task_get_stack", [self, limit]),
  );
  t.method(
    "print_stack(*, limit=None, file=None)",
    "Print those frames as a traceback.",
    (self, limit, file) => callAsyncio("base_tasks", "_task_print_stack", [self, limit, file]),
  );

  t.getset("_coro", (self) => self.coroutine);
  t.getset("_fut_waiter", (self) => self.waiter);
  t.getset("_must_cancel", (self) => self.mustCancel);
  t.getset(
    "_log_destroy_pending",
    (self) => self.logsDestruction,
    (self, value) => {
      self.logsDestruction = isTrue(assigned(value));
    },
  );
});
