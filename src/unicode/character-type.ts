// Character classes of Unicode 15.0 (CPython's unicodectype.c). Node's own `\p{...}` classes follow
// a later version. ASCII is answered without unpacking any table.

import * as flags from "./flags.ts";
import { typeFlags } from "./generated/character-types.ts";
import { RunTable } from "./run-table.ts";
import { codePointAt, isSurrogate, unitAt, unitsOf } from "./text.ts";

const LETTER = flags.ALPHA | flags.CASED | flags.PRINTABLE | flags.XID_START | flags.XID_CONTINUE;

function asciiFlags(): Uint16Array {
  const table = new Uint16Array(128)
    .fill(flags.SPACE, 0x09, 0x0e)
    .fill(flags.SPACE, 0x1c, 0x20)
    .fill(flags.PRINTABLE, 0x20, 0x7f)
    .fill(flags.DECIMAL | flags.DIGIT | flags.NUMERIC | flags.PRINTABLE | flags.XID_CONTINUE, 0x30, 0x3a)
    .fill(LETTER | flags.UPPER, 0x41, 0x5b)
    .fill(LETTER | flags.LOWER, 0x61, 0x7b);
  table[0x20] |= flags.SPACE;
  table[0x5f] |= flags.XID_CONTINUE;
  for (const mark of "'.:^`") table[mark.charCodeAt(0)] |= flags.CASE_IGNORABLE;
  return table;
}

const ASCII_FLAGS = asciiFlags();
let unpacked: RunTable | undefined;

function flagTable(): RunTable {
  unpacked ??= new RunTable(typeFlags());
  return unpacked;
}

/** The character's bits from flags.ts. */
export function flagsOf(codePoint: number): number {
  return codePoint < 128 ? ASCII_FLAGS[codePoint] : flagTable().at(codePoint);
}

export function isAlnum(codePoint: number): boolean {
  return (flagsOf(codePoint) & flags.ALNUM) !== 0;
}

export function isDecimal(codePoint: number): boolean {
  return (flagsOf(codePoint) & flags.DECIMAL) !== 0;
}

export function isSpace(codePoint: number): boolean {
  return (flagsOf(codePoint) & flags.SPACE) !== 0;
}

export function isPrintable(codePoint: number): boolean {
  return (flagsOf(codePoint) & flags.PRINTABLE) !== 0;
}

export function isLineBreak(codePoint: number): boolean {
  if (codePoint > 0x1e) return codePoint === 0x85 || codePoint === 0x2028 || codePoint === 0x2029;
  return codePoint >= 0x1c || (codePoint >= 0x0a && codePoint <= 0x0d);
}

export function isIdentifierStart(codePoint: number): boolean {
  return codePoint === 0x5f || (flagsOf(codePoint) & flags.XID_START) !== 0;
}

export function isIdentifierContinue(codePoint: number): boolean {
  return (flagsOf(codePoint) & flags.XID_CONTINUE) !== 0;
}

export function isIdentifier(text: string): boolean {
  if (text === "" || !isIdentifierStart(codePointAt(text, 0))) return false;
  for (let unit: number = unitsOf(unitAt(text, 0)); unit < text.length; unit++) {
    const code = unitAt(text, unit);
    if (!isIdentifierContinue(isSurrogate(code) ? codePointAt(text, unit++) : code)) return false;
  }
  return true;
}

/** The value of a decimal digit in any script, or -1. */
export function decimalValue(codePoint: number): number {
  if (!isDecimal(codePoint)) return -1;
  // Unicode keeps each script's decimal digits together and in order.
  let zero = codePoint;
  while (isDecimal(zero - 1)) zero--;
  return (codePoint - zero) % 10;
}
