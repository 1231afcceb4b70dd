// The instruction set that the library's `re._compiler` emits (Modules/_sre/sre_constants.h).

export const MAGIC = 20221023;
export const MAX_REPEAT = 0xffffffff;
export const MAX_GROUPS = 0x3fffffff;

/** In the order of their numbers. */
export const OPCODES = [
  "FAILURE",
  "SUCCESS",
  "ANY",
  "ANY_ALL",
  "ASSERT",
  "ASSERT_NOT",
  "AT",
  "BRANCH",
  "CATEGORY",
  "CHARSET",
  "BIGCHARSET",
  "GROUPREF",
  "GROUPREF_EXISTS",
  "IN",
  "INFO",
  "JUMP",
  "LITERAL",
  "MARK",
  "MAX_UNTIL",
  "MIN_UNTIL",
  "NOT_LITERAL",
  "NEGATE",
  "RANGE",
  "REPEAT",
  "REPEAT_ONE",
  "SUBPATTERN",
  "MIN_REPEAT_ONE",
  "ATOMIC_GROUP",
  "POSSESSIVE_REPEAT",
  "POSSESSIVE_REPEAT_ONE",
  "GROUPREF_IGNORE",
  "IN_IGNORE",
  "LITERAL_IGNORE",
  "NOT_LITERAL_IGNORE",
  "GROUPREF_LOC_IGNORE",
  "IN_LOC_IGNORE",
  "LITERAL_LOC_IGNORE",
  "NOT_LITERAL_LOC_IGNORE",
  "GROUPREF_UNI_IGNORE",
  "IN_UNI_IGNORE",
  "LITERAL_UNI_IGNORE",
  "NOT_LITERAL_UNI_IGNORE",
  "RANGE_UNI_IGNORE",
] as const;

export type Opcode = (typeof OPCODES)[number];

/** The operands of `AT`, in the order of their numbers. */
export const POSITIONS = [
  "BEGINNING",
  "BEGINNING_LINE",
  "BEGINNING_STRING",
  "BOUNDARY",
  "NON_BOUNDARY",
  "END",
  "END_LINE",
  "END_STRING",
  "LOC_BOUNDARY",
  "LOC_NON_BOUNDARY",
  "UNI_BOUNDARY",
  "UNI_NON_BOUNDARY",
] as const;

export type Position = (typeof POSITIONS)[number];
