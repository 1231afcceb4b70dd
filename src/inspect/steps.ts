// A run, instruction by instruction: the value stack, the variables, the frames and the output.

import type { PyCode } from "../core/code.ts";
import { PyDict } from "../core/dict.ts";
import type { PyException } from "../core/exception.ts";
import type { PyFrame } from "../core/frame.ts";
import type { Value } from "../core/object.ts";
import { str } from "../core/str.ts";
import { variableValue } from "../vm/frame-locals.ts";
import { briefRepr } from "./brief-repr.ts";
import { type InstructionFacts, instructionsOf } from "./bytecode.ts";
import { describeError, type Outcome, type Recorder } from "./recording.ts";

const MAX_VARIABLES = 16;
const MAX_FRAMES = 12;
const MAX_STEP_OUTPUT = 400;
const WIDTH = 40;

export interface StepFacts extends Pick<InstructionFacts, "opname" | "offset" | "argrepr" | "arg" | "line"> {
  /** Which of the recording's `codes` it belongs to. */
  readonly code: number;
  /** The innermost running functions, the outermost first. */
  readonly frames: readonly string[];
  /** After the instruction, bottom first. */
  stack: readonly string[];
  locals: ReadonlyMap<string, string>;
  /** What was printed between this step and the next. */
  output: string;
  /** Whether the steps after it are those of a function that it started or resumed. */
  entersFrame: boolean;
  raised: string | undefined;
  /** What the frame returned or yielded here. */
  result: string | undefined;
}

export interface RecordedCode {
  readonly name: string;
  readonly instructions: readonly InstructionFacts[];
  /** The text of each line that has an instruction, by its number. */
  readonly lines: ReadonlyMap<number, string>;
}

export interface RunFacts extends Outcome {
  readonly steps: readonly StepFacts[];
  readonly codes: readonly RecordedCode[];
}

function stackOf({ slots = [], routine, sp }: PyFrame): string[] {
  return slots
    .slice(routine.code.localsplusnames.length, sp)
    .map((value) => (value === undefined ? "NULL" : briefRepr(value, WIDTH)));
}

/** Of a module's or a class's namespace, only the names that its code uses. */
function variablesOf(frame: PyFrame): Map<string, string> {
  const { localsplusnames, names } = frame.routine.code;
  const { locals } = frame;
  const found: [string, Value | undefined][] = localsplusnames.map((name, i) => [
    name,
    variableValue(frame, i),
  ]);
  if (locals instanceof PyDict) for (const name of names) found.push([name, locals.get(str(name))]);
  const bound = found.filter(([, value]) => value !== undefined).slice(0, MAX_VARIABLES);
  return new Map(bound.map(([name, value]) => [name, briefRepr(value as Value, WIDTH)]));
}

export class StepRecorder implements Recorder {
  readonly steps: StepFacts[] = [];
  isFull = false;
  private readonly listings = new Map<PyCode, Map<number, InstructionFacts>>();
  /** The running frames, each with its instruction that has yet to end. */
  private readonly running: { frame: PyFrame; step: StepFacts }[] = [];

  constructor(private readonly limit: number) {}

  beforeInstruction(frame: PyFrame): void {
    const top = this.running.at(-1);
    if (top?.frame === frame) this.finish(frame);
    else if (top !== undefined) top.step.entersFrame = true;
    this.isFull = this.steps.length >= this.limit;
    if (this.isFull) return;

    const { code } = frame.routine;
    if (!this.listings.has(code))
      this.listings.set(code, new Map(instructionsOf(code).map((each) => [each.offset, each])));
    const listing = this.listings.get(code) as Map<number, InstructionFacts>;
    const { opname, offset, arg, argrepr, line } = listing.get(frame.pc) as InstructionFacts;
    const frames = [...this.running.slice(1 - MAX_FRAMES).map((each) => each.frame), frame].map(
      ({ routine }) => routine.code.qualname,
    );
    const step: StepFacts = {
      opname,
      offset,
      arg,
      argrepr,
      line,
      frames,
      code: [...this.listings.keys()].indexOf(code),
      stack: stackOf(frame),
      locals: variablesOf(frame),
      output: "",
      entersFrame: false,
      raised: undefined,
      result: undefined,
    };
    this.steps.push(step);
    this.running.push({ frame, step });
  }

  private current(frame: PyFrame): StepFacts | undefined {
    const top = this.running.at(-1);
    return top?.frame === frame && !this.isFull ? top.step : undefined;
  }

  private finish(frame: PyFrame): void {
    const step = this.current(frame);
    if (step === undefined) return;
    step.stack = stackOf(frame);
    step.locals = variablesOf(frame);
    this.running.pop();
  }

  onException(frame: PyFrame, error: PyException): void {
    const step = this.current(frame);
    if (step !== undefined) step.raised = describeError(error);
  }

  onLeave(frame: PyFrame, result: Value | undefined): void {
    const step = this.current(frame);
    if (step !== undefined && result !== undefined) step.result = briefRepr(result, WIDTH);
    this.finish(frame);
  }

  onOutput(text: string): void {
    const step = this.steps.at(-1);
    if (step !== undefined && !this.isFull) step.output = (step.output + text).slice(0, MAX_STEP_OUTPUT);
  }

  codes(sourceLines: (code: PyCode) => readonly string[]): RecordedCode[] {
    return [...this.listings].map(([code, listing], index) => {
      // A long function is cut down to the stretch that ran.
      const ran = this.steps.filter((step) => step.code === index).map((step) => step.offset);
      const last = ran.reduce((a, b) => Math.max(a, b));
      const all = [...listing.values()];
      const instructions =
        all.length <= this.limit ? all : all.filter(({ offset }) => offset <= last && ran.includes(offset));
      const source = sourceLines(code);
      const lines = new Map(
        instructions.flatMap(({ line }) => (line ? [[line, source[line - 1] ?? ""] as const] : [])),
      );
      return { name: code.qualname, instructions, lines };
    });
  }
}
