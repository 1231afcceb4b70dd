// What an instruction's argument stands for, worded as the `dis` module words it.

import { BINARY_SYMBOLS, BinaryOp, COMPARE_SYMBOLS, FormatFlag, Op } from "../compiler/opcodes.ts";

/** The tables that arguments index. */
export interface ArgumentTables {
  readonly names: readonly string[];
  constant(index: number): string;
  local(index: number): string;
  cell(index: number): string;
}

// biome-ignore format: a table
const INTRINSICS_1 = [
  "1_INVALID", "PRINT", "IMPORT_STAR", "STOPITERATION_ERROR", "ASYNC_GEN_WRAP", "UNARY_POSITIVE",
  "LIST_TO_TUPLE", "TYPEVAR", "PARAMSPEC", "TYPEVARTUPLE", "SUBSCRIPT_GENERIC", "TYPEALIAS",
];
// biome-ignore format: a table
const INTRINSICS_2 = [
  "2_INVALID", "PREP_RERAISE_STAR", "TYPEVAR_WITH_BOUND", "TYPEVAR_WITH_CONSTRAINTS", "SET_FUNCTION_TYPE_PARAMS",
];
const FUNCTION_PARTS = ["defaults", "kwdefaults", "annotations", "closure"];
const CONVERSIONS = ["", "str", "repr", "ascii"];

/** Empty when the number speaks for itself. Jumps are left to the caller. */
export function describeArgument(op: Op, arg: number, tables: ArgumentTables): string {
  const flagged = (prefix: string, shift: number) => (arg & 1 ? prefix : "") + tables.names[arg >> shift];
  switch (op) {
    case Op.LOAD_CONST:
    case Op.RETURN_CONST:
    case Op.KW_NAMES:
      return tables.constant(arg);
    case Op.LOAD_GLOBAL:
      return flagged("NULL + ", 1);
    case Op.LOAD_ATTR:
      return flagged("NULL|self + ", 1);
    case Op.LOAD_SUPER_ATTR:
      return flagged("NULL|self + ", 2);
    case Op.LOAD_NAME:
    case Op.STORE_NAME:
    case Op.DELETE_NAME:
    case Op.STORE_ATTR:
    case Op.DELETE_ATTR:
    case Op.STORE_GLOBAL:
    case Op.DELETE_GLOBAL:
    case Op.IMPORT_NAME:
    case Op.IMPORT_FROM:
    case Op.LOAD_FROM_DICT_OR_GLOBALS:
      return tables.names[arg] ?? "";
    case Op.LOAD_FAST:
    case Op.LOAD_FAST_CHECK:
    case Op.LOAD_FAST_AND_CLEAR:
    case Op.STORE_FAST:
    case Op.STORE_FAST_MAYBE_NULL:
    case Op.DELETE_FAST:
      return tables.local(arg);
    case Op.MAKE_CELL:
    case Op.LOAD_CLOSURE:
    case Op.LOAD_DEREF:
    case Op.STORE_DEREF:
    case Op.DELETE_DEREF:
    case Op.LOAD_FROM_DICT_OR_DEREF:
      return tables.cell(arg);
    case Op.BINARY_OP:
      return BINARY_SYMBOLS[arg % BinaryOp.INPLACE] + (arg >= BinaryOp.INPLACE ? "=" : "");
    case Op.COMPARE_OP:
      return COMPARE_SYMBOLS[arg >> 4] ?? "";
    case Op.CALL_INTRINSIC_1:
      return `INTRINSIC_${INTRINSICS_1[arg]}`;
    case Op.CALL_INTRINSIC_2:
      return `INTRINSIC_${INTRINSICS_2[arg]}`;
    case Op.MAKE_FUNCTION:
      return FUNCTION_PARTS.filter((_, bit) => arg & (1 << bit)).join(", ");
    case Op.FORMAT_VALUE:
      return [CONVERSIONS[arg & 3], arg & FormatFlag.HAS_SPEC ? "with format" : ""]
        .filter(Boolean)
        .join(", ");
    default:
      return "";
  }
}
