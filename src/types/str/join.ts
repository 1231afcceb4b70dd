// `str.join`. V8 has three ways to put strings together, and each is the quickest for some parts.

import { typeError } from "../../core/errors.ts";
import { PyList } from "../../core/list.ts";
import { isExact, type Value } from "../../core/object.ts";
import { isStr, type Str, textValue } from "../../core/str.ts";
import { typeName } from "../../core/type-of.ts";
import { isIterable, itemsOf } from "../../protocols/iteration.ts";
import { borrowUnits, finishUnits, releaseUnits, SPARE_UNITS, textOfUnits } from "../../unicode/units.ts";
import { countedStr } from "./indexing.ts";

/** Up to this many parts, concatenating them beats `Array.join`. */
const FEW_PARTS = 8;
/** Up to this length, so does copying their units. */
const SHORT_PART = 8;
const LONGEST_COPIED = 64;

export function join(separator: Str, iterable: Value): Str {
  if (!isExact(iterable, PyList) && !isIterable(iterable)) throw typeError("can only join an iterable");
  const items = itemsOf(iterable);
  return (
    (typeof separator === "string" ? joinTexts(separator, items) : undefined) ?? joinWrapped(separator, items)
  );
}

function joinWrapped(separator: Str, items: readonly Value[]): Str {
  const texts = new Array<string>(items.length);
  let length = separator.length * Math.max(items.length - 1, 0);
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    if (!isStr(item)) throw typeError(`sequence item ${i}: expected str instance, ${typeName(item)} found`);
    texts[i] = textValue(item);
    length += item.length;
  }
  return countedStr(joinTexts(textValue(separator), texts) as string, length);
}

function isShort(part: Value): boolean {
  return typeof part === "string" && part.length <= SHORT_PART;
}

/** Undefined unless every part is a JS string. */
export function joinTexts(separator: string, parts: readonly Value[]): string | undefined {
  const count = parts.length;
  if (count > FEW_PARTS && separator.length <= 1 && isShort(parts[0]) && isShort(parts[count >> 1]))
    return joinShortParts(separator, parts);
  for (let i = 0; i < count; i++) if (typeof parts[i] !== "string") return undefined;
  if (count > FEW_PARTS) return parts.join(separator);
  let joined = count === 0 ? "" : (parts[0] as string);
  for (let i = 1; i < count; i++) joined = joined + separator + parts[i];
  return joined;
}

/** The separator has at most one unit. It is written after each part, and taken off the last. */
function joinShortParts(separator: string, parts: readonly Value[]): string | undefined {
  const gap = separator.length;
  const between = gap === 0 ? 0 : separator.charCodeAt(0);
  const units = borrowUnits(SPARE_UNITS);
  let joined = "";
  let count = 0;
  for (let i = 0; i < parts.length; i++) {
    const part = parts[i];
    if (typeof part !== "string") return void releaseUnits(units);
    const { length } = part;
    if (length > LONGEST_COPIED || count + length >= SPARE_UNITS) {
      joined += textOfUnits(units, count) + part;
      count = 0;
    } else {
      for (let at = 0; at < length; at++) units[count + at] = part.charCodeAt(at);
      count += length;
    }
    units[count] = between;
    count += gap;
  }
  return joined + finishUnits(units, count - gap);
}
