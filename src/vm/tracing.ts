// `sys.settrace` and `sys.setprofile`, as an observer of the interpreter (Python/legacy_tracing.c).

import { Op } from "../compiler/opcodes.ts";
import { PyBuiltin, PyMethodDescriptor } from "../core/descriptors.ts";
import type { PyException } from "../core/exception.ts";
import { type FrameSlots, type FrameTracing, type Observer, PyFrame } from "../core/frame.ts";
import type { Value } from "../core/object.ts";
import { None } from "../core/singletons.ts";
import { activations, thread } from "../core/thread.ts";
import { PyTuple } from "../core/tuple.ts";
import { call } from "../protocols/call.ts";
import { writeLocalsBack } from "./frame-locals.ts";

/** The frame whose `f_locals` the running callback has read, and so may have changed. */
export const exposed = new Set<PyFrame>();

let isInCallback = false;

export function tracingOf(frame: PyFrame): FrameTracing {
  frame.tracing ??= {
    callback: undefined,
    lines: true,
    opcodes: false,
    previous: frame.lasti,
    calling: undefined,
  };
  return frame.tracing;
}

export function setTraceFunction(callback: Value | undefined): void {
  thread.traceFunction = callback === None ? undefined : callback;
  observeAsNeeded();
}

export function setProfileFunction(callback: Value | undefined): void {
  thread.profileFunction = callback === None ? undefined : callback;
  observeAsNeeded();
}

/** `sys.call_tracing`: lets a debugger's own calls be traced. */
export function callTracing(action: () => Value): Value {
  const wasInCallback = isInCallback;
  isInCallback = false;
  try {
    return action();
  } finally {
    isInCallback = wasInCallback;
  }
}

function observeAsNeeded(): void {
  const observer =
    thread.traceFunction === undefined && thread.profileFunction === undefined ? undefined : tracer;
  thread.observer = observer;
  for (let depth = 1; depth <= thread.depth; depth++) {
    const activation = activations[depth];
    if (activation instanceof PyFrame) activation.observer = observer;
  }
}

/** A callback that raises is switched off. */
function notify(
  callback: Value,
  frame: PyFrame,
  event: string,
  arg: Value,
  switchOff: (none: undefined) => void,
): Value {
  const { raised } = thread;
  isInCallback = true;
  try {
    return call(callback, [frame, event, arg]);
  } catch (thrown) {
    switchOff(undefined);
    throw thrown;
  } finally {
    isInCallback = false;
    thread.raised = raised;
    if (exposed.has(frame)) writeLocalsBack(frame);
    exposed.clear();
  }
}

function trace(frame: PyFrame, event: string, arg: Value): void {
  const tracing = tracingOf(frame);
  const callback = event === "call" ? thread.traceFunction : tracing.callback;
  if (callback === undefined || thread.traceFunction === undefined) return;
  const result = notify(callback, frame, event, arg, (none) => {
    tracing.callback = none;
    setTraceFunction(none);
  });
  if (result !== None) tracing.callback = result;
}

function profile(frame: PyFrame, event: string, arg: Value): void {
  if (thread.profileFunction !== undefined)
    notify(thread.profileFunction, frame, event, arg, setProfileFunction);
}

/** The builtin that a CALL is about to call, if it is one. */
function builtinCalled(frame: PyFrame, count: number): Value | undefined {
  const slots = frame.slots as FrameSlots;
  const method = slots[frame.sp - count - 2];
  const callee = slots[frame.sp - count - 1];
  if (method instanceof PyMethodDescriptor) return new PyBuiltin(method.native, callee, undefined);
  return (method ?? callee) instanceof PyBuiltin ? (method ?? callee) : undefined;
}

function endBuiltinCall(frame: PyFrame, tracing: FrameTracing, event: string): void {
  const { calling } = tracing;
  tracing.calling = undefined;
  if (calling !== undefined) profile(frame, event, calling);
}

/** The instructions before the first RESUME set the frame up, and are not traced. */
function isInPrologue(frame: PyFrame, offset: number): boolean {
  const bytes = frame.routine.code.code;
  for (let at = 0; at <= offset; at += 2) if (bytes[at] === Op.RESUME) return false;
  return true;
}

const tracer: Observer = {
  beforeInstruction(frame, op, arg) {
    if (isInCallback || isInPrologue(frame, frame.pc)) return;
    const tracing = tracingOf(frame);
    const { previous } = tracing;
    const { code } = frame.routine;
    tracing.previous = frame.pc;
    endBuiltinCall(frame, tracing, "c_return");
    if (op === Op.RESUME) {
      trace(frame, "call", None);
      profile(frame, "call", None);
      return;
    }
    const line = code.lineAt(frame.pc);
    const isFirst = code.code[previous] === Op.RESUME && code.code[previous + 1] === 0;
    const hasLooped = previous > frame.pc && code.code[previous] === Op.JUMP_BACKWARD;
    const isSilent = op === Op.END_ASYNC_FOR || op === Op.END_SEND || op === Op.END_FOR;
    if (tracing.lines && line >= 0 && !isSilent && (isFirst || hasLooped || line !== code.lineAt(previous))) {
      trace(frame, "line", None);
    }
    if (tracing.opcodes) trace(frame, "opcode", None);
    if (op === Op.CALL && thread.profileFunction !== undefined) {
      const builtin = builtinCalled(frame, arg);
      if (builtin !== undefined) profile(frame, "c_call", builtin);
      tracing.calling = builtin;
    }
  },

  onException(frame: PyFrame, error: PyException) {
    if (isInCallback) return;
    endBuiltinCall(frame, tracingOf(frame), "c_exception");
    trace(frame, "exception", new PyTuple([error.type, error, error.traceback ?? None]));
  },

  onThrowInto(frame) {
    if (isInCallback) return;
    trace(frame, "call", None);
    profile(frame, "call", None);
  },

  onLeave(frame, result) {
    if (isInCallback || isInPrologue(frame, frame.lasti)) return;
    trace(frame, "return", result ?? None);
    profile(frame, "return", result ?? None);
  },
};
