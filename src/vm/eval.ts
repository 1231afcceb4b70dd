// Running a frame: onto the stack, through whichever tier suits it, and off again (Python/ceval.c).

import { CodeFlag } from "../compiler/code-unit.ts";
import type { PyCode } from "../core/code.ts";
import type { PyDict } from "../core/dict.ts";
import { newError } from "../core/errors.ts";
import { Exc, type PyException } from "../core/exception.ts";
import { FINISHED, type FrameSlots, PyFrame } from "../core/frame.ts";
import { PyFunction, routineFor } from "../core/function.ts";
import { hooks } from "../core/hooks.ts";
import type { Value } from "../core/object.ts";
import { activations, offsets, orThrow, pollNow, thread } from "../core/thread.ts";
import type { PyTuple } from "../core/tuple.ts";
import { bindArguments } from "../protocols/bind.ts";
import { interpret } from "./interpreter/dispatch.generated.ts";
import { caught, HOT_LOOP, traced, unwind } from "./interpreter/support.ts";
import { chainToHandled } from "./runtime/exceptions.ts";

function newFrame(func: PyFunction, parameters: FrameSlots): PyFrame {
  const { code } = func.routine;
  for (let i = code.localsplusnames.length + code.stacksize - parameters.length; i > 0; i--) parameters.push(undefined);
  return new PyFrame(func.routine, func, parameters);
}

hooks.interpretCall = (func, ...parameters) => {
  const frame = newFrame(func, parameters);
  if (!(func.routine.code.flags & CodeFlag.OPTIMIZED)) frame.locals = func.routine.globals;
  return runFrame(frame, undefined);
};

/** `PyEval_EvalCode`: runs a module, a class body or the code given to `exec`. */
export function evalCode(code: PyCode, globals: PyDict, locals: Value, closure?: PyTuple): Value {
  const func = new PyFunction(routineFor(code, globals), closure);
  const frame = newFrame(func, bindArguments(func, [], undefined));
  frame.locals = locals;
  return orThrow(runFrame(frame, undefined));
}

/** Starts or resumes a frame, raising `thrown` in it first if given. It ends as an `Entry` does. */
export function runFrame(frame: PyFrame, thrown: PyException | undefined): Value | undefined {
  if (thread.depth >= thread.depthLimit) {
    thread.raised = chainToHandled(newError(Exc.RecursionError, "maximum recursion depth exceeded"));
    frame.pc = FINISHED;
    return undefined;
  }
  const depth = ++thread.depth;
  activations[depth] = frame;
  offsets[depth] = frame.lastOffset;
  frame.depth = depth;
  frame.observer = thread.observer;
  let result: Value | undefined;
  try {
    if (thrown !== undefined) frame.observer?.onThrowInto?.(frame);
    if (thrown === undefined || unwind(frame, frame.lastOffset, traced(frame, thrown))) result = execute(frame);
    frame.observer?.onLeave?.(frame, result);
  } catch (error) {
    thread.raised = caught(error);
    frame.pc = FINISHED;
    result = undefined;
  }
  frame.lastOffset = offsets[depth];
  frame.depth = 0;
  activations[depth] = undefined;
  thread.depth = depth - 1;
  return result;
}
hooks.runFrame = runFrame;

function execute(frame: PyFrame): Value | undefined {
  if (--thread.countdown < 0) pollNow();
  for (;;) {
    const result = interpret(frame);
    if (result !== HOT_LOOP) return result;
    frame.routine.heat = -(2 ** 30);
  }
}
