// `repr`, `str`, `ascii` and `format`. Those that end in `Text` give text; the others give the str
// that the object's method returned, which may be of a subclass.

import { typeError } from "../core/errors.ts";
import type { Value } from "../core/object.ts";
import { isExactStr, isStr, type Str, str, textValue } from "../core/str.ts";
import { enterRecursion, leaveRecursion, poll } from "../core/thread.ts";
import { typeName, typeOf } from "../core/type-of.ts";
import { flatten } from "../unicode/long-text.ts";
import { codePointAt, isAscii, unitsOf } from "../unicode/text.ts";
import { callSpecial } from "./attribute.ts";

function describe(value: Value, slot: (self: Value) => Value, method: "repr" | "str"): Str {
  poll();
  enterRecursion(
    method === "repr" ? " while getting the repr of an object" : " while getting the str of an object",
  );
  try {
    const result = slot(value);
    if (isStr(result)) return result;
    throw typeError(`__${method}__ returned non-string (type ${typeName(result)})`);
  } finally {
    leaveRecursion();
  }
}

export function repr(value: Value): Str {
  return typeof value === "number" ? `${value}` : describe(value, typeOf(value).tp_repr, "repr");
}

/** `str(value)`. */
export function toStr(value: Value): Str {
  if (typeof value === "number") return `${value}`;
  return isExactStr(value) ? value : describe(value, typeOf(value).tp_str, "str");
}

export function reprText(value: Value): string {
  return textValue(repr(value));
}

export function strText(value: Value): string {
  return textValue(toStr(value));
}

const HEX_DIGITS = "0123456789abcdef";

/** A character as `\xhh`, `\uhhhh` or `\Uhhhhhhhh`. */
export function escapeCodePoint(code: number): string {
  const low = HEX_DIGITS[(code >> 4) & 15] + HEX_DIGITS[code & 15];
  if (code < 0x100) return `\\x${low}`;
  const high = (code >> 8).toString(16);
  return code < 0x10000 ? `\\u${high.padStart(2, "0")}${low}` : `\\U${high.padStart(6, "0")}${low}`;
}

export function asciiText(value: Value): string {
  return textValue(ascii(value));
}

export function ascii(value: Value): Str {
  const shown = repr(value);
  const text = textValue(shown);
  if (isAscii(text)) return shown;
  let escaped = "";
  let start = 0;
  for (let unit = 0; unit < text.length; unit++) {
    if (text.charCodeAt(unit) < 0x80) continue;
    const code = codePointAt(text, unit);
    escaped = escaped + text.slice(start, unit) + escapeCodePoint(code);
    start = unit + unitsOf(code);
    unit = start - 1;
  }
  return escaped + text.slice(start);
}

/** `format(value, spec)`. */
export function format(value: Value, spec: string): Str {
  const result = callSpecial(value, "__format__", [str(spec)]);
  if (result === undefined) throw typeError(`Type ${typeName(value)} doesn't define __format__`);
  if (!isStr(result)) throw typeError(`__format__ must return a str, not ${typeName(result)}`);
  return result;
}

const beingShown: Value[] = [];

/** `Py_ReprEnter`: the container's repr, or `placeholder` when it is reached from within its own. */
export function guardedRepr(container: Value, placeholder: string, show: () => string): Str {
  if (beingShown.includes(container)) return str(placeholder);
  beingShown.push(container);
  try {
    return str(show());
  } finally {
    beingShown.pop();
  }
}

/** The items' reprs with commas between. A `__repr__` may change a list meanwhile. */
export function joinReprs(sequence: { items: Value[] }): string {
  let joined = "";
  let recent = "";
  for (let i = 0; i < sequence.items.length; i++) {
    recent = i === 0 ? reprText(sequence.items[i]) : `${recent}, ${reprText(sequence.items[i])}`;
    if (i % 256 === 255) {
      // The pieces become one while they are young, or V8's collector would copy each of them.
      joined += flatten(recent);
      recent = "";
    }
  }
  return joined + recent;
}
