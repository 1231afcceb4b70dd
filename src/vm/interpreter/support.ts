// What the interpreter's loop needs beside the instructions: its stack, and the way to a handler.

import { handlerAt } from "../../compiler/exception-table.ts";
import { asException, systemError } from "../../core/errors.ts";
import type { PyException } from "../../core/exception.ts";
import { FINISHED, type FrameSlots, type PyFrame, PyTraceback } from "../../core/frame.ts";
import { type Keywords, PyObject, type Value } from "../../core/object.ts";
import { offsets, pollNow, thread } from "../../core/thread.ts";
import { chainToHandled } from "../runtime/exceptions.ts";

/** What the interpreter returns, with the frame still running, when a loop should be translated. */
export const HOT_LOOP: Value = new PyObject();

/** What it returns between two top-level statements, so that its own variables hide no death from a sweep. */
export const PAUSED: Value = new PyObject();
/** What `resume` returns when it has no entry at the frame's `pc`, and when it has given the frame back. */
export const DECLINED: Value = new PyObject();
export const EXITED: Value = new PyObject();
/** What `resume` returns when a loop has had its turn, and is to be entered again (see `loopHead`). */
export const AGAIN: Value = new PyObject();

export function isHandover(result: Value): boolean {
  return result === DECLINED || result === EXITED || result === AGAIN;
}

/** Carries out one instruction. Gives the new `sp`, or one of the two codes below. */
export type Handler = (
  frame: PyFrame,
  slots: FrameSlots,
  sp: number,
  arg: number,
  names: readonly string[],
  pc: number,
  keywords: Keywords,
) => number;
/** The frame's `pc` and `sp` say where to go on. */
export const JUMPED = -1;
/** `thread.raised` goes to the frame's handler. */
export const RAISED = -2;

export function popMany(slots: FrameSlots, sp: number, count: number): Value[] {
  // An array that grows from nothing takes room for 17.
  if (count === 1 || count === 2) {
    const items = count === 1 ? [slots[sp - 1]] : [slots[sp - 2], slots[sp - 1]];
    slots[sp - 1] = slots[sp - count] = undefined;
    return items as Value[];
  }
  const items: Value[] = [];
  for (let i = sp - count; i < sp; i++) {
    items.push(slots[i] as Value);
    slots[i] = undefined;
  }
  return items;
}

export function copyFreeVariables(frame: PyFrame, slots: FrameSlots, count: number): void {
  const first = frame.routine.code.localsplusnames.length - count;
  for (let i = 0; i < count; i++) slots[first + i] = frame.func?.closure?.at(i);
}

export function unknownOpcode(op: number): PyException {
  return systemError(`unknown opcode ${op}`);
}

/** What native code threw, as it reaches a frame. If this is its first frame, it gets its context now. */
export function caught(thrown: unknown): PyException {
  const error = asException(thrown);
  if (error.traceback === undefined && error.context === undefined) chainToHandled(error);
  return error;
}

/** `PyTraceBack_Here`, for the running frame. */
export function addTraceback(frame: PyFrame, error: PyException): void {
  const inner = error.traceback;
  if (inner !== undefined && inner.frame.pc === FINISHED) inner.frame.back ??= frame;
  error.traceback = new PyTraceback(inner, frame, offsets[frame.depth], undefined);
}

/** Adds the frame to the traceback and tells its observer, who may raise something else instead. */
export function traced(frame: PyFrame, error: PyException): PyException {
  // Running out of JavaScript stack can skip a callee's way out.
  thread.depth = frame.depth;
  addTraceback(frame, error);
  try {
    frame.observer?.onException?.(frame, error);
    return error;
  } catch (thrown) {
    return caught(thrown);
  }
}

/** Sets the frame at the handler for `offset`. Without one the frame is finished, and `error` is left raised. */
export function unwind(frame: PyFrame, offset: number, error: PyException): boolean {
  const { code } = frame.routine;
  const slots = frame.slots as FrameSlots;
  const handler = handlerAt(code.handlers, offset);
  frame.sp = code.localsplusnames.length + (handler?.depth ?? 0);
  slots.fill(undefined, frame.sp);
  if (handler === undefined) {
    frame.pc = FINISHED;
    thread.raised = error;
    return false;
  }
  if (handler.lasti) slots[frame.sp++] = offsets[frame.depth];
  slots[frame.sp++] = error;
  frame.pc = handler.target;
  return true;
}

/** What a signal's handler raises, if one has arrived. */
export function interruption(): PyException | undefined {
  try {
    pollNow();
    return undefined;
  } catch (thrown) {
    return caught(thrown);
  }
}
