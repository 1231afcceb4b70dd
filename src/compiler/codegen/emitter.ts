// Appends instructions to a growing chain of basic blocks.

import type { ConstantValue } from "../../syntax/ast.ts";
import type { CodeConstant } from "../code-unit.ts";
import { Pool, type SharedConstants } from "../constants.ts";
import { Block, Instruction } from "../flowgraph/graph.ts";
import { NO_POSITION, type Position } from "../location-table.ts";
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
  private lastGiven = NO_POSITION;
  private lastPosition = NO_POSITION;

  constructor(readonly shared: SharedConstants) {}

  emit(at: Position, op: Op, arg = 0): void {
    this.append(new Instruction(op, arg, this.plain(at)));
    this.closed = exitsScope(op);
  }

  /** Emits a jump, or a SETUP_ pseudo-instruction with its handler. */
  jump(at: Position, op: Op, target: Block): void {
    const instruction = new Instruction(op, 0, this.plain(at), target);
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

  /** Nodes come in a hundred shapes. With one shape for positions, the passes read them several times faster. */
  private plain(at: Position): Position {
    if (at === NO_POSITION) return at;
    if (at !== this.lastGiven) {
      const { lineno, end_lineno, col_offset, end_col_offset } = at;
      this.lastGiven = at;
      this.lastPosition = { lineno, end_lineno, col_offset, end_col_offset };
    }
    return this.lastPosition;
  }

  private append(instruction: Instruction): void {
    if (this.closed) this.place(new Block());
    this.current.instructions.push(instruction);
  }
}
