// Frames and tracebacks.
//
// The interpreter runs a `PyFrame`. A translated function keeps its variables in JavaScript's own,
// and gets a frame only when someone asks: a *ghost*, which knows its place but not its variables.

import type { Op } from "../compiler/opcodes.ts";
import type { PyDict } from "./dict.ts";
import type { PyException } from "./exception.ts";
import { PyFunction, type Routine } from "./function.ts";
import { PyObject, type Value } from "./object.ts";
import type { Sink } from "./sink.ts";
import { activations, type HandledItem, offsets, thread } from "./thread.ts";
import { staticType, TypeFlag } from "./type.ts";

/** The variables (`co_localsplusnames`), then the value stack. */
export type FrameSlots = (Value | undefined)[];

/** Watches the interpreter run a frame. The type profile, `sys.settrace` and stepping are observers. */
export interface Observer {
  /** The frame's `pc` is at the instruction, and its `sp` is current. */
  beforeInstruction(frame: PyFrame, op: Op, arg: number): void;
  /** A suspended frame is resumed only to have an exception raised in it. */
  onThrowInto?(frame: PyFrame): void;
  /** An exception has been raised in the frame, or has reached it from a call. */
  onException?(frame: PyFrame, error: PyException): void;
  /** The frame returns or yields `result`, or ends with an exception. */
  onLeave?(frame: PyFrame, result: Value | undefined): void;
}

/** `f_trace` and what goes with it. */
export interface FrameTracing {
  callback: Value | undefined;
  lines: boolean;
  opcodes: boolean;
  /** The offset of the instruction before this one, to tell when a new line starts. */
  previous: number;
  /** The builtin being called, whose end the profiler has yet to hear of. */
  calling: Value | undefined;
}

/** The `pc` of a frame that has returned or raised. */
export const FINISHED = -1;

export class PyFrame extends PyObject {
  /** The offset of the instruction to run next, when the frame is not running. */
  pc = 0;
  /** One past the top of the value stack, when the frame is not running. */
  sp: number;
  /** The offset of the instruction last run, when the frame is not running. Read `lasti`. */
  lastOffset = -1;
  /** The frame's place in `activations`, or 0 when it is not running. */
  depth = 0;
  /** The caller of a frame that an exception has ended. Read `callerOf`. */
  back: PyFrame | undefined = undefined;
  /** The mapping that LOAD_NAME searches; in a function, the dict that `locals()` gave. */
  locals: Value | undefined = undefined;
  /** A generator's own item on the stack of handled exceptions. */
  handled: HandledItem | undefined = undefined;
  /** What a running generator may hand its items to, in place of yielding them. */
  sink: Sink | undefined = undefined;
  observer: Observer | undefined = undefined;
  tracing: FrameTracing | undefined = undefined;

  /** `slots` is undefined in a ghost. */
  constructor(
    readonly routine: Routine,
    readonly func: PyFunction | undefined,
    public slots: FrameSlots | undefined,
  ) {
    super();
    this.sp = routine.code.localsplusnames.length;
  }

  get isRunning(): boolean {
    return this.depth !== 0 && this.depth <= thread.depth && activations[this.depth] === this;
  }

  /** `f_lasti`. */
  get lasti(): number {
    return this.isRunning ? offsets[this.depth] : this.lastOffset;
  }

  /** `f_lineno`, or -1. */
  get line(): number {
    return this.routine.code.lineAt(this.lasti);
  }
}

export class PyTraceback extends PyObject {
  /** `line` is given only by `types.TracebackType(...)`; otherwise it follows from `lasti`. */
  constructor(
    public inner: PyTraceback | undefined,
    readonly frame: PyFrame,
    readonly lasti: number,
    private readonly givenLine: number | undefined,
  ) {
    super();
  }

  get line(): number {
    return this.givenLine ?? this.frame.routine.code.lineAt(this.lasti);
  }
}

export const frameType = staticType("frame", PyFrame, {
  flags: TypeFlag.HAVE_GC,
  basicsize: 120,
  itemsize: 8,
});
export const tracebackType = staticType("traceback", PyTraceback, { flags: TypeFlag.HAVE_GC, basicsize: 40 });

/** The frame running at a depth from 1 to `thread.depth`. There is one for each activation. */
export function frameAt(depth: number): PyFrame {
  const activation = activations[depth];
  if (!(activation instanceof PyFunction)) return activation as PyFrame;
  const ghost = new PyFrame(activation.routine, activation, undefined);
  ghost.depth = depth;
  ghost.lastOffset = offsets[depth];
  activations[depth] = ghost;
  return ghost;
}

/** `sys._getframe(up)`, or undefined if the stack is not that deep. */
export function currentFrame(up = 0): PyFrame | undefined {
  return up < thread.depth ? frameAt(thread.depth - up) : undefined;
}

/** `f_back`. */
export function callerOf(frame: PyFrame): PyFrame | undefined {
  return frame.isRunning && frame.depth > 1 ? frameAt(frame.depth - 1) : frame.back;
}

/** The code and globals of a running frame, without making the frame. */
export function currentRoutine(up = 0): Routine | undefined {
  return up < thread.depth ? activations[thread.depth - up]?.routine : undefined;
}

export function currentGlobals(): PyDict | undefined {
  return currentRoutine()?.globals;
}
