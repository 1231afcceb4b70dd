// What `_asyncio` knows about event loops and their running tasks (Modules/_asynciomodule.c).

import { PyDict } from "../../core/dict.ts";
import { runtimeError } from "../../core/errors.ts";
import type { PyException } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import type { Value } from "../../core/object.ts";
import { PySet } from "../../core/set.ts";
import { None } from "../../core/singletons.ts";
import type { PyType } from "../../core/type.ts";
import { callMethod, getAttr } from "../../protocols/attribute.ts";
import { call } from "../../protocols/call.ts";
import { reprText } from "../../protocols/text.ts";

export const running = { loop: None as Value };

/** For each loop, the task that is taking a step. */
export const currentTasks = new PyDict();
export const eagerTasks = new PySet();

let weakTasks: Value | undefined;

export function scheduledTasks(): Value {
  weakTasks ??= callMethod(hooks.importModule("weakref"), "WeakSet");
  return weakTasks;
}

/** Calls a function in one of asyncio's Python modules. */
export function callAsyncio(module: string, name: string, args: Value[] = []): Value {
  return callMethod(hooks.importModule(`asyncio.${module}`), name, args);
}

export function asyncioErrorType(name: "CancelledError" | "InvalidStateError"): PyType {
  return getAttr(hooks.importModule("asyncio.exceptions"), name) as PyType;
}

export function invalidState(message: Value): PyException {
  return call(asyncioErrorType("InvalidStateError"), [message]) as PyException;
}

export function getRunningLoop(): Value {
  if (running.loop === None) throw runtimeError("no running event loop");
  return running.loop;
}

export function getEventLoop(): Value {
  return running.loop === None
    ? callMethod(callAsyncio("events", "get_event_loop_policy"), "get_event_loop")
    : running.loop;
}

const WITH_CONTEXT = ["context"];

export function callSoon(loop: Value, callback: Value, argument: Value | undefined, context: Value): void {
  callMethod(
    loop,
    "call_soon",
    argument === undefined ? [callback, context] : [callback, argument, context],
    WITH_CONTEXT,
  );
}

export function enterTask(loop: Value, task: Value): void {
  const current = currentTasks.get(loop);
  if (current !== undefined)
    throw runtimeError(
      `Cannot enter into task ${reprText(task)} while another task ${reprText(current)} is being executed.`,
    );
  currentTasks.set(loop, task);
}

export function leaveTask(loop: Value, task: Value): void {
  const current = currentTasks.get(loop) ?? None;
  if (current !== task)
    throw runtimeError(
      `Leaving task ${reprText(task)} does not match the current task ${reprText(current)}.`,
    );
  currentTasks.delete(loop);
}

/** Gives the task that was current, or None. */
export function swapCurrentTask(loop: Value, task: Value): Value {
  const previous = currentTasks.delete(loop) ?? None;
  if (task !== None) currentTasks.set(loop, task);
  return previous;
}
