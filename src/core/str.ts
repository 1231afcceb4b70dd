// str. Text without surrogate units is a JS string, so that its length and indices are Python's.
// Any other text, and any instance of a subclass, is a `PyStr`.
//
// Native code works on *text* (see unicode/text.ts): `textValue` gets it and `str` wraps it.

import { codePointsOf, hasSurrogates, lengthOf } from "../unicode/text.ts";
import { PyObject, type Value } from "./object.ts";
import { type StaticType, staticType, TypeFlag } from "./type.ts";

export class PyStr extends PyObject {
  private decoded: Uint32Array | undefined = undefined;
  /** The indices of the two-unit characters, once types/str/indexing.ts has needed them. */
  wideIndices: Uint32Array | undefined = undefined;

  /** `length` counts code points. */
  constructor(
    readonly text: string,
    readonly length: number = lengthOf(text),
  ) {
    super();
  }

  /** Decoded once, so that indexing is O(1). */
  get codePoints(): Uint32Array {
    this.decoded ??= codePointsOf(this.text);
    return this.decoded;
  }
}

export type Str = string | PyStr;

export const strType: StaticType<Str> = staticType("str", PyStr, {
  flags: TypeFlag.BASETYPE | TypeFlag.MATCH_SELF,
  basicsize: 64,
});

/** The str with this text. A JS string is a value as it stands only if it cannot hold a surrogate. */
export function str(text: string): Str {
  return hasSurrogates(text) ? new PyStr(text) : text;
}

export function textValue(value: Str): string {
  return typeof value === "string" ? value : value.text;
}

export function isStr(value: Value | undefined): value is Str {
  return typeof value === "string" || value instanceof PyStr;
}

export function isExactStr(value: Value): value is Str {
  return typeof value === "string" || value.constructor === PyStr;
}
