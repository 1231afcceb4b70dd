// Generators, coroutines and async generators: a suspended frame, and the way back into it
// (Objects/genobject.c). All of the state that running needs is in the frame.

import { CodeFlag } from "../../compiler/code-unit.ts";
import { Op } from "../../compiler/opcodes.ts";
import type { PyCode } from "../../core/code.ts";
import { isError, runtimeError, stopIteration, typeError, valueError } from "../../core/errors.ts";
import { Exc, type PyException } from "../../core/exception.ts";
import { FINISHED, type FrameSlots, frameAt, type PyFrame } from "../../core/frame.ts";
import { hooks } from "../../core/hooks.ts";
import { isExact, PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import type { Sink } from "../../core/sink.ts";
import { type Str, str } from "../../core/str.ts";
import { activations, offsets, takeRaised, thread } from "../../core/thread.ts";
import { tuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { watch } from "../../core/watched.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { isIterator } from "../../protocols/iteration.ts";
import { DECLINED, EXITED, isHandover } from "../interpreter/support.ts";
import { chainToHandled } from "../runtime/exceptions.ts";

/** The result of whatever `resume` or `send` has just seen return. */
let returned: Value = None;

export function takeReturned(): Value {
  const result = returned;
  returned = None;
  return result;
}

/** `runFrame` with a value sent, going straight into the translation when there is one. */
function resumeFrame(frame: PyFrame, sent: Value): Value | undefined {
  const { resume } = frame.routine;
  const depth = thread.depth + 1;
  if (resume === undefined || depth > thread.translatedLimit || thread.signals[0] !== 0)
    return takeOver(frame, sent, DECLINED);
  thread.depth = frame.depth = depth;
  if (activations[depth] !== frame) activations[depth] = frame;
  const result = resume(frame, sent);
  thread.depth = depth - 1;
  frame.depth = 0;
  if (typeof result === "object" && isHandover(result)) return takeOver(frame, sent, result);
  frame.lastOffset = offsets[depth];
  return result;
}

function takeOver(frame: PyFrame, sent: Value, reason: Value): Value | undefined {
  if (reason === DECLINED) (frame.slots as FrameSlots)[frame.sp++] = sent;
  return hooks.runFrame(frame, undefined, reason === EXITED);
}

export abstract class Resumable extends PyObject {
  /** Dropped at the end, so that a finished generator keeps nothing alive. */
  frame: PyFrame | undefined;
  readonly code: PyCode;
  /** Undefined while they are the code's own. */
  name: Str | undefined;
  qualname: Str | undefined;

  constructor(frame: PyFrame) {
    super();
    this.frame = frame;
    this.code = frame.routine.code;
    this.name = frame.func?.details?.name;
    this.qualname = frame.func?.details?.qualname;
  }

  /** "generator", "coroutine" or "async generator". */
  get kind(): string {
    return this.type.name.replace("_", " ");
  }

  get isFinished(): boolean {
    return this.frame === undefined || this.frame.pc === FINISHED;
  }

  get isRunning(): boolean {
    return this.frame !== undefined && this.frame.depth !== 0;
  }

  get isStarted(): boolean {
    return (
      this.frame === undefined ||
      this.code.code[this.frame.lastOffset] !== Op.RETURN_GENERATOR ||
      this.isRunning
    );
  }

  /** `_PyGen_yf`: what a suspended `yield from` or `await` is waiting on. */
  get delegate(): Value | undefined {
    const { frame } = this;
    if (frame === undefined || frame.pc === FINISHED || frame.depth !== 0) return undefined;
    const bytes = this.code.code;
    return bytes[frame.pc] === Op.RESUME && bytes[frame.pc + 1] >= 2
      ? frame.slots?.[frame.sp - 1]
      : undefined;
  }

  /**
   * `gen_send_ex2`: gives what the frame yields next, or undefined when it returns (see `takeReturned`).
   * With `thrown`, the frame raises that where it stopped.
   */
  resume(sent: Value, thrown: PyException | undefined): Value | undefined {
    const { frame } = this;
    if (frame === undefined || frame.pc === FINISHED) return this.resumeFinished(thrown);
    if (frame.depth !== 0) throw valueError(`${this.kind} already executing`);
    if (sent !== None && !this.isStarted)
      throw typeError(`can't send non-None value to a just-started ${this.kind}`);

    const { handled } = frame;
    if (handled !== undefined) {
      if (thrown !== undefined && handled.exception !== undefined) chainToHandled(thrown, handled.exception);
      handled.previous = thread.handled;
      thread.handled = handled;
    }
    if (thrown !== undefined) (frame.slots as FrameSlots)[frame.sp++] = sent;
    const result = thrown === undefined ? resumeFrame(frame, sent) : hooks.runFrame(frame, thrown);
    if (handled?.previous !== undefined) {
      thread.handled = handled.previous;
      handled.previous = undefined;
    }

    return frame.pc === FINISHED ? this.finish(result) : result;
  }

  /** `resume`, with only what the usual case needs: None is sent to a frame that handles no exceptions. */
  advance(): Value | undefined {
    const { frame } = this;
    if (frame === undefined || frame.depth !== 0 || frame.pc === FINISHED || frame.handled !== undefined)
      return this.resume(None, undefined);
    const result = resumeFrame(frame, None);
    return frame.pc === FINISHED ? this.finish(result) : result;
  }

  /** `advance`, after the frame has handed what it can to the sink. */
  advancePast(sink: Sink | undefined): Value | undefined {
    const { frame } = this;
    if (sink === undefined || frame === undefined || frame.depth !== 0) return this.advance();
    frame.sink = sink;
    const item = this.advance();
    frame.sink = undefined;
    return item;
  }

  private finish(result: Value | undefined): undefined {
    this.frame = undefined;
    if (result === undefined) throw takeRaised();
    returned = result;
    return undefined;
  }

  private resumeFinished(thrown: PyException | undefined): undefined {
    if (this instanceof PyCoroutine) throw runtimeError("cannot reuse already awaited coroutine");
    if (thrown !== undefined) throw thrown;
    returned = None;
    return undefined;
  }
}

function noteStop(): undefined {
  thread.stop = returned === None ? undefined : stopIteration(takeReturned());
  return undefined;
}

export class PyGenerator extends Resumable {
  override next(): Value | undefined {
    return this.advance() ?? noteStop();
  }

  override nextAfter(sink: Sink): Value | undefined {
    return this.advancePast(sink) ?? noteStop();
  }
}

export class PyCoroutine extends Resumable {
  /** `cr_origin`. */
  origin: Value = None;
}

export class PyAsyncGenerator extends Resumable {
  /** Whether an `asend` or `athrow` is under way, suspended or not. */
  isAwaited = false;
  isClosed = false;
  hasRunHooks = false;
  finalizer: Value | undefined = undefined;
}

/** What an async generator's `yield` hands out, to tell it from what an `await` passes through. */
export class AsyncYield extends PyObject {
  constructor(readonly value: Value) {
    super();
  }
}

const options = { flags: TypeFlag.HAVE_GC, basicsize: 144, itemsize: 8, hasWeakrefs: true };
export const generatorType = staticType("generator", PyGenerator, options);
export const coroutineType = staticType("coroutine", PyCoroutine, options);
export const asyncGeneratorType = staticType("async_generator", PyAsyncGenerator, options);
staticType("async_generator_wrapped_value", AsyncYield, { flags: TypeFlag.HAVE_GC, basicsize: 24 });

export function newGenerator(frame: PyFrame): Resumable {
  // Every generator has the handler that guards against StopIteration. Others may handle exceptions.
  if (frame.routine.code.handlers.length > 1) frame.handled = { exception: undefined, previous: undefined };
  const generator = generatorOver(frame);
  if (thread.coroutineOriginDepth > 0 && generator instanceof PyCoroutine) generator.origin = originOf(frame);
  // An async generator is watched from its first use, when it learns of its event loop's finaliser.
  if (frame.routine.code.needsFinalizing && !(generator instanceof PyAsyncGenerator))
    watch("finalizable", generator);
  return generator;
}

/** Where the callers stand that are making a coroutine. Its own frame is on the stack only in the interpreter. */
function originOf(own: PyFrame): Value {
  const places: Value[] = [];
  for (
    let depth = (own.depth || thread.depth + 1) - 1;
    depth > 0 && places.length < thread.coroutineOriginDepth;
    depth--
  ) {
    const { routine, line } = frameAt(depth);
    places.push(tuple([str(routine.code.filename), line, str(routine.code.name)]));
  }
  return tuple(places);
}

/** An object of the right kind to drive a suspended frame. */
export function generatorOver(frame: PyFrame): Resumable {
  const { flags } = frame.routine.code;
  if (flags & CodeFlag.COROUTINE) return new PyCoroutine(frame);
  return flags & CodeFlag.ASYNC_GENERATOR ? new PyAsyncGenerator(frame) : new PyGenerator(frame);
}

export function stopValue(stop: PyException | undefined): Value {
  return stop?.fields?.value ?? None;
}

/** `PyIter_Send`: what the receiver yields next, or undefined when it returns (see `takeReturned`). */
export function send(receiver: Value, value: Value, sink?: Sink): Value | undefined {
  if (isExact(receiver, PyGenerator) || isExact(receiver, PyCoroutine))
    return value === None ? receiver.advancePast(sink) : receiver.resume(value, undefined);
  return sendToOther(receiver, value);
}

function sendToOther(receiver: Value, value: Value): Value | undefined {
  try {
    if (value !== None || !isIterator(receiver)) return callMethod(receiver, "send", [value]);
    thread.stop = undefined;
    const item = receiver.next();
    if (item === undefined) returned = stopValue(thread.stop);
    return item;
  } catch (thrown) {
    if (!isError(thrown, Exc.StopIteration)) throw thrown;
    returned = stopValue(thrown);
    return undefined;
  }
}
