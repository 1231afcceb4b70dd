// The state of the one Python thread (Include/cpython/pystate.h).

import { newError } from "./errors.ts";
import { Exc, type PyException } from "./exception.ts";
import type { Observer, PyFrame } from "./frame.ts";
import type { PyFunction } from "./function.ts";
import { hooks } from "./hooks.ts";
import { checkMemory } from "./memory.ts";
import type { Value } from "./object.ts";

/** `_PyErr_StackItem`. A generator that handles exceptions has its own, linked to its caller's while it runs. */
export interface HandledItem {
  exception: PyException | undefined;
  previous: HandledItem | undefined;
}

/** The recursion limit has no effect beyond this. */
export const MAX_DEPTH = 250_000;
const MAX_NATIVE_DEPTH = 10_000;
/** The bit of `signals` that no signal has. The main thread sets it when the process is large. */
const MEMORY_ALERT = 1;

class Thread {
  /** How many Python frames are running. */
  depth = 0;
  private limit = 1000;
  /** A translated function runs only below this depth. It is 0 while all frames are observed. */
  translatedLimit = this.limit;
  private watcher: Observer | undefined = undefined;
  /** How deep `repr`, comparison and their kind have recursed. */
  nativeDepth = 0;
  /** The exception of the Python frame that has just returned undefined. */
  raised: PyException | undefined = undefined;
  /** The StopIteration behind the latest exhausted iterator, if it had one to tell. See `nextOrStop`. */
  stop: PyException | undefined = undefined;
  handled: HandledItem = { exception: undefined, previous: undefined };
  /** Shared with the main thread, which makes element 0 non-zero when something has arrived. */
  declare signals: Int32Array;
  /** What `sys.settrace` and `sys.setprofile` were given. Set them through vm/tracing.ts. */
  traceFunction: Value | undefined = undefined;
  profileFunction: Value | undefined = undefined;
  /** `sys.get_coroutine_origin_tracking_depth()`. */
  coroutineOriginDepth = 0;

  get depthLimit(): number {
    return this.limit;
  }

  set depthLimit(limit: number) {
    this.limit = Math.min(limit, MAX_DEPTH);
    this.observer = this.watcher;
  }

  /** While there is one, it sees every frame that starts or resumes, and no translation is entered. */
  get observer(): Observer | undefined {
    return this.watcher;
  }

  set observer(observer: Observer | undefined) {
    this.watcher = observer;
    this.translatedLimit = observer === undefined ? this.limit : 0;
  }
}

// On the prototype, so that the real one is the field's first value and V8 can take it for a constant.
Thread.prototype.signals = new Int32Array(new SharedArrayBuffer(4));

export const thread = new Thread();

/**
 * The running frames, from 1 to `thread.depth`; what lies above is stale. A translated function
 * stands there as itself until someone asks for its frame.
 */
export const activations: (PyFrame | PyFunction | undefined)[] = [undefined];

/** The bytecode offset at which each running frame last did something that could look at it. */
export const offsets = new Int32Array(MAX_DEPTH + 2);

/** Lets an interrupt in. Cheap enough for each turn of a loop. */
export function poll(): void {
  if (thread.signals[0] !== 0) pollNow();
}

export function pollNow(): void {
  const pending = Atomics.and(thread.signals, 0, ~MEMORY_ALERT);
  if (pending & MEMORY_ALERT) checkMemory(0);
  if (pending & ~MEMORY_ALERT) hooks.handleSignals();
}

/** The exception that a frame has just returned undefined for. */
export function takeRaised(): PyException {
  const raised = thread.raised as PyException;
  thread.raised = undefined;
  return raised;
}

/** A frame's result as native code wants it: a value, or a throw. */
export function orThrow(result: Value | undefined): Value {
  if (result === undefined) throw takeRaised();
  return result;
}

/** `sys.exception()`. */
export function handledException(): PyException | undefined {
  let item = thread.handled;
  while (item.exception === undefined && item.previous !== undefined) item = item.previous;
  return item.exception;
}

/** `Py_EnterRecursiveCall`. Pair it with `leaveRecursion` in a `finally`. `where` is like " in comparison". */
export function enterRecursion(where: string): void {
  if (thread.nativeDepth >= MAX_NATIVE_DEPTH) {
    throw newError(Exc.RecursionError, `maximum recursion depth exceeded${where}`);
  }
  thread.nativeDepth++;
}

export function leaveRecursion(): void {
  thread.nativeDepth--;
}
