// Which globals a code object itself assigns, and so should not be taken for constants.

import { decodeInstructions } from "../../../compiler/instructions.ts";
import { Op } from "../../../compiler/opcodes.ts";
import type { PyCode } from "../../../core/code.ts";

const assigned = new WeakMap<PyCode, Set<string>>();

/** A module's own statements count only inside a loop: `MASK = 255` at the top runs once. */
function findAssigned(code: PyCode): Set<string> {
  const instructions = decodeInstructions(code.code);
  const loops = instructions.filter(({ op }) => op === Op.JUMP_BACKWARD);
  const isInLoop = (at: number) => loops.some(({ target, offset }) => target <= at && at < offset);
  const stores = instructions.filter(
    ({ op, offset }) => op === Op.STORE_GLOBAL || (op === Op.STORE_NAME && isInLoop(offset)),
  );
  return new Set(stores.map(({ arg }) => code.names[arg]));
}

export function isAssignedByCode(code: PyCode, name: string): boolean {
  return assigned.getOrInsertComputed(code, findAssigned).has(name);
}
