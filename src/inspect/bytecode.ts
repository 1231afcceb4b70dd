// A code object's instructions and tables, decoded.

import { CodeFlag, LocalKind } from "../compiler/code-unit.ts";
import type { ExceptionEntry } from "../compiler/exception-table.ts";
import { type DecodedInstruction, decodeInstructions } from "../compiler/instructions.ts";
import { positionAt } from "../compiler/location-table.ts";
import { exitsScope, hasArgument, JumpKind, jumpKind, opName } from "../compiler/opcodes.ts";
import { stackEffect } from "../compiler/stack-effect.ts";
import { PyCode, RESUMABLE_FLAGS } from "../core/code.ts";
import { None } from "../core/singletons.ts";
import { type ArgumentTables, describeArgument } from "./arguments.ts";
import { briefRepr } from "./brief-repr.ts";
import { meaningOf, type OpFamily } from "./opcode-meanings.ts";

export interface InstructionFacts {
  readonly offset: number;
  readonly opname: string;
  readonly arg: number | undefined;
  readonly argrepr: string;
  readonly line: number | undefined;
  /** The source range, with columns in UTF-8 bytes, as `co_positions` gives it. */
  readonly positions: readonly (number | undefined)[];
  /** The offset that a jump leads to. */
  readonly target: number | undefined;
  readonly isJumpTarget: boolean;
  readonly stackEffect: number;
  /** The depth of the value stack afterwards. */
  readonly depth: number | undefined;
  readonly family: OpFamily;
  readonly meaning: string;
}

export interface CodeFacts {
  readonly name: string;
  readonly qualname: string;
  readonly firstlineno: number;
  readonly stacksize: number;
  readonly flags: readonly string[];
  readonly instructions: readonly InstructionFacts[];
  readonly constants: readonly string[];
  readonly names: readonly string[];
  readonly varnames: readonly string[];
  readonly cellvars: readonly string[];
  readonly freevars: readonly string[];
  readonly exceptionTable: readonly ExceptionEntry[];
}

const FLAG_NAMES = {
  OPTIMIZED: CodeFlag.OPTIMIZED,
  NEWLOCALS: CodeFlag.NEWLOCALS,
  VARARGS: CodeFlag.VARARGS,
  VARKEYWORDS: CodeFlag.VARKEYWORDS,
  NESTED: CodeFlag.NESTED,
  GENERATOR: CodeFlag.GENERATOR,
  COROUTINE: CodeFlag.COROUTINE,
  ITERABLE_COROUTINE: CodeFlag.ITERABLE_COROUTINE,
  ASYNC_GENERATOR: CodeFlag.ASYNC_GENERATOR,
};

export function argumentTables(code: PyCode): ArgumentTables {
  const variable = (slot: number) => code.localsplusnames[slot] ?? "";
  return {
    names: code.names,
    constant: (index) => briefRepr(code.consts[index] ?? None),
    local: variable,
    cell: variable,
  };
}

/** The depth of the stack before each instruction that can be reached, by offset. */
function stackDepths(code: PyCode, instructions: readonly DecodedInstruction[]): Map<number, number> {
  const indices = new Map(instructions.map(({ offset }, index) => [offset, index]));
  const depths = new Map([[0, code.flags & RESUMABLE_FLAGS ? 1 : 0]]);
  const reach = (offset: number | undefined, depth: number): void => {
    if (offset !== undefined && indices.has(offset) && !depths.has(offset)) depths.set(offset, depth);
  };
  for (const { target, depth, lasti } of code.handlers) reach(target, depth + (lasti ? 2 : 1));
  for (const [offset, depth] of depths) {
    const index = indices.get(offset);
    if (index === undefined) continue;
    const { op, arg, target } = instructions[index];
    const after = depth + (stackEffect(op, arg, false) ?? 0);
    reach(target, after);
    if (!exitsScope(op) && jumpKind(op) !== JumpKind.Always) reach(instructions.at(index + 1)?.offset, after);
  }
  return depths;
}

const known = (number: number) => (number < 0 ? undefined : number);

export function instructionsOf(code: PyCode): InstructionFacts[] {
  const instructions = decodeInstructions(code.code);
  const depths = stackDepths(code, instructions);
  const targets = new Set([...instructions, ...code.handlers].map(({ target }) => target));
  const tables = argumentTables(code);
  return instructions.map(({ op, arg, offset, target }) => {
    const at = positionAt(code.locations, offset);
    const opname = opName(op);
    const effect = stackEffect(op, arg, false) ?? 0;
    const before = depths.get(offset);
    const { family, meaning } = meaningOf(opname);
    return {
      offset,
      opname,
      arg: hasArgument(op) ? arg : undefined,
      argrepr: target >= 0 ? `to ${target}` : describeArgument(op, arg, tables),
      line: known(at.lineno),
      positions: [at.lineno, at.end_lineno, at.col_offset, at.end_col_offset].map(known),
      target: known(target),
      isJumpTarget: targets.has(offset),
      stackEffect: effect,
      depth: before === undefined ? undefined : before + effect,
      family,
      meaning,
    };
  });
}

export function codeFacts(code: PyCode): CodeFacts {
  return {
    name: code.name,
    qualname: code.qualname,
    firstlineno: code.firstlineno,
    stacksize: code.stacksize,
    flags: Object.entries(FLAG_NAMES).flatMap(([name, flag]) => (code.flags & flag ? name : [])),
    instructions: instructionsOf(code),
    constants: code.consts.map((constant) => briefRepr(constant)),
    names: code.names,
    varnames: code.variables(LocalKind.LOCAL),
    cellvars: code.variables(LocalKind.CELL),
    freevars: code.variables(LocalKind.FREE),
    exceptionTable: code.handlers,
  };
}

/** The code and all the code nested in it, each before its own. */
export function withNestedCode(code: PyCode): PyCode[] {
  return [code].concat(
    code.consts.flatMap((constant) => (constant instanceof PyCode ? withNestedCode(constant) : [])),
  );
}

export interface BytecodeFacts {
  /** Those of the outermost code. */
  readonly instructions: readonly InstructionFacts[];
  readonly codes: readonly CodeFacts[];
  readonly lines: readonly string[];
}

export function bytecodeFacts(codes: readonly PyCode[], lines: readonly string[]): BytecodeFacts {
  const facts = codes.map(codeFacts);
  return { instructions: facts.at(0)?.instructions ?? [], codes: facts, lines };
}
