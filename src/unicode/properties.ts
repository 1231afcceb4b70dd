// Character properties of Unicode 15.0 and normalisation (CPython's unicodedata.c).

import { flagsOf } from "./character-type.ts";
import { DIGIT } from "./flags.ts";
import * as packed from "./generated/properties.ts";
import { RunTable, unpackSparse } from "./run-table.ts";
import { codePointAt, isAscii, isSurrogate, unitsOf } from "./text.ts";

export const UNICODE_VERSION = "15.0.0";

export type NormalForm = "NFC" | "NFD" | "NFKC" | "NFKD";

function numberProperty(source: () => string): (codePoint: number) => number {
  let table: RunTable | undefined;
  return (codePoint) => {
    table ??= new RunTable(source());
    return table.at(codePoint);
  };
}

function namedProperty(source: () => string): (codePoint: number) => string {
  let names: string[] | undefined;
  const indexOf = numberProperty(() => source().split(";")[1]);
  return (codePoint) => {
    names ??= source().split(";")[0].split(",");
    return names[indexOf(codePoint)];
  };
}

export const categoryOf = namedProperty(packed.categories);
export const bidirectionalClassOf = namedProperty(packed.bidirectionalClasses);
export const eastAsianWidthOf = namedProperty(packed.eastAsianWidths);
export const combiningClassOf = numberProperty(packed.combiningClasses);
export const mirroredOf = numberProperty(packed.mirrored);
export const assignedInVersion3 = numberProperty(packed.assignedInVersion3);

/** The terminal columns that a character takes, as Python's tracebacks count them. */
export function displayWidthOf(codePoint: number): 1 | 2 {
  return codePoint >= 0x1100 && "WF".includes(eastAsianWidthOf(codePoint)) ? 2 : 1;
}

let numericValues: Map<number, number> | undefined;

export function numericValue(codePoint: number): number | undefined {
  numericValues ??= unpackSparse(packed.numericValues(), (fraction) => {
    const [numerator, denominator = 1] = fraction.split("/").map(Number);
    return numerator / denominator;
  });
  return numericValues.get(codePoint);
}

/** The value of a digit, superscripts and the like included, or -1. */
export function digitValue(codePoint: number): number {
  return flagsOf(codePoint) & DIGIT ? (numericValue(codePoint) ?? -1) : -1;
}

function isAssigned(codePoint: number): boolean {
  return categoryOf(codePoint) !== "Cn";
}

/**
 * Unicode never changes how an assigned character normalises, so Node's later tables serve for
 * every stretch between the characters that our version does not know.
 */
export function normalize(
  form: NormalForm,
  text: string,
  isKnown: (codePoint: number) => boolean = isAssigned,
): string {
  if (isAscii(text)) return text;
  let result = "";
  let start = 0;
  for (let unit = 0; unit < text.length;) {
    const codePoint = codePointAt(text, unit);
    const next = unit + unitsOf(codePoint);
    if (isSurrogate(codePoint) || !isKnown(codePoint)) {
      result += text.slice(start, unit).normalize(form) + text.slice(unit, next);
      start = next;
    }
    unit = next;
  }
  return result + text.slice(start).normalize(form);
}
