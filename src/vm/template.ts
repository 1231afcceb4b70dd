// The language in which instructions.ts defines each opcode, for both tiers at once.
//
// A template is a function from the JavaScript for its operands to the JavaScript that does the work.
// The build renders it over the frame's slots to make the interpreter; the JIT renders it over
// variables. `rt.x` is the helper `x` of runtime.ts.

/** What a template may say. Each member is JavaScript source: an expression, or a whole statement. */
export interface Site {
  readonly arg: string;
  /** Where the results go, lowest on the stack first. */
  readonly out: string;
  readonly out2: string;
  /** `co_consts[arg]`. */
  readonly constant: string;
  /** The variable numbered `arg`. It can be assigned. */
  readonly local: string;
  /** The value `arg` places down the stack, once the operands are off it. */
  readonly deep: string;
  /** A new array of the operands counted by `many`. */
  readonly many: string;
  /** The names from the KW_NAMES just before, or undefined. */
  readonly keywords: string;
  readonly routine: string;
  readonly frame: string;
  /** `co_names[arg >> shift]`. */
  name(shift?: number): string;
  /** A value that the compiler guarantees to have this TypeScript type. */
  as(value: string, type: string): string;

  jump(): string;
  /** FOR_ITER's jump: drops the iterator, and lands after the END_FOR. */
  leaveLoop(): string;
  /** Gives the other tier its chance, then jumps. */
  loop(): string;
  /** Adds this frame to the exception's traceback and goes to its handler. */
  raise(exception: string): string;
  /** Goes to the handler, and leaves the traceback alone. */
  reraise(exception: string): string;
  /** Raises what a Python callee left in `thread.raised`, if `result` is undefined. */
  check(result: string): string;
  return(value: string): string;
  /** Suspends the frame and hands `value` out. `value` may name `frame`. */
  suspend(value: (frame: string) => string): string;
  /** Pushes the elements of an array, the first on top. */
  spread(array: string): string;
}

/** How the argument gives a count of operands. */
export type Count = "arg" | "pairs" | "bits";

export interface Definition {
  /** How many named operands it takes, lowest on the stack first. */
  readonly pops: number;
  /** How many of those it only reads, and leaves where they are. */
  readonly keeps?: number;
  /** More operands lie above the named ones, or below them if `manyFirst`. */
  readonly many?: Count;
  readonly manyFirst?: boolean;
  readonly pushes: number;
  /** It can neither raise nor run Python code, so nothing can ask where the frame is. */
  readonly pure?: boolean;
  readonly code: (c: Site, ...operands: string[]) => string;
}

/** An opcode that is two instructions, told apart by some bits of its argument. */
export interface Forked {
  readonly mask: number;
  readonly set: Definition;
  readonly clear: Definition;
}

export function countOf(count: Count | undefined, arg: number): number {
  if (count === "bits") return (arg & 1) + ((arg >> 1) & 1) + ((arg >> 2) & 1) + ((arg >> 3) & 1);
  return count === undefined ? 0 : count === "pairs" ? 2 * arg : arg;
}

/** To V8, what is left in a function's spare registers is alive. The arguments of a call overwrite them. */
export const WIPE_REGISTERS = `wipe(${Array(24).fill(0)});`;
