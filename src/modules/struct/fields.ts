// How each of struct's format characters is packed and unpacked.

import { PyByteArray, PyBytes } from "../../core/bytes.ts";
import { ignoring, newError, overflowError } from "../../core/errors.ts";
import { Exc, exceptionType } from "../../core/exception.ts";
import { PyFloat } from "../../core/float.ts";
import { isInt } from "../../core/int.ts";
import type { Value } from "../../core/object.ts";
import { isTrue } from "../../protocols/compare.ts";
import { hasIndex, toDouble, toIndex } from "../../protocols/convert.ts";
import { SHORT_RUN } from "../../types/bytes/raw.ts";
import {
  type CInteger,
  type CNumber,
  FLOATS,
  INT32,
  INT64,
  isInRange,
  NATIVE_INTEGERS,
  UINT32,
} from "../../types/c-numbers.ts";
import { isInfinite } from "../../types/float/bits.ts";

export const StructError = exceptionType("struct.error", Exc.Exception);
export const structError = (message: string) => newError(StructError, message);

export interface Field {
  readonly size: number;
  unpack(view: DataView, offset: number): Value;
  /** The field's memory is zero beforehand. */
  pack(view: DataView, offset: number, value: Value): void;
}

/** `native` selects C's sizes in place of the standard ones. Undefined for an unknown character. */
export function numericField(code: string, native: boolean, littleEndian: boolean): Field | undefined {
  if (code === "c") return CHARACTER;
  if (code === "?") return BOOLEAN;
  const float = FLOATS[code];
  if (float !== undefined) return new FloatField(code, float, littleEndian, !native || code === "e");
  if (!native && "nNP".includes(code)) return undefined;
  const standardLong = code === "l" ? INT32 : UINT32;
  const integer = !native && "lL".includes(code) ? standardLong : NATIVE_INTEGERS[code];
  return integer && new IntegerField(code, integer, littleEndian);
}

class IntegerField implements Field {
  readonly size: number;

  constructor(
    private readonly code: string,
    private readonly type: CInteger,
    private readonly littleEndian: boolean,
  ) {
    this.size = type.size;
  }

  unpack(view: DataView, offset: number): Value {
    return this.type.read(view, offset, this.littleEndian);
  }

  pack(view: DataView, offset: number, value: Value): void {
    const { code, type } = this;
    if (!hasIndex(value)) throw structError("required argument is not an integer");
    const n = toIndex(value);
    if (!isInRange(n, type)) {
      if (code !== "P") throw structError(`'${code}' format requires ${type.min} <= number <= ${type.max}`);
      if (!isInRange(n, INT64)) throw structError("int too large to convert");
    }
    type.write(view, offset, n, this.littleEndian);
  }
}

class FloatField implements Field {
  readonly size: number;

  constructor(
    private readonly code: string,
    private readonly type: CNumber<number>,
    private readonly littleEndian: boolean,
    private readonly refusesOverflow: boolean,
  ) {
    this.size = type.size;
  }

  unpack(view: DataView, offset: number): Value {
    return new PyFloat(this.type.read(view, offset, this.littleEndian));
  }

  pack(view: DataView, offset: number, value: Value): void {
    const { type, littleEndian } = this;
    const x = value instanceof PyFloat ? value.value : requiredDouble(value);
    type.write(view, offset, x, littleEndian);
    if (this.refusesOverflow && Number.isFinite(x) && isInfinite(type.read(view, offset, littleEndian))) {
      if (isInt(value)) throw structError("int too large to convert");
      throw overflowError(`float too large to pack with ${this.code} format`);
    }
  }
}

function requiredDouble(value: Value): number {
  const x = ignoring(Exc.Exception, () => toDouble(value));
  if (x === undefined) throw structError("required argument is not a float");
  return x;
}

const BOOLEAN: Field = {
  size: 1,
  unpack: (view, offset) => view.getUint8(offset) !== 0,
  pack: (view, offset, value) => view.setUint8(offset, isTrue(value) ? 1 : 0),
};

const CHARACTER: Field = {
  size: 1,
  unpack: (view, offset) => new PyBytes(Uint8Array.of(view.getUint8(offset))),
  pack(view, offset, value) {
    if (!(value instanceof PyBytes) || value.bytes.length !== 1)
      throw structError("char format requires a bytes object of length 1");
    view.setUint8(offset, value.bytes[0]);
  },
};

/** `s`, or `p`, whose first byte holds the length of the rest. */
export class StringField implements Field {
  private readonly prefix: number;

  constructor(
    private readonly code: string,
    readonly size: number,
  ) {
    this.prefix = code === "p" && size > 0 ? 1 : 0;
  }

  unpack(view: DataView, offset: number): Value {
    const { prefix, size } = this;
    const bytes = new Uint8Array(prefix === 0 ? size : Math.min(view.getUint8(offset), size - 1));
    if (bytes.length > SHORT_RUN)
      bytes.set(new Uint8Array(view.buffer, view.byteOffset + offset + prefix, bytes.length));
    else for (let i = 0; i < bytes.length; i++) bytes[i] = view.getUint8(offset + prefix + i);
    return new PyBytes(bytes);
  }

  pack(view: DataView, offset: number, value: Value): void {
    if (!(value instanceof PyBytes || value instanceof PyByteArray))
      throw structError(`argument for '${this.code}' must be a bytes object`);
    const { prefix } = this;
    const { bytes } = value;
    const length = Math.min(bytes.length, this.size - prefix);
    if (prefix === 1) view.setUint8(offset, Math.min(length, 255));
    if (length > SHORT_RUN)
      new Uint8Array(view.buffer, view.byteOffset + offset + prefix).set(bytes.subarray(0, length));
    else for (let i = 0; i < length; i++) view.setUint8(offset + prefix + i, bytes[i]);
  }
}
