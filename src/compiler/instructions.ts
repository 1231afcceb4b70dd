// Reads assembled bytecode back as instructions.

import { cacheSize, JumpKind, jumpKind, jumpTarget, Op } from "./opcodes.ts";

export interface DecodedInstruction {
  readonly op: Op;
  /** The whole argument, with the bits from any EXTENDED_ARG before it. */
  readonly arg: number;
  /** In bytes, as `dis` and `f_lasti` count. */
  readonly offset: number;
  /** The offset that a jump leads to, else -1. */
  readonly target: number;
}

/** Every instruction, EXTENDED_ARG included, without the inline caches. */
export function decodeInstructions(code: Uint8Array): DecodedInstruction[] {
  const instructions: DecodedInstruction[] = [];
  let prefix = 0;
  for (let offset = 0; offset < code.length;) {
    const op: Op = code[offset];
    const arg = prefix | code[offset + 1];
    prefix = op === Op.EXTENDED_ARG ? arg << 8 : 0;
    instructions.push({
      op,
      arg,
      offset,
      target: jumpKind(op) === JumpKind.None ? -1 : jumpTarget(op, arg, offset),
    });
    offset += 2 + 2 * cacheSize(op);
  }
  return instructions;
}
