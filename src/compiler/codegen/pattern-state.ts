// Keeps track of the stack while a pattern is matched.
//
// Captured values wait on the stack until the whole pattern has matched, below the values that the match
// still works on. A failure jumps into a ladder of POP_TOPs, at the rung that clears them all.

import { syntaxErrorAt } from "../../syntax/errors.ts";
import type { Block } from "../flowgraph/graph.ts";
import type { Position } from "../location-table.ts";
import { Op } from "../opcodes.ts";
import { label } from "./emitter.ts";
import { refuseDebugTarget } from "./names.ts";
import type { Unit } from "./unit.ts";

export class PatternState {
  /** The names of the waiting values, the topmost first. */
  readonly captures: string[] = [];
  /** How many working values lie above them. */
  working = 0;
  /** By the number of values left to pop. */
  private readonly rungs: Block[] = [];

  constructor(
    readonly u: Unit,
    /** False where a pattern that always matches would make later ones unreachable. */
    public mayBeIrrefutable: boolean,
  ) {}

  rung(pops: number): Block {
    while (this.rungs.length <= pops) this.rungs.push(label());
    return this.rungs[pops];
  }

  fail(at: Position, jump = Op.POP_JUMP_IF_FALSE): void {
    this.u.jump(at, jump, this.rung(this.working + this.captures.length));
  }

  placeLadder(at: Position): void {
    for (let pops = this.rungs.length - 1; pops >= 0; pops--) {
      this.u.place(this.rungs[pops]);
      if (pops > 0) this.u.emit(at, Op.POP_TOP);
    }
  }

  /** Moves the top value down, to be the last of the top `count`. */
  sink(at: Position, count: number): void {
    for (; count > 1; count--) this.u.emit(at, Op.SWAP, count);
  }

  noteCapture(at: Position, name: string): void {
    if (this.captures.includes(name))
      throw syntaxErrorAt(`multiple assignments to name '${name}' in pattern`, at);
    this.captures.push(name);
  }

  /** Keeps the top value for `name`, or drops it for a wildcard. */
  capture(at: Position, name: string | undefined): void {
    if (name === undefined) {
      this.u.emit(at, Op.POP_TOP);
      return;
    }
    refuseDebugTarget(at, name);
    this.noteCapture(at, name);
    this.sink(at, this.working + this.captures.length);
  }
}
