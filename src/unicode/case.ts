// Case conversion of characters and of whole texts, with Unicode 15.0's full mappings.

import { flagsOf } from "./character-type.ts";
import { CASE_IGNORABLE, CASED, LOWER, UPPER } from "./flags.ts";
import { foldMappings, lowerMappings, titleMappings, upperMappings } from "./generated/character-types.ts";
import { unpackSparse } from "./run-table.ts";
import { codePointAt, codePointBefore, isAscii, textOf, unitsOf } from "./text.ts";
import { TextWriter } from "./text-writer.ts";
import { finishUnits, readUnits, releaseUnits } from "./units.ts";

const CAPITAL_SIGMA = 0x3a3;
const FINAL_SIGMA = 0x3c2;

/** Latin, Greek, Cyrillic and CJK characters whose case is the same in every version that Node has had. */
const OUTSIDE_SETTLED_SCRIPTS = /[^\0-\u017f\u0370-\u052f\u1e00-\u206f\u3000-\u9fff]/;

class CaseMapping {
  private unpacked: Map<number, string> | undefined;
  private units: Uint16Array | undefined;

  constructor(
    private readonly packed: () => string,
    private readonly raises: boolean,
  ) {}

  get entries(): Map<number, string> {
    this.unpacked ??= unpackSparse(this.packed(), (distances, codePoint) =>
      textOf(distances.split(",").map((distance) => codePoint + Number.parseInt(distance, 36))),
    );
    return this.unpacked;
  }

  /** What each unit becomes, or 0 where one unit is not the whole answer. */
  get unitTable(): Uint16Array {
    if (this.units !== undefined) return this.units;
    const units = new Uint16Array(0x10000);
    for (let unit = 0; unit < units.length; unit++) units[unit] = unit < 128 ? this.simple(unit) : unit;
    for (const [codePoint, mapped] of this.entries)
      units[codePoint] = mapped.length === 1 ? mapped.charCodeAt(0) : 0;
    units[CAPITAL_SIGMA] = 0;
    this.units = units.fill(0, 0xd800, 0xe000);
    return units;
  }

  /** The first character of the full mapping, which is what CPython uses as the simple one. */
  simple(codePoint: number): number {
    if (codePoint >= 128) return this.entries.get(codePoint)?.codePointAt(0) ?? codePoint;
    return flagsOf(codePoint) & (this.raises ? LOWER : UPPER) ? codePoint ^ 0x20 : codePoint;
  }

  /** Writes the full mapping. */
  write(writer: TextWriter, codePoint: number): void {
    const mapped = codePoint < 128 ? undefined : this.entries.get(codePoint);
    if (mapped !== undefined) writer.write(mapped);
    else writer.push(codePoint < 128 ? this.simple(codePoint) : codePoint);
  }
}

const lower = new CaseMapping(lowerMappings, false);
const upper = new CaseMapping(upperMappings, true);
const title = new CaseMapping(titleMappings, true);
const fold = new CaseMapping(foldMappings, false);

export function toLower(codePoint: number): number {
  return lower.simple(codePoint);
}

export function toUpper(codePoint: number): number {
  return upper.simple(codePoint);
}

/** Whether a cased letter comes next in that direction, looking past case-ignorable marks. */
function touchesCased(text: string, from: number, direction: 1 | -1): boolean {
  for (let unit = from; direction === 1 ? unit < text.length : unit > 0;) {
    const codePoint = direction === 1 ? codePointAt(text, unit) : codePointBefore(text, unit);
    const bits = flagsOf(codePoint);
    if (!(bits & CASE_IGNORABLE)) return (bits & CASED) !== 0;
    unit += direction * unitsOf(codePoint);
  }
  return false;
}

/** Converts each character by the mapping that `choose` gives for it; `previous` is 0 for the first. */
function convert(
  text: string,
  choose: (codePoint: number, previous: number, unit: number) => CaseMapping | undefined,
): string {
  const writer = new TextWriter();
  for (let unit = 0, previous = 0; unit < text.length; unit += unitsOf(previous)) {
    const codePoint = codePointAt(text, unit);
    const mapping = choose(codePoint, previous, unit);
    const isFinalSigma =
      codePoint === CAPITAL_SIGMA &&
      mapping === lower &&
      touchesCased(text, unit, -1) &&
      !touchesCased(text, unit + 1, 1);
    if (isFinalSigma) writer.push(FINAL_SIGMA);
    else if (mapping === undefined) writer.push(codePoint);
    else mapping.write(writer, codePoint);
    previous = codePoint;
  }
  return writer.finish();
}

/** In place, for as long as each character becomes one other whatever is around it. */
function convertAll(text: string, mapping: CaseMapping): string {
  const table = mapping.unitTable;
  const units = readUnits(text);
  const count = text.length;
  let at = 0;
  for (; at < count && table[units[at]] !== 0; at++) units[at] = table[units[at]];
  if (at === count) return finishUnits(units, count);
  releaseUnits(units);
  return convert(text, () => mapping);
}

function isSettled(text: string): boolean {
  return !OUTSIDE_SETTLED_SCRIPTS.test(text);
}

export function lowerText(text: string): string {
  if (text.length === 1 && text.charCodeAt(0) < 128)
    return String.fromCharCode(lower.simple(text.charCodeAt(0)));
  return isSettled(text) ? text.toLowerCase() : convertAll(text, lower);
}

export function upperText(text: string): string {
  if (text.length === 1 && text.charCodeAt(0) < 128)
    return String.fromCharCode(upper.simple(text.charCodeAt(0)));
  return isSettled(text) ? text.toUpperCase() : convertAll(text, upper);
}

export function foldText(text: string): string {
  return isAscii(text) ? text.toLowerCase() : convertAll(text, fold);
}

export function capitalizeText(text: string): string {
  if (text !== "" && isSimple(text.charCodeAt(0)) && !text.includes("Σ")) {
    return String.fromCharCode(upper.simple(text.charCodeAt(0))) + lowerText(text.slice(1));
  }
  return convert(text, (_codePoint, _previous, unit) => (unit === 0 ? title : lower));
}

/** Whether a character has no other case, or one that differs only in the bit 0x20, as in most of Latin-1. */
function isSimple(code: number): boolean {
  return code < 0xff && code !== 0xdf && (code < 0xaa || code > 0xba);
}

/** For each Latin-1 character: 0x20 if it is a letter, 0 if not, and -1 if it is not simple. */
let caseBits: Int8Array | undefined;

function caseBitOf(code: number): number {
  const small = code | 0x20;
  const isLetter = small < 0x80 ? small >= 0x61 && small <= 0x7a : small >= 0xe0 && small !== 0xf7;
  return !isSimple(code) ? -1 : isLetter ? 0x20 : 0;
}

/** In place, for simple characters; undefined if there is another. Without `isTitle`, it swaps each letter's case. */
function recaseSimply(text: string, isTitle: boolean): string | undefined {
  caseBits ??= new Int8Array(256).map((_, code) => caseBitOf(code));
  const bits = caseBits;
  const units = readUnits(text);
  const count = text.length;
  for (let i = 0, previousBit = 0; i < count; i++) {
    const code = units[i];
    const bit = code < 256 ? bits[code] : -1;
    if (bit < 0) return void releaseUnits(units);
    // A letter after a letter has the bit set, and any other has it clear.
    units[i] = isTitle ? (code & ~bit) | (bit & previousBit) : code ^ bit;
    previousBit = bit;
  }
  return finishUnits(units, count);
}

export function titleText(text: string): string {
  return (
    recaseSimply(text, true) ??
    convert(text, (_codePoint, previous) => (flagsOf(previous) & CASED ? lower : title))
  );
}

export function swapCaseText(text: string): string {
  return (
    recaseSimply(text, false) ??
    convert(text, (codePoint) =>
      flagsOf(codePoint) & UPPER ? lower : flagsOf(codePoint) & LOWER ? upper : undefined,
    )
  );
}
