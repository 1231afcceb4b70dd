// Case conversion of characters and of whole texts, with Unicode 15.0's full mappings.

import { flagsOf } from "./character-type.ts";
import { CASE_IGNORABLE, CASED, LOWER, UPPER } from "./flags.ts";
import { foldMappings, lowerMappings, titleMappings, upperMappings } from "./generated/character-types.ts";
import { unpackSparse } from "./run-table.ts";
import { characterOf, codePointAt, codePointBefore, isAscii, textOf, unitsOf } from "./text.ts";

const CAPITAL_SIGMA = 0x3a3;

/** Latin, Greek, Cyrillic and CJK characters whose case is the same in every version that Node has had. */
const OUTSIDE_SETTLED_SCRIPTS = /[^\0-\u017f\u0370-\u052f\u1e00-\u206f\u3000-\u9fff]/;

class CaseMapping {
  private unpacked: Map<number, string> | undefined;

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

  /** The first character of the full mapping, which is what CPython uses as the simple one. */
  simple(codePoint: number): number {
    if (codePoint >= 128) return this.entries.get(codePoint)?.codePointAt(0) ?? codePoint;
    return flagsOf(codePoint) & (this.raises ? LOWER : UPPER) ? codePoint ^ 0x20 : codePoint;
  }

  full(codePoint: number): string {
    if (codePoint < 128) return String.fromCharCode(this.simple(codePoint));
    return this.entries.get(codePoint) ?? characterOf(codePoint);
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

/** Every character that `toLower` or `toUpper` changes. */
export function changeableCharacters(): number[] {
  return [...new Set([...lower.entries.keys(), ...upper.entries.keys()])];
}

/** Whether a cased letter comes next in that direction, looking past case-ignorable marks. */
function touchesCased(text: string, from: number, direction: 1 | -1): boolean {
  for (let unit = from; direction === 1 ? unit < text.length : unit > 0; ) {
    const codePoint = direction === 1 ? codePointAt(text, unit) : codePointBefore(text, unit);
    const bits = flagsOf(codePoint);
    if (!(bits & CASE_IGNORABLE)) return (bits & CASED) !== 0;
    unit += direction * unitsOf(codePoint);
  }
  return false;
}

function lowerInContext(codePoint: number, unit: number, text: string): string {
  if (codePoint !== CAPITAL_SIGMA) return lower.full(codePoint);
  return touchesCased(text, unit, -1) && !touchesCased(text, unit + 1, 1) ? "ς" : "σ";
}

function mapCharacters(text: string, map: (codePoint: number, unit: number, text: string) => string): string {
  let result = "";
  for (let unit = 0; unit < text.length; ) {
    const codePoint = codePointAt(text, unit);
    result += map(codePoint, unit, text);
    unit += unitsOf(codePoint);
  }
  return result;
}

function isSettled(text: string): boolean {
  return isAscii(text) || !OUTSIDE_SETTLED_SCRIPTS.test(text);
}

export function lowerText(text: string): string {
  return isSettled(text) ? text.toLowerCase() : mapCharacters(text, lowerInContext);
}

export function upperText(text: string): string {
  return isSettled(text) ? text.toUpperCase() : mapCharacters(text, (codePoint) => upper.full(codePoint));
}

export function foldText(text: string): string {
  return isAscii(text) ? text.toLowerCase() : mapCharacters(text, (codePoint) => fold.full(codePoint));
}

export function capitalizeText(text: string): string {
  if (isAscii(text)) return text.charAt(0).toUpperCase() + text.slice(1).toLowerCase();
  return mapCharacters(text, (codePoint, unit) =>
    unit === 0 ? title.full(codePoint) : lowerInContext(codePoint, unit, text),
  );
}

function titleInContext(codePoint: number, unit: number, text: string): string {
  const inWord = unit > 0 && flagsOf(codePointBefore(text, unit)) & CASED;
  return inWord ? lowerInContext(codePoint, unit, text) : title.full(codePoint);
}

export function titleText(text: string): string {
  return mapCharacters(text, titleInContext);
}

function swapInContext(codePoint: number, unit: number, text: string): string {
  const bits = flagsOf(codePoint);
  if (bits & UPPER) return lowerInContext(codePoint, unit, text);
  return bits & LOWER ? upper.full(codePoint) : characterOf(codePoint);
}

export function swapCaseText(text: string): string {
  return mapCharacters(text, swapInContext);
}
