// The code object: a compiler's `CodeUnit` whose constants have become values (Include/cpython/code.h).

import { CodeFlag, type CodeUnit, LocalKind } from "../compiler/code-unit.ts";
import { decodeExceptionTable, type ExceptionEntry } from "../compiler/exception-table.ts";
import { decodeLocationTable, type LocationEntry, positionAt } from "../compiler/location-table.ts";
import { Op } from "../compiler/opcodes.ts";
import type { Routine } from "./function.ts";
import { PyObject, type Value } from "./object.ts";
import { staticType } from "./type.ts";

export type CodeFields = Omit<CodeUnit, "type" | "consts"> & { readonly consts: readonly Value[] };

export const RESUMABLE_FLAGS = CodeFlag.GENERATOR | CodeFlag.COROUTINE | CodeFlag.ASYNC_GENERATOR;

export class PyCode extends PyObject implements CodeFields {
  readonly argcount: number;
  readonly posonlyargcount: number;
  readonly kwonlyargcount: number;
  readonly stacksize: number;
  readonly flags: number;
  readonly code: Uint8Array;
  readonly consts: readonly Value[];
  readonly names: readonly string[];
  readonly localsplusnames: readonly string[];
  readonly localspluskinds: Uint8Array;
  /** The importer corrects this when it loads code that was compiled elsewhere. */
  filename: string;
  readonly name: string;
  readonly qualname: string;
  readonly firstlineno: number;
  readonly linetable: Uint8Array;
  readonly exceptiontable: Uint8Array;

  /** The routine for the globals that the code last ran in; see `routineFor`. */
  routine: Routine | undefined = undefined;
  private decodedLocations: LocationEntry[] | undefined = undefined;
  private hasCleanup: boolean | undefined = undefined;
  private decodedHandlers: ExceptionEntry[] | undefined = undefined;

  constructor(fields: CodeFields);
  constructor(unit: CodeUnit, consts: readonly Value[]);
  constructor(fields: CodeFields | CodeUnit, consts = fields.consts as readonly Value[]) {
    super();
    this.argcount = fields.argcount;
    this.posonlyargcount = fields.posonlyargcount;
    this.kwonlyargcount = fields.kwonlyargcount;
    this.stacksize = fields.stacksize;
    this.flags = fields.flags;
    this.code = fields.code;
    this.consts = consts;
    this.names = fields.names;
    this.localsplusnames = fields.localsplusnames;
    this.localspluskinds = fields.localspluskinds;
    this.filename = fields.filename;
    this.name = fields.name;
    this.qualname = fields.qualname;
    this.firstlineno = fields.firstlineno;
    this.linetable = fields.linetable;
    this.exceptiontable = fields.exceptiontable;
  }

  /** How many variables a call fills: the named parameters, `*args` and `**kwargs`. */
  get parameterCount(): number {
    const starred = (this.flags & CodeFlag.VARARGS ? 1 : 0) + (this.flags & CodeFlag.VARKEYWORDS ? 1 : 0);
    return this.argcount + this.kwonlyargcount + starred;
  }

  /** `co_framesize`: the words in a frame, which are nine of its own, the variables and the stack. */
  get frameSize(): number {
    return 9 + this.localsplusnames.length + this.stacksize;
  }

  get locations(): LocationEntry[] {
    this.decodedLocations ??= decodeLocationTable(this.linetable, this.firstlineno);
    return this.decodedLocations;
  }

  get handlers(): ExceptionEntry[] {
    this.decodedHandlers ??= decodeExceptionTable(this.exceptiontable);
    return this.decodedHandlers;
  }

  /** Whether dropping its generator can be noticed: it has a `try` or a `with`, or it must be awaited. */
  get needsFinalizing(): boolean {
    this.hasCleanup ??=
      (this.flags & CodeFlag.COROUTINE) !== 0 ||
      this.handlers.some(({ target }) => this.code[target] === Op.PUSH_EXC_INFO);
    return this.hasCleanup;
  }

  /** `PyCode_Addr2Line`: -1 for an instruction that belongs to no line. */
  lineAt(offset: number): number {
    return offset < 0 ? this.firstlineno : positionAt(this.locations, offset).lineno;
  }

  /** `co_varnames`, `co_cellvars` or `co_freevars`. */
  variables(kind: LocalKind): string[] {
    return this.localsplusnames.filter((_, index) => this.localspluskinds[index] & kind);
  }

  get freeCount(): number {
    return this.variables(LocalKind.FREE).length;
  }
}

export const codeType = staticType("code", PyCode, { basicsize: 192, itemsize: 2, hasWeakrefs: true });
