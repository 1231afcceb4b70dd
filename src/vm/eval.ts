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
import { activations, offsets, orThrow, thread } from "../core/thread.ts";
import type { PyTuple } from "../core/tuple.ts";
import { bindArguments } from "../protocols/bind.ts";
import { interpret } from "./interpreter/dispatch.generated.ts";
import {
  AGAIN,
  caught,
  DECLINED,
  EXITED,
  HOT_LOOP,
  interruption,
  PAUSED,
  traced,
  unwind,
} from "./interpreter/support.ts";
import { chainToHandled } from "./runtime/exceptions.ts";
import { hotEntry, isEager, resumeAtTop, resumeIfHot, tieringOf } from "./tiers.ts";

function newFrame(func: PyFunction, parameters: FrameSlots): PyFrame {
  const { code } = func.routine;
  for (let i = code.localsplusnames.length + code.stacksize - parameters.length; i > 0; i--)
    parameters.push(undefined);
  return new PyFrame(func.routine, func, parameters);
}

hooks.interpretCall = (func, ...parameters) => {
  const entry = func.routine.heat >= 0 && thread.observer === undefined ? hotEntry(func.routine) : undefined;
  if (entry !== undefined) return entry(func, ...parameters);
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

/**
 * Starts or resumes a frame, raising `thrown` in it first if given. It ends as an `Entry` does.
 * `hasExited` says that translated code has just given up at this instruction.
 */
export function runFrame(
  frame: PyFrame,
  thrown: PyException | undefined,
  hasExited = false,
): Value | undefined {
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
    else if (thread.signals[0] !== 0 && !hasExited) thrown = interruption();
    if (thrown === undefined) result = execute(frame, !hasExited);
    else if (unwind(frame, frame.lastOffset, traced(frame, thrown))) result = execute(frame, true);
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

/** Passes the frame between the tiers until one of them finishes or suspends it. */
function execute(frame: PyFrame, mayTranslate: boolean): Value | undefined {
  const { routine } = frame;
  const isTopLevel = frame.locals === routine.globals && routine.moduleName.value === "__main__";
  for (;;) {
    if (mayTranslate && thread.observer === undefined) {
      let result = routine.resume === undefined ? DECLINED : resumeAtTop(routine.resume, frame);
      if (result === DECLINED && (++routine.heat >= 0 || (isEager && !isTopLevel)))
        result = resumeIfHot(frame);
      if (result === AGAIN) continue;
      if (result !== DECLINED && result !== EXITED) return result;
    }
    if (isTopLevel && frame.pc > 0 && frame.sp === routine.code.localsplusnames.length) hooks.endStatement();
    frame.observer = thread.observer ?? tieringOf(routine)?.profile;
    const result = interpret(frame, isTopLevel);
    if (result !== HOT_LOOP && result !== PAUSED) return result;
    mayTranslate = result === HOT_LOOP;
  }
}
