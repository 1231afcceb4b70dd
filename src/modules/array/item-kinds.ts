// What each of array's type codes stores, and which values it accepts.

import { overflowError, typeError, valueError } from "../../core/errors.ts";
import { PyFloat } from "../../core/float.ts";
import type { Int, Value } from "../../core/object.ts";
import { isStr, str, textValue } from "../../core/str.ts";
import { typeName } from "../../core/type-of.ts";
import { toDouble, toIndex } from "../../protocols/convert.ts";
import {
  type CInteger,
  type CNumber,
  FLOAT32,
  FLOAT64,
  INT8,
  INT16,
  INT32,
  INT64,
  isInRange,
  UINT8,
  UINT16,
  UINT32,
  UINT64,
} from "../../types/c-numbers.ts";
import { characterOf, codePointAt, MAX_CODE_POINT } from "../../unicode/text.ts";

export interface ItemKind {
  readonly code: string;
  readonly storage: CNumber<Int>;
  /** How a pickle names this machine's layout of the item. */
  readonly machineFormat: number;
  /** From what is stored to a Python value, unless that is the stored int itself. */
  readonly box: ((stored: Int) => Value) | undefined;
  /** From a Python value to what is stored. It may run Python code. */
  unbox(value: Value): Int;
}

function integers(code: string, storage: CInteger, machineFormat: number, name: string): ItemKind {
  const unbox = (value: Value): Int => {
    const n = toIndex(value);
    if (isInRange(n, storage)) return n;
    if (n < 0 && "ILQ".includes(code))
      throw overflowError(
        `can't convert negative ${code === "Q" ? "int to unsigned" : "value to unsigned int"}`,
      );
    if (code === "q" || code === "Q") throw overflowError("int too big to convert");
    const carrier = code === "I" || code === "L" ? UINT64 : INT64;
    if (!isInRange(n, carrier))
      throw overflowError(`Python int too large to convert to C ${carrier === INT64 ? "" : "unsigned "}long`);
    // CPython parses these two as the next wider type first.
    let limited = name;
    if (code === "b" && !isInRange(n, INT16)) limited = "signed short integer";
    if (code === "H" && !isInRange(n, INT32)) limited = "signed integer";
    throw overflowError(`${limited} is ${n < 0 ? "less than minimum" : "greater than maximum"}`);
  };
  return { code, storage, machineFormat, box: undefined, unbox };
}

function floats(code: string, storage: CNumber<number>, machineFormat: number): ItemKind {
  return { code, storage, machineFormat, box: (stored) => new PyFloat(stored as number), unbox: toDouble };
}

export function checkCodePoint(code: number): number {
  if (code > MAX_CODE_POINT)
    throw valueError(`character U+${code.toString(16)} is not in range [U+0000; U+10ffff]`);
  return code;
}

export const CHARACTERS: ItemKind = {
  code: "u",
  storage: UINT32,
  machineFormat: 20,
  box: (stored) => str(characterOf(checkCodePoint(stored as number))),
  unbox(value) {
    if (isStr(value) && value.length === 1) return codePointAt(textValue(value), 0);
    throw typeError(
      isStr(value)
        ? "array item must be unicode character"
        : `array item must be unicode character, not ${typeName(value)}`,
    );
  },
};

export const ITEM_KINDS: readonly ItemKind[] = [
  integers("b", INT8, 1, "signed char"),
  integers("B", UINT8, 0, "unsigned byte integer"),
  CHARACTERS,
  integers("h", INT16, 4, "signed short integer"),
  integers("H", UINT16, 2, "unsigned short"),
  integers("i", INT32, 8, "signed integer"),
  integers("I", UINT32, 6, "unsigned int"),
  integers("l", INT64, 12, "long"),
  integers("L", UINT64, 10, "unsigned long"),
  integers("q", INT64, 12, "long long"),
  integers("Q", UINT64, 10, "unsigned long long"),
  floats("f", FLOAT32, 14),
  floats("d", FLOAT64, 16),
];

export function kindOf(code: string): ItemKind | undefined {
  return ITEM_KINDS.find((kind) => kind.code === code);
}
