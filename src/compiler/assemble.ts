// Turns a finished flow graph into bytes and tables (CPython's Python/assemble.c).

import type { CodeUnit } from "./code-unit.ts";
import { type ExceptionEntry, encodeExceptionTable } from "./exception-table.ts";
import { frameSlots } from "./flowgraph/frame.ts";
import { type Block, blocksOf, type FlowGraph, type Instruction } from "./flowgraph/graph.ts";
import { LocationTableWriter, NO_POSITION, type Position } from "./location-table.ts";
import { cacheSize, Op } from "./opcodes.ts";

/** How many EXTENDED_ARG instructions carry the argument's high bytes. */
function prefixCount(arg: number): number {
  return arg <= 0xff ? 0 : arg <= 0xffff ? 1 : arg <= 0xffffff ? 2 : 3;
}

function unitsOf({ op, arg }: Instruction): number {
  return prefixCount(arg) + 1 + cacheSize(op);
}

/** Sets block offsets and jump distances, and returns the code's length. A jump that grows moves others. */
function resolveJumps(blocks: readonly Block[]): number {
  for (;;) {
    let length = 0;
    for (const block of blocks) {
      block.offset = length;
      for (const instruction of block.instructions) length += unitsOf(instruction);
    }
    let grew = false;
    for (const { last, next } of blocks) {
      if (!last?.target) continue;
      const before = prefixCount(last.arg);
      last.arg = Math.abs(last.target.offset - (next?.offset ?? length));
      if (prefixCount(last.arg) !== before) grew = true;
    }
    if (!grew) return length;
  }
}

function encodeInstructions(blocks: readonly Block[], length: number): Uint8Array {
  const code = new Uint8Array(2 * length);
  let at = 0;
  for (const block of blocks) {
    for (const { op, arg } of block.instructions) {
      for (let prefix = prefixCount(arg); prefix > 0; prefix--) {
        code[at++] = Op.EXTENDED_ARG;
        code[at++] = arg >>> (8 * prefix);
      }
      code[at++] = op;
      code[at++] = arg;
      at += 2 * cacheSize(op);
    }
  }
  return code;
}

function samePosition(a: Position, b: Position): boolean {
  return (
    a === b ||
    (a.col_offset === b.col_offset &&
      a.end_col_offset === b.end_col_offset &&
      a.lineno === b.lineno &&
      a.end_lineno === b.end_lineno)
  );
}

function encodeLocations(blocks: readonly Block[], firstlineno: number): Uint8Array {
  const writer = new LocationTableWriter(firstlineno);
  let position = NO_POSITION;
  let units = 0;
  for (const block of blocks) {
    for (const instruction of block.instructions) {
      if (!samePosition(position, instruction.position)) {
        writer.add(position, units);
        position = instruction.position;
        units = 0;
      }
      units += unitsOf(instruction);
    }
  }
  writer.add(position, units);
  return writer.finish();
}

/** One entry for each run of instructions that share a handler. */
function exceptionEntries(blocks: readonly Block[]): ExceptionEntry[] {
  const entries: ExceptionEntry[] = [];
  let handler: Block | undefined;
  let start = 0;
  let end = 0;
  const closeRun = (): void => {
    if (handler) {
      const lasti = handler.pushesLasti;
      entries.push({
        start,
        end,
        target: 2 * handler.offset,
        depth: handler.startDepth - (lasti ? 2 : 1),
        lasti,
      });
    }
    start = end;
  };
  for (const block of blocks) {
    for (const instruction of block.instructions) {
      if (instruction.handler !== handler) {
        closeRun();
        handler = instruction.handler;
      }
      end += 2 * unitsOf(instruction);
    }
  }
  closeRun();
  return entries;
}

export function assemble(graph: FlowGraph): CodeUnit {
  const blocks = blocksOf(graph);
  const length = resolveJumps(blocks);
  const slots = frameSlots(graph);
  return {
    type: "code",
    argcount: graph.argcount,
    posonlyargcount: graph.posonlyargcount,
    kwonlyargcount: graph.kwonlyargcount,
    stacksize: graph.stacksize,
    flags: graph.flags,
    code: encodeInstructions(blocks, length),
    consts: graph.constants.items,
    names: graph.names,
    localsplusnames: slots.names,
    localspluskinds: slots.kinds,
    filename: graph.filename,
    name: graph.name,
    qualname: graph.qualname,
    firstlineno: graph.firstlineno,
    linetable: encodeLocations(blocks, graph.firstlineno),
    exceptiontable: encodeExceptionTable(exceptionEntries(blocks)),
  };
}
