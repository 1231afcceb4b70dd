// The compiler's result: a code object as plain data, with the fields that CPython marshals.

import type { ConstantValue } from "../syntax/ast.ts";

/** The bits of `co_flags`. */
export enum CodeFlag {
  OPTIMIZED = 0x1,
  NEWLOCALS = 0x2,
  VARARGS = 0x4,
  VARKEYWORDS = 0x8,
  NESTED = 0x10,
  GENERATOR = 0x20,
  COROUTINE = 0x80,
  ITERABLE_COROUTINE = 0x100,
  ASYNC_GENERATOR = 0x200,
  FUTURE_BARRY_AS_BDFL = 0x400000,
  FUTURE_ANNOTATIONS = 0x1000000,
  /** Every `__future__` bit, the obsolete ones included. */
  FUTURE_MASK = 0x1fe0000,
}

/** The bits of one byte of `localspluskinds`. An argument that an inner function uses is LOCAL | CELL. */
export enum LocalKind {
  /** A variable of a comprehension inlined into a module or class body: `locals()` does not list it. */
  HIDDEN = 0x10,
  LOCAL = 0x20,
  CELL = 0x40,
  FREE = 0x80,
}

export type CodeConstant = ConstantValue | CodeUnit;

export interface CodeUnit {
  readonly type: "code";
  /** Positional parameters, the positional-only ones included. */
  readonly argcount: number;
  readonly posonlyargcount: number;
  readonly kwonlyargcount: number;
  readonly stacksize: number;
  readonly flags: number;
  readonly code: Uint8Array;
  readonly consts: readonly CodeConstant[];
  readonly names: readonly string[];
  /** The frame's variables: locals, then cells that are not also locals, then free variables. */
  readonly localsplusnames: readonly string[];
  readonly localspluskinds: Uint8Array;
  readonly filename: string;
  readonly name: string;
  readonly qualname: string;
  readonly firstlineno: number;
  readonly linetable: Uint8Array;
  readonly exceptiontable: Uint8Array;
}
