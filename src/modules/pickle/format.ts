// The pickle format's opcodes, which `pickletools` documents, and the module's exceptions.

import { newError } from "../../core/errors.ts";
import { Exc, exceptionType } from "../../core/exception.ts";

export const HIGHEST_PROTOCOL = 5;
export const DEFAULT_PROTOCOL = 4;

export enum Pickled {
  MARK = 0x28,
  EMPTY_TUPLE = 0x29,
  STOP = 0x2e,
  POP = 0x30,
  POP_MARK = 0x31,
  DUP = 0x32,
  BINBYTES = 0x42,
  SHORT_BINBYTES = 0x43,
  FLOAT = 0x46,
  BINFLOAT = 0x47,
  INT = 0x49,
  BININT = 0x4a,
  BININT1 = 0x4b,
  LONG = 0x4c,
  BININT2 = 0x4d,
  NONE = 0x4e,
  PERSID = 0x50,
  BINPERSID = 0x51,
  REDUCE = 0x52,
  STRING = 0x53,
  BINSTRING = 0x54,
  SHORT_BINSTRING = 0x55,
  UNICODE = 0x56,
  BINUNICODE = 0x58,
  EMPTY_LIST = 0x5d,
  APPEND = 0x61,
  BUILD = 0x62,
  GLOBAL = 0x63,
  DICT = 0x64,
  APPENDS = 0x65,
  GET = 0x67,
  BINGET = 0x68,
  INST = 0x69,
  LONG_BINGET = 0x6a,
  LIST = 0x6c,
  OBJ = 0x6f,
  PUT = 0x70,
  BINPUT = 0x71,
  LONG_BINPUT = 0x72,
  SETITEM = 0x73,
  TUPLE = 0x74,
  SETITEMS = 0x75,
  EMPTY_DICT = 0x7d,
  // Protocol 2.
  PROTO = 0x80,
  NEWOBJ,
  EXT1,
  EXT2,
  EXT4,
  TUPLE1,
  TUPLE2,
  TUPLE3,
  NEWTRUE,
  NEWFALSE,
  LONG1,
  LONG4,
  // Protocol 4.
  SHORT_BINUNICODE,
  BINUNICODE8,
  BINBYTES8,
  EMPTY_SET,
  ADDITEMS,
  FROZENSET,
  NEWOBJ_EX,
  STACK_GLOBAL,
  MEMOIZE,
  FRAME,
  // Protocol 5.
  BYTEARRAY8,
  NEXT_BUFFER,
  READONLY_BUFFER,
}

export const PickleError = exceptionType("_pickle.PickleError", Exc.Exception);
export const PicklingError = exceptionType("_pickle.PicklingError", PickleError);
export const UnpicklingError = exceptionType("_pickle.UnpicklingError", PickleError);

export const picklingError = (message: string) => newError(PicklingError, message);
export const unpicklingError = (message: string) => newError(UnpicklingError, message);

/** Converts a double to and from its eight bytes. */
export const doubleView = new DataView(new ArrayBuffer(8));
