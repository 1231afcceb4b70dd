// Replaces the compiler's pseudo-instructions with real ones.

import { Op } from "../opcodes.ts";
import { removeNops } from "./cleanup.ts";
import { type Block, type FlowGraph, Instruction } from "./graph.ts";

const OPPOSITE: Partial<Record<Op, Op>> = {
  [Op.POP_JUMP_IF_FALSE]: Op.POP_JUMP_IF_TRUE,
  [Op.POP_JUMP_IF_TRUE]: Op.POP_JUMP_IF_FALSE,
  [Op.POP_JUMP_IF_NONE]: Op.POP_JUMP_IF_NOT_NONE,
  [Op.POP_JUMP_IF_NOT_NONE]: Op.POP_JUMP_IF_NONE,
};

export function convertPseudoOps(graph: FlowGraph): void {
  for (let block: Block | undefined = graph.entry; block; block = block.next) {
    for (const instruction of block.instructions) {
      if (instruction.installsHandler || instruction.op === Op.POP_BLOCK) instruction.erase();
      else if (instruction.op === Op.STORE_FAST_MAYBE_NULL) instruction.op = Op.STORE_FAST;
    }
  }
  removeNops(graph);
}

/** Gives each jump its direction. Only an unconditional jump can go backwards. */
export function normalizeJumps(graph: FlowGraph): void {
  for (let block: Block | undefined = graph.entry; block; block = block.next) {
    block.isPassed = true;
    const jump = block.last;
    if (!jump?.target) continue;
    const backward = jump.target.isPassed;
    const opposite = OPPOSITE[jump.op];
    if (jump.op === Op.JUMP) {
      jump.op = backward ? Op.JUMP_BACKWARD : Op.JUMP_FORWARD;
    } else if (jump.op === Op.JUMP_NO_INTERRUPT) {
      jump.op = backward ? Op.JUMP_BACKWARD_NO_INTERRUPT : Op.JUMP_FORWARD;
    } else if (backward && opposite) {
      const back = new Instruction(Op.JUMP, 0, jump.position, jump.target);
      jump.op = opposite;
      jump.target = block.next;
      block.insertAfter([back]);
    }
  }
}
