// The marshal format: each value is a tag byte and then its content, with numbers in little-endian order.

export enum Tag {
  Null = 0x30, // 0
  None = 0x4e, // N
  False = 0x46, // F
  True = 0x54, // T
  StopIteration = 0x53, // S
  Ellipsis = 0x2e, // .
  Int = 0x69, // i
  Int64 = 0x49, // I
  /** A signed count of digits, then the digits: see digits.ts. */
  Long = 0x6c, // l
  TextFloat = 0x66, // f
  Float = 0x67, // g
  TextComplex = 0x78, // x
  Complex = 0x79, // y
  Bytes = 0x73, // s
  Utf8 = 0x75, // u
  InternedUtf8 = 0x74, // t
  Ascii = 0x61, // a
  InternedAscii = 0x41, // A
  ShortAscii = 0x7a, // z
  ShortInternedAscii = 0x5a, // Z
  Tuple = 0x28, // (
  SmallTuple = 0x29, // )
  List = 0x5b, // [
  Dict = 0x7b, // {
  Set = 0x3c, // <
  FrozenSet = 0x3e, // >
  Code = 0x63, // c
  Reference = 0x72, // r
}

/** Added to a tag: the value gets the next number, by which a later `Reference` may name it. */
export const NUMBERED = 0x80;

/** Turns a float into its eight bytes, and back. */
export const DOUBLE = new DataView(new ArrayBuffer(8));

export const VERSION = 4;
export const MAX_DEPTH = 2000;
