// The tree of native functions and Python frames that a run passes through.

import { BINARY_SYMBOLS, BinaryOp, COMPARE_SYMBOLS } from "../compiler/opcodes.ts";
import { type CallListener, callProbe } from "../core/call-probe.ts";
import type { PyCode } from "../core/code.ts";
import type { PyDict } from "../core/dict.ts";
import { asException } from "../core/errors.ts";
import type { PyException } from "../core/exception.ts";
import type { PyFrame } from "../core/frame.ts";
import { hooks } from "../core/hooks.ts";
import { PyObject, type Value } from "../core/object.ts";
import { str } from "../core/str.ts";
import { briefRepr } from "./brief-repr.ts";
import { describeError, type Outcome, type Recorder, record } from "./recording.ts";

const WIDTH = 36;
const MAX_ARGUMENTS = 6;
const MAX_DEPTH = 60;

export interface CallFacts {
  /** CPython's name for a native function, or the name of a Python function. */
  readonly name: string;
  readonly isFrame: boolean;
  readonly args: readonly string[];
  /** The line of the recorded source that led to it. */
  readonly line: number;
  result: string | undefined;
  raised: string | undefined;
  readonly children: CallFacts[];
}

export interface CallTreeFacts extends Outcome {
  readonly calls: readonly CallFacts[];
  /** Every call's name, in the order of the calls. */
  readonly names: readonly string[];
  readonly lines: readonly string[];
}

function describe(thing: unknown): string {
  if (thing === undefined) return "NULL";
  if (Array.isArray(thing))
    return `(${thing.slice(0, MAX_ARGUMENTS).map(describe).join(", ")}${thing.length > MAX_ARGUMENTS ? ", …" : ""})`;
  if (typeof thing === "string") return briefRepr(str(thing), WIDTH);
  const isValue = typeof thing === "object" ? thing instanceof PyObject : typeof thing !== "function";
  return isValue ? briefRepr(thing as Value, WIDTH) : "…";
}

/** The last argument of these is the operator's number. */
function describeArguments(name: string, args: readonly unknown[]): string[] {
  const last = args.at(-1);
  const symbol =
    typeof last !== "number"
      ? undefined
      : /richcompare/i.test(name)
        ? COMPARE_SYMBOLS[last]
        : name === "binary_op"
          ? operatorSymbol(last)
          : undefined;
  const shown = args.slice(0, MAX_ARGUMENTS).map(describe);
  return symbol === undefined ? shown : [...shown.slice(0, -1), symbol];
}

function operatorSymbol(op: number): string {
  return BINARY_SYMBOLS[op % BinaryOp.INPLACE] + (op >= BinaryOp.INPLACE ? "=" : "");
}

/** Runs `action` without hearing of what it calls. */
function unheard<T>(action: () => T): T {
  const { listener } = callProbe;
  callProbe.listener = undefined;
  try {
    return action();
  } finally {
    callProbe.listener = listener;
  }
}

class CallRecorder implements Recorder, CallListener {
  readonly calls: CallFacts[] = [];
  readonly names: string[] = [];
  isFull = false;
  private root: PyFrame | undefined = undefined;
  private readonly open: { call: CallFacts; frame?: PyFrame }[] = [];

  constructor(private readonly limit: number) {}

  private enter(name: string, args: () => string[], frame?: PyFrame): CallFacts | undefined {
    this.isFull ||= this.names.length >= this.limit || this.open.length >= MAX_DEPTH;
    if (this.isFull) {
      callProbe.listener = undefined;
      return undefined;
    }
    const line = this.root?.line ?? 0;
    const call = {
      name,
      isFrame: frame !== undefined,
      args: unheard(args),
      line,
      result: undefined,
      raised: undefined,
      children: [],
    };
    (this.open.at(-1)?.call.children ?? this.calls).push(call);
    this.names.push(name);
    this.open.push({ call, frame });
    return call;
  }

  onCall<T>(bundledName: string, args: readonly unknown[], run: () => T): T {
    // The bundler numbers names that clash.
    const name = bundledName.replace(/(?<=[a-z_])\d$/, "");
    const call =
      this.open.at(-1)?.call.name === name && name.startsWith("builtin_")
        ? undefined
        : this.enter(name, () => describeArguments(name, args));
    if (call === undefined) return run();
    try {
      const result = run();
      if (result !== undefined && !name.endsWith("hash")) call.result = unheard(() => describe(result));
      return result;
    } catch (thrown) {
      call.raised = unheard(() => describeError(asException(thrown)));
      throw thrown;
    } finally {
      this.open.pop();
    }
  }

  beforeInstruction(frame: PyFrame): void {
    if (this.root === undefined) callProbe.listener = this;
    this.root ??= frame;
    if (frame === this.root || frame === this.open.at(-1)?.frame) return;
    const { code } = frame.routine;
    this.enter(
      code.name,
      () =>
        frame.pc === 0
          ? (frame.slots ?? []).slice(0, Math.min(code.parameterCount, MAX_ARGUMENTS)).map(describe)
          : [],
      frame,
    );
  }

  onException(frame: PyFrame, error: PyException): void {
    const top = this.open.at(-1);
    if (top?.frame === frame) top.call.raised = unheard(() => describeError(error));
  }

  onLeave(frame: PyFrame, result: Value | undefined): void {
    if (frame === this.root) callProbe.listener = undefined;
    const top = this.open.at(-1);
    if (top?.frame !== frame) return;
    if (result !== undefined)
      Object.assign(top.call, { result: unheard(() => describe(result)), raised: undefined });
    this.open.pop();
  }
}

export function callFacts(
  code: PyCode,
  lines: readonly string[],
  globals: PyDict,
  limit: number,
): CallTreeFacts {
  const recorder = new CallRecorder(limit);
  const { readyType } = hooks;
  // CPython fills its static types at start-up, so that is no part of the run.
  hooks.readyType = (type) => unheard(() => readyType(type));
  try {
    return { ...record(code, globals, recorder), calls: recorder.calls, names: recorder.names, lines };
  } finally {
    hooks.readyType = readyType;
    callProbe.listener = undefined;
  }
}
