// `str.join`. V8 has three ways to put strings together, and each is the quickest for some parts.

import { typeError } from "../../core/errors.ts";
import { PyList } from "../../core/list.ts";
import { isExact, type Value } from "../../core/object.ts";
import { isStr, type Str, textValue } from "../../core/str.ts";
import { typeName } from "../../core/type-of.ts";
import { isIterable, itemsOf } from "../../protocols/iteration.ts";
import { borrowUnits, finishUnits } from "../../unicode/units.ts";
import { countedStr } from "./indexing.ts";

/** Up to this many parts, concatenating them beats `Array.join`. */
const FEW_PARTS = 8;
/** Up to this length on average, so does copying their units. */
const SHORT_PART = 8;

export function join(separator: Str, iterable: Value): Str {
  if (!isExact(iterable, PyList) && !isIterable(iterable)) throw typeError("can only join an iterable");
  const items = itemsOf(iterable);
  if (items.length === 0) return "";
  let size = 0;
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    if (typeof item !== "string") return joinWrapped(separator, items);
    size += item.length;
  }
  if (typeof separator !== "string") return joinWrapped(separator, items);
  return joinTexts(separator, items as readonly string[], size);
}

function joinWrapped(separator: Str, items: readonly Value[]): Str {
  const texts = new Array<string>(items.length);
  let length = separator.length * (items.length - 1);
  let size = 0;
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    if (!isStr(item)) throw typeError(`sequence item ${i}: expected str instance, ${typeName(item)} found`);
    const text = textValue(item);
    texts[i] = text;
    length += typeof item === "string" ? text.length : item.length;
    size += text.length;
  }
  return countedStr(joinTexts(textValue(separator), texts, size), length);
}

/** There is at least one text, and `size` is their total length. */
export function joinTexts(separator: string, texts: readonly string[], size: number): string {
  const count = texts.length;
  if (count > FEW_PARTS) {
    const isShort = separator.length <= 1 && size + count * separator.length <= count * SHORT_PART;
    return isShort ? joinShortParts(separator, texts, size) : texts.join(separator);
  }
  let joined = texts[0];
  for (let i = 1; i < count; i++) joined = joined + separator + texts[i];
  return joined;
}

/** The separator has at most one unit. */
function joinShortParts(separator: string, texts: readonly string[], size: number): string {
  const gap = separator.length;
  const between = gap === 0 ? 0 : separator.charCodeAt(0);
  const units = borrowUnits(size + gap * texts.length + 1);
  let count = 0;
  for (let i = 0; i < texts.length; i++) {
    const text = texts[i];
    const { length } = text;
    if (length === 1) units[count] = text.charCodeAt(0);
    else for (let at = 0; at < length; at++) units[count + at] = text.charCodeAt(at);
    units[count + length] = between;
    count += length + gap;
  }
  return finishUnits(units, count - gap);
}
