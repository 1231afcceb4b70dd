// Appends instructions to a growing chain of basic blocks.

import type { ConstantValue } from "../../syntax/ast.ts";
import type { CodeConstant } from "../code-unit.ts";
import { Pool, type SharedConstants } from "../constants.ts";
import { Block, Instruction } from "../flowgraph/graph.ts";
import type { Position } from "../location-table.ts";
import { exitsScope, Op } from "../opcodes.ts";

/** A place to jump to. It is made first, and placed when the code reaches it. */
export function label(): Block {
  const block = new Block();
  block.isLabelled = true;
  return block;
}

export class Emitter {
  readonly entry = new Block();
  readonly constants = new Pool<CodeConstant>();
  private current = this.entry;
  /** Whether the current block has had its jump or exit. */
  private closed = false;

  constructor(readonly shared: SharedConstants) {}

  emit(at: Position, op: Op, arg = 0): void {
    this.append(new Instruction(op, arg, at));
    this.closed = exitsScope(op);
  }

  /** Emits a jump, or a SETUP_ pseudo-instruction with its handler. */
  jump(at: Position, op: Op, target: Block): void {
    const instruction = new Instruction(op, 0, at, target);
    this.append(instruction);
    this.closed = instruction.isJump;
  }

  place(block: Block): void {
    this.current.next = block;
    this.current = block;
    this.closed = false;
  }

  constant(value: ConstantValue): number {
    return this.constants.add(this.shared.share(value));
  }

  load(at: Position, value: ConstantValue): void {
    this.emit(at, Op.LOAD_CONST, this.constant(value));
  }

  private append(instruction: Instruction): void {
    if (this.closed) this.place(new Block());
    this.current.instructions.push(instruction);
  }
}
