// Which instructions a translation covers, where its blocks start, and how deep the stack is there.

import { type ExceptionEntry, handlerAt } from "../../compiler/exception-table.ts";
import { decodeInstructions } from "../../compiler/instructions.ts";
import { exitsScope, JumpKind, jumpKind, Op } from "../../compiler/opcodes.ts";
import { stackEffect } from "../../compiler/stack-effect.ts";
import type { PyCode } from "../../core/code.ts";
import { keywordNames } from "../runtime/calls.ts";
import type { Profile, SiteProfile } from "./profile.ts";

/** An instruction together with the EXTENDED_ARG and KW_NAMES before it. */
export interface Instruction {
  readonly op: Op;
  readonly arg: number;
  /** Where its prefixes start, which is where a jump to it lands and where the interpreter can take over. */
  readonly start: number;
  readonly offset: number;
  /** The `start` of the instruction after it. */
  readonly end: number;
  readonly target: number;
  readonly keywords: readonly string[] | undefined;
  readonly handler: ExceptionEntry | undefined;
  readonly site: SiteProfile | undefined;
  /** It has never run, so the translation hands over to the interpreter here. */
  readonly isCold: boolean;
}

export interface Plan {
  /** By `start`. */
  readonly instructions: ReadonlyMap<number, Instruction>;
  /** The stack's depth at the start of each block, in order of offset. */
  readonly blocks: ReadonlyMap<number, number>;
  /** The blocks that are reached other than by a forward jump. Nothing is known on entering them. */
  readonly open: ReadonlySet<number>;
  /** The length of each loop whose head is an entry. */
  readonly loops: ReadonlyMap<number, number>;
  /** How many instructions it covers. */
  readonly size: number;
}

/** These are translated even if they have not run, so that the end of a loop or of a function costs no exit. */
const NEED_NO_PROFILE = new Set([
  Op.NOP,
  Op.RESUME,
  Op.POP_TOP,
  Op.SWAP,
  Op.LOAD_CONST,
  Op.LOAD_FAST,
  Op.STORE_FAST,
  Op.BUILD_TUPLE,
  Op.BUILD_LIST,
  Op.JUMP_FORWARD,
  Op.JUMP_BACKWARD,
  Op.END_SEND,
  Op.RETURN_VALUE,
  Op.RETURN_CONST,
]);

function readInstructions(code: PyCode, profile: Profile | undefined): Map<number, Instruction> {
  const instructions = new Map<number, Instruction>();
  const decoded = decodeInstructions(code.code);
  let start = 0;
  let keywords: string[] | undefined;
  decoded.forEach(({ op, arg, offset, target }, i) => {
    if (op === Op.KW_NAMES) keywords = keywordNames(code.consts[arg]);
    if (op === Op.KW_NAMES || op === Op.EXTENDED_ARG) return;
    const end = decoded[i + 1]?.offset ?? code.code.length;
    const site = profile?.sites[offset];
    const handler = handlerAt(code.handlers, offset);
    // FOR_ITER's jump goes past the END_FOR that it names.
    const landing = op === Op.FOR_ITER ? target + 2 : target;
    const isCold = profile !== undefined && site === undefined && !NEED_NO_PROFILE.has(op);
    instructions.set(start, {
      op,
      arg,
      start,
      offset,
      end,
      target: landing,
      keywords,
      handler,
      site,
      isCold,
    });
    start = end;
    keywords = undefined;
  });
  return instructions;
}

export function suspends(op: Op): boolean {
  return op === Op.YIELD_VALUE || op === Op.RETURN_GENERATOR;
}

/**
 * Follows the code from `entries`, each with its stack depth. With `resumes`, the heads of the
 * loops and the places after the yields that it meets become entries too.
 */
export function planTranslation(
  code: PyCode,
  profile: Profile | undefined,
  entries: Map<number, number>,
  resumes: boolean,
): Plan {
  const instructions = readInstructions(code, profile);
  const blocks = new Map<number, number>();
  const open = new Set<number>();
  const loops = new Map<number, number>();
  const seen = new Set<number>();
  const pending: number[] = [];
  const reach = (start: number, depth: number, isOpen: boolean) => {
    if (!blocks.has(start)) pending.push(start);
    blocks.set(start, depth);
    if (isOpen) open.add(start);
  };
  for (const [start, depth] of entries) reach(start, depth, true);

  for (let block = pending.pop(); block !== undefined; block = pending.pop()) {
    let depth = blocks.get(block) as number;
    for (
      let at = instructions.get(block);
      at !== undefined && !seen.has(at.start);
      at = instructions.get(at.end)
    ) {
      const { op, arg, target, handler } = at;
      seen.add(at.start);
      if (at.isCold) break;
      if (handler !== undefined) reach(handler.target, handler.depth + (handler.lasti ? 2 : 1), true);
      if (target >= 0)
        reach(
          target,
          depth + (op === Op.FOR_ITER ? -1 : (stackEffect(op, arg, true) ?? 0)),
          target <= at.start,
        );
      if (op === Op.JUMP_BACKWARD && resumes) {
        entries.set(target, depth);
        loops.set(target, Math.max(at.end - target, loops.get(target) ?? 0));
      }
      // Whoever resumes a generator pushes a value, even the first time.
      depth += op === Op.RETURN_GENERATOR ? 1 : (stackEffect(op, arg, false) ?? 0);
      if (suspends(op) && resumes) {
        entries.set(at.end, depth);
        reach(at.end, depth, true);
      }
      if (suspends(op) || exitsScope(op) || jumpKind(op) === JumpKind.Always) break;
    }
  }
  return {
    instructions,
    blocks: new Map([...blocks].sort(([a], [b]) => a - b)),
    open,
    loops,
    size: seen.size,
  };
}
