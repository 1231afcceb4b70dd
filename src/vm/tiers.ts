// When a routine is profiled, translated, and translated again.
//
// Calls and turns of loops heat a routine. A warm one is interpreted with a profile; a hot one is
// translated, betting on that profile. When a bet is lost the interpreter takes the frame over and the
// profile learns why. After enough such exits the routine is translated anew, each time more patiently.
//
// A routine has up to two translations: `entry` is called with the parameters, and `resume` goes on
// with a frame, for a generator or a loop that is already running.

import { CodeFlag } from "../compiler/code-unit.ts";
import { decodeInstructions } from "../compiler/instructions.ts";
import { Op } from "../compiler/opcodes.ts";
import { type PyCode, RESUMABLE_FLAGS } from "../core/code.ts";
import { type FrameSlots, PyFrame } from "../core/frame.ts";
import type { Entry, PyFunction, Resume, Routine } from "../core/function.ts";
import { hooks } from "../core/hooks.ts";
import type { Value } from "../core/object.ts";
import { activations, thread } from "../core/thread.ts";
import { AGAIN, DECLINED, EXITED } from "./interpreter/support.ts";
import { FIRST_TURN } from "./jit/frame-code.ts";
import { definitionOf } from "./jit/generic.ts";
import * as jitHelpers from "./jit/helpers.ts";
import { link } from "./jit/link.ts";
import { Profile } from "./jit/profile.ts";
import { type Translation, translate } from "./jit/translate.ts";
import { extraHeatFor } from "./patience.ts";
import * as runtime from "./runtime.ts";

const MODE = process.env.PYGLASS_JIT;
export const isEager = MODE === "eager";

/** How much heat is spent on a profile before the first translation, and before each later one. */
const PROFILING_HEAT = isEager ? 2 : 40;
const REPROFILING_HEAT = isEager ? 1 : 20;
/** How often a translation may decline a frame before it is made again with that entry. */
const MAX_DECLINED = 40;
const NEVER = -(2 ** 30);

/** Code that names one of these may read its own frame's variables, so they stay in the frame. */
export const READS_FRAME = new Set([
  "locals",
  "vars",
  "dir",
  "eval",
  "exec",
  "_getframe",
  "currentframe",
  "stack",
  "f_locals",
  // Views evaluate their source among the caller's variables.
  "explain",
  "run_line_magic",
  // A resize looks through the frames for views that are still held.
  "memoryview",
  "getbuffer",
]);
/** Code that names one of these may start to be traced at any line, so it stays in the interpreter. */
const STARTS_TRACING = new Set(["set_trace", "breakpoint", "settrace", "setprofile"]);

export class Tiering {
  readonly profile: Profile;
  /** Whether its variables must stay where `f_locals` can see them. */
  readonly needsFrame: boolean;
  /** The latest translations, for those who want to read them. */
  entrySource: Translation | undefined = undefined;
  resumeSource: Translation | undefined = undefined;
  generation = 0;
  exits = 0;
  declined = 0;
  /** Where the resuming translation can be entered, with the stack's depth there. */
  entries = new Map<number, number>();

  constructor(code: PyCode) {
    this.profile = new Profile(code);
    this.needsFrame =
      !(code.flags & CodeFlag.OPTIMIZED) ||
      code.names.some((name) => READS_FRAME.has(name)) ||
      usesFrame(code);
  }
}

/** A bare `super()` finds its arguments in the frame, and an annotation scope finds names there. */
function usesFrame(code: PyCode): boolean {
  const instructions = decodeInstructions(code.code);
  const has = (wanted: Op) => instructions.some(({ op }) => op === wanted);
  const callsSuper = instructions.some(
    ({ op, arg }) => op === Op.LOAD_GLOBAL && arg & 1 && code.names[arg >> 1] === "super",
  );
  const mayAliasSuper = code.localsplusnames.includes("__class__") && !has(Op.LOAD_SUPER_ATTR);
  return (
    callsSuper || mayAliasSuper || [Op.LOAD_NAME, Op.STORE_NAME, Op.DELETE_NAME, Op.LOAD_LOCALS].some(has)
  );
}

export function tieringOf(routine: Routine): Tiering | undefined {
  return routine.state as Tiering | undefined;
}

/** The reason why the code will never be translated, if there is one. */
export function whyInterpreted(code: PyCode): string | undefined {
  if (MODE === "off") return "PYGLASS_JIT is off.";
  const starter = code.names.find((name) => STARTS_TRACING.has(name));
  if (starter !== undefined) return `It names ${starter}, so it may be traced at any line.`;
  const structural = [Op.EXTENDED_ARG, Op.KW_NAMES, Op.COPY, Op.SWAP, Op.COPY_FREE_VARS];
  const isKnown = decodeInstructions(code.code).every(
    ({ op, arg }) => structural.includes(op) || definitionOf(op, arg) !== undefined,
  );
  return isKnown ? undefined : "It has an unknown opcode.";
}

/** Called when the routine's heat has run out. Gives its tiering if the time has come to translate. */
function ripen(routine: Routine): Tiering | undefined {
  const tiering = tieringOf(routine);
  if (tiering !== undefined) {
    routine.heat = 0;
    return tiering;
  }
  const extra = isEager ? 0 : extraHeatFor(routine);
  if (extra > 0) {
    routine.heat = -extra;
    return undefined;
  }
  routine.heat = NEVER;
  if (whyInterpreted(routine.code) !== undefined) return undefined;
  routine.state = new Tiering(routine.code);
  routine.heat = -PROFILING_HEAT;
  return undefined;
}

let helpers: Record<string, unknown> | undefined;

function load<T>(translation: Translation, tiering: Tiering | undefined): T {
  helpers ??= {
    ...runtime,
    ...jitHelpers,
    signals: thread.signals,
    DECLINED,
    exitAt,
    enterAgain,
    leaveFrame,
    leaveCall,
  };
  for (const site of tiering?.profile.sites ?? []) if (site !== undefined) site.hasNews = false;
  return link(translation, helpers);
}

/** The translation to call in place of interpreting, if the routine has now earned one. */
export function hotEntry(routine: Routine): Entry | undefined {
  if (routine.entry !== hooks.interpretCall) return undefined;
  const tiering = ripen(routine);
  if (tiering === undefined || tiering.needsFrame) return undefined;
  // A generator's entry only builds its frame, which needs no profile.
  const profile = routine.code.flags & RESUMABLE_FLAGS ? undefined : tiering.profile;
  if (profile !== undefined && profile.sites[0] === undefined) return undefined;
  const entries = new Map([[0, 0]]);
  tiering.entrySource = translate({
    routine,
    profile,
    entries,
    hasFrame: false,
    keepsLocalsInFrame: false,
    namesAreGlobal: false,
  });
  if (tiering.entrySource === undefined) {
    routine.heat = NEVER;
    return undefined;
  }
  routine.entry = load(tiering.entrySource, tiering);
  return routine.entry;
}

/** Where a new generator stands. */
function firstResumption(code: PyCode): number {
  return (decodeInstructions(code.code).find(({ op }) => op === Op.RETURN_GENERATOR)?.offset ?? -2) + 2;
}

function translateForFrame(
  frame: PyFrame,
  tiering: Tiering,
  profile: Profile | undefined,
): Translation | undefined {
  const { routine } = frame;
  const isResumable = (routine.code.flags & RESUMABLE_FLAGS) !== 0;
  const entries = new Map(isResumable ? tiering.entries : []);
  entries.set(frame.pc, frame.sp - routine.code.localsplusnames.length);
  if (isResumable) entries.set(firstResumption(routine.code), 1);
  if (tiering.needsFrame && profile?.sites[0] !== undefined) entries.set(0, 0);
  tiering.entries = entries;
  routine.turn = FIRST_TURN;
  const keepsLocalsInFrame = tiering.needsFrame || isResumable;
  return translate({
    routine,
    profile,
    entries,
    hasFrame: true,
    keepsLocalsInFrame,
    namesAreGlobal: frame.locals === routine.globals,
  });
}

/** The translation to go on with from where the frame is, if the routine has now earned one. */
function hotResume(frame: PyFrame): Resume | undefined {
  const { routine } = frame;
  const tiering = ripen(routine);
  if (tiering === undefined) return undefined;
  if (routine.resume !== undefined && ++tiering.declined < MAX_DECLINED << Math.min(tiering.generation, 16))
    return undefined;
  // A plain function starts through its entry.
  if (frame.pc === 0 && !tiering.needsFrame) return undefined;
  if (routine.resume !== undefined) tiering.generation++;
  tiering.declined = 0;
  tiering.resumeSource = translateForFrame(frame, tiering, tiering.profile);
  if (tiering.resumeSource === undefined) routine.heat = NEVER;
  routine.resume = tiering.resumeSource && load<Resume>(tiering.resumeSource, tiering);
  return routine.resume;
}

/** `PYGLASS_JIT=eager`: a first run is translated too, with no profile to bet on. */
function eagerResume(frame: PyFrame): Resume | undefined {
  const { routine } = frame;
  if (routine.heat < NEVER / 2) return undefined;
  ripen(routine);
  const tiering = tieringOf(routine);
  const translation = tiering && translateForFrame(frame, tiering, undefined);
  return translation && load<Resume>(translation, undefined);
}

/** Goes on with the frame in a new translation, if one is due. */
export function resumeIfHot(frame: PyFrame): Value | undefined {
  const resume =
    isEager && frame.routine.state === undefined
      ? eagerResume(frame)
      : frame.routine.heat >= 0
        ? hotResume(frame)
        : undefined;
  return resume === undefined ? DECLINED : resumeAtTop(resume, frame);
}

/** Whatever was sent to the frame is on its stack already. */
export function resumeAtTop(resume: Resume, frame: PyFrame): Value | undefined {
  return resume(frame, frame.sp > 0 ? frame.slots?.[frame.sp - 1] : undefined);
}

/** Where translated code gave up, and the stack that it had there. */
interface Exit {
  readonly pc: number;
  readonly stack: FrameSlots;
}

function exitAt(pc: number, ...stack: FrameSlots): Exit {
  return { pc, stack };
}

function restore(frame: PyFrame, slots: FrameSlots, pc: number, depth: number, stack: FrameSlots): void {
  const first = frame.routine.code.localsplusnames.length;
  for (let i = 0; i < depth; i++) slots[first + i] = stack[i];
  frame.slots = slots;
  frame.pc = pc;
  frame.sp = first + depth;
}

function enterAgain(frame: PyFrame, slots: FrameSlots, pc: number, depth: number, stack: FrameSlots): Value {
  restore(frame, slots, pc, depth, stack);
  frame.routine.turn = Math.min(frame.routine.turn + 4, 1 << 20);
  return AGAIN;
}

function leaveFrame(frame: PyFrame, slots: FrameSlots, { pc, stack }: Exit): Value {
  restore(frame, slots, pc, stack.length, stack);
  noteExit(frame.routine, pc);
  return EXITED;
}

function leaveCall(
  func: PyFunction,
  isPushed: boolean,
  slots: FrameSlots,
  exit: Exit,
  routine: Routine,
): Value | undefined {
  const activation = isPushed ? activations[thread.depth--] : undefined;
  const frame = activation instanceof PyFrame ? activation : new PyFrame(routine, func, slots);
  leaveFrame(frame, slots, exit);
  return hooks.runFrame(frame, undefined, true);
}

function noteExit(routine: Routine, pc: number): void {
  const { code } = routine.code;
  let offset = pc;
  while (code[offset] === Op.EXTENDED_ARG || code[offset] === Op.KW_NAMES) offset += 2;
  const tiering = tieringOf(routine) as Tiering;
  const { sites } = tiering.profile;
  const failed = sites[offset];
  if (failed !== undefined) failed.exits++;
  if (++tiering.exits < 2 << Math.min(tiering.generation, 12)) return;
  for (const site of sites) {
    if (site === undefined) continue;
    if (site.exits > 1 && !site.hasNews) site.isStubborn = true;
    site.exits = 0;
  }
  tiering.generation++;
  tiering.exits = 0;
  routine.entry = hooks.interpretCall;
  routine.resume = undefined;
  routine.heat = -REPROFILING_HEAT;
}
