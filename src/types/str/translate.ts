// `str.translate` and `str.maketrans`.

import { PyDict } from "../../core/dict.ts";
import { ignoring, typeError, valueError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { intValue, isInt } from "../../core/int.ts";
import { isExact, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, textValue } from "../../core/str.ts";
import { getItem } from "../../protocols/sequence.ts";
import { characterOf, codePointAt, codePointsOf, MAX_CODE_POINT, unitsOf } from "../../unicode/text.ts";
import { TextWriter } from "../../unicode/text-writer.ts";
import { finishUnits, readUnits } from "../../unicode/units.ts";

/** `table[code]`, with undefined in place of a LookupError. */
export function lookupCode(table: Value, code: number): Value | undefined {
  return isExact(table, PyDict) ? table.get(code) : ignoring(Exc.LookupError, () => getItem(table, code));
}

/** The text that a table's entry stands for, if it is a code point or a str. */
export function mappedText(entry: Value): string | undefined {
  if (isStr(entry)) return textValue(entry);
  return isInt(entry) && intValue(entry) >= 0 && intValue(entry) <= MAX_CODE_POINT
    ? characterOf(Number(intValue(entry)))
    : undefined;
}

/** A code point, or any other text. */
type Replacement = number | string;

function replacementOf(table: Value, codePoint: number): Replacement {
  const entry = lookupCode(table, codePoint) ?? codePoint;
  if (typeof entry === "number" && entry >= 0 && entry <= MAX_CODE_POINT) return entry;
  const text = entry === None ? "" : mappedText(entry);
  if (text !== undefined) return text.length === 1 ? text.charCodeAt(0) : text;
  if (isInt(entry)) throw valueError("character mapping must be in range(0x110000)");
  throw typeError("character mapping must return integer, None or str");
}

const NOT_ASKED = -1;
const DELETED = -2;
/** For each ASCII character, the one that it becomes. A translation that starts within another makes its own. */
let spareMap: Int16Array | undefined;

/** Maps the units from `start` into the place from `target`. Gives the position of the first that it cannot. */
function mapKnown(
  units: Uint16Array,
  start: number,
  end: number,
  target: number,
  mapped: Int16Array,
): number {
  const shift = start - target;
  for (let at = start; at < end; at++) {
    const code = units[at];
    if (code >= 128 || mapped[code] < 0) return at;
    units[at - shift] = mapped[code];
  }
  return end;
}

/** Like CPython, this works in place for as long as ASCII becomes ASCII, asking about each character once. */
export function translateText(text: string, table: Value): string {
  const mapped = (spareMap ?? new Int16Array(128)).fill(NOT_ASKED);
  spareMap = undefined;
  const units = readUnits(text);
  const end = text.length;
  let count = 0;
  let at = 0;
  let other = "";
  for (; at < end; at++) {
    const stop = mapKnown(units, at, end, count, mapped);
    count += stop - at;
    at = stop;
    if (at === end) break;
    const code = units[at];
    if (code >= 128 || mapped[code] === NOT_ASKED) {
      const replacement = replacementOf(table, code < 128 ? code : codePointAt(text, at));
      if (code >= 128 || (typeof replacement === "string" ? replacement !== "" : replacement >= 128)) {
        other = typeof replacement === "string" ? replacement : characterOf(replacement);
        at += unitsOf(code);
        break;
      }
      mapped[code] = typeof replacement === "string" ? DELETED : replacement;
      at--;
    }
  }
  spareMap = mapped;
  const start = finishUnits(units, count) + other;
  return at === end ? start : start + translateRest(text, at, table);
}

function translateRest(text: string, start: number, table: Value): string {
  const known = new Array<Replacement>(text.length - start > 32 ? 128 : 0);
  const writer = new TextWriter();
  for (let unit = start; unit < text.length;) {
    const codePoint = codePointAt(text, unit);
    if (codePoint < known.length) known[codePoint] ??= replacementOf(table, codePoint);
    const replacement = codePoint < known.length ? known[codePoint] : replacementOf(table, codePoint);
    if (typeof replacement === "number") writer.push(replacement);
    else writer.write(replacement);
    unit += unitsOf(codePoint);
  }
  return writer.finish();
}

function tableFromDict(source: Value): PyDict {
  if (!isExact(source, PyDict))
    throw typeError("if you give only one argument to maketrans it must be a dict");
  const table = new PyDict();
  for (const [key, value] of source.entries()) {
    if (!isStr(key) && !isInt(key)) throw typeError("keys in translate table must be strings or integers");
    if (isStr(key) && key.length !== 1)
      throw valueError("string keys in translate table must be of length 1");
    table.set(isStr(key) ? codePointAt(textValue(key), 0) : key, value);
  }
  return table;
}

export function makeTranslationTable(from: Value, to: string | undefined, deleted = ""): PyDict {
  if (to === undefined) return tableFromDict(from);
  if (!isStr(from))
    throw typeError("first maketrans argument must be a string if there is a second argument");
  const targets = codePointsOf(to);
  if (from.length !== targets.length)
    throw valueError("the first two maketrans arguments must have equal length");
  const table = new PyDict();
  for (const [i, codePoint] of codePointsOf(textValue(from)).entries()) table.set(codePoint, targets[i]);
  for (const codePoint of codePointsOf(deleted)) table.set(codePoint, None);
  return table;
}
