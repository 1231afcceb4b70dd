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

/** Null leaves the character as it is. */
function replacementOf(table: Value, codePoint: number): string | null {
  const entry = lookupCode(table, codePoint);
  if (entry === undefined) return null;
  const text = entry === None ? "" : mappedText(entry);
  if (text !== undefined) return text;
  if (isInt(entry)) throw valueError("character mapping must be in range(0x110000)");
  throw typeError("character mapping must return integer, None or str");
}

export function translateText(text: string, table: Value): string {
  // Like CPython, ask the table about each ASCII character only once.
  const known = new Array<string | null | undefined>(text.length > 32 ? 128 : 0);
  let result = "";
  let start = 0;
  for (let unit = 0; unit < text.length; ) {
    const codePoint = codePointAt(text, unit);
    const next = unit + unitsOf(codePoint);
    let replacement = codePoint < known.length ? known[codePoint] : undefined;
    if (replacement === undefined) {
      replacement = replacementOf(table, codePoint);
      if (codePoint < known.length) known[codePoint] = replacement;
    }
    if (replacement !== null) {
      result += start === unit ? replacement : text.slice(start, unit) + replacement;
      start = next;
    }
    unit = next;
  }
  return result + text.slice(start);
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
