// The control-flow graph of one code object: basic blocks of instructions, in layout order.

import type { CodeConstant } from "../code-unit.ts";
import type { Pool, SharedConstants } from "../constants.ts";
import type { Position } from "../location-table.ts";
import { exitsScope, JumpKind, jumpKind, Op } from "../opcodes.ts";

export class Instruction {
  /** The block that runs if this instruction raises. */
  handler: Block | undefined = undefined;

  constructor(
    public op: Op,
    public arg: number,
    public position: Position,
    /** Where a jump leads, or the handler that a SETUP_ pseudo-instruction installs. */
    public target: Block | undefined = undefined,
  ) {}

  get isJump(): boolean {
    return this.target !== undefined && !this.installsHandler;
  }

  get installsHandler(): boolean {
    return this.op >= Op.SETUP_FINALLY && this.op <= Op.SETUP_WITH;
  }

  /** Leaves a NOP, which keeps the line for tracing until a later pass finds it redundant. */
  erase(): void {
    this.op = Op.NOP;
    this.arg = 0;
    this.target = undefined;
  }

  copy(): Instruction {
    const copy = new Instruction(this.op, this.arg, this.position, this.target);
    copy.handler = this.handler;
    return copy;
  }
}

/** Only a block's last instruction may jump or leave the frame. A block is also its own label. */
export class Block {
  instructions: Instruction[] = [];
  /** The block after this one in the layout. */
  next: Block | undefined = undefined;
  /** Whether the code generator named this place, so that something may jump to it. */
  isLabelled = false;
  /** For a handler: whether the offset of the raising instruction is pushed below the exception. */
  pushesLasti = false;
  predecessors = 0;
  /** One bit for each of the locals being followed that may have no value on entry. */
  unboundLocals = 0;
  /** The depth of the value stack on entry, once known. */
  startDepth = -1;
  /** Whether jumps have been given their direction up to here. */
  isPassed = false;
  /** In code units, once assembled. */
  offset = -1;

  get last(): Instruction | undefined {
    const count = this.instructions.length;
    return count > 0 ? this.instructions[count - 1] : undefined;
  }

  get exitsScope(): boolean {
    const { last } = this;
    return last !== undefined && exitsScope(last.op);
  }

  /** The block that the last instruction may jump to. */
  get jumpTarget(): Block | undefined {
    const { last } = this;
    return last?.isJump ? last.target : undefined;
  }

  /** The next block, if control can run on into it. */
  get fallthrough(): Block | undefined {
    const { last } = this;
    return last && (exitsScope(last.op) || jumpKind(last.op) === JumpKind.Always) ? undefined : this.next;
  }

  /** Puts a new block with these instructions after this one. */
  insertAfter(instructions: Instruction[]): Block {
    const block = new Block();
    block.instructions = instructions;
    block.next = this.next;
    this.next = block;
    return block;
  }
}

/** A code object between code generation and assembly. */
export interface FlowGraph {
  entry: Block;
  constants: Pool<CodeConstant>;
  readonly shared: SharedConstants;
  readonly names: readonly string[];
  /** Fast locals, the parameters first. */
  readonly varnames: readonly string[];
  /** Until the frame is laid out, a cell or free variable is numbered by its place in these two lists joined. */
  readonly cellvars: readonly string[];
  readonly freevars: readonly string[];
  readonly hiddenLocals: ReadonlySet<string>;
  readonly parameterCount: number;
  readonly argcount: number;
  readonly posonlyargcount: number;
  readonly kwonlyargcount: number;
  readonly flags: number;
  readonly filename: string;
  readonly name: string;
  readonly qualname: string;
  readonly firstlineno: number;
  isLaidOut: boolean;
  stacksize: number;
}

export function blocksOf(graph: FlowGraph): Block[] {
  const blocks: Block[] = [];
  for (let block: Block | undefined = graph.entry; block; block = block.next) blocks.push(block);
  return blocks;
}

/** The roots, and every block that control can reach from them without an exception. */
export function reachableFrom(roots: readonly Block[]): Set<Block> {
  const reached = new Set(roots);
  for (const { fallthrough, jumpTarget } of reached) {
    if (fallthrough) reached.add(fallthrough);
    if (jumpTarget) reached.add(jumpTarget);
  }
  return reached;
}
