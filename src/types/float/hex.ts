// Hexadecimal text for doubles, both ways (float.hex and float.fromhex in Objects/floatobject.c).

import { scaleToDouble } from "../int/to-double.ts";
import { exponentOf, hasSignBit, ldexp } from "./bits.ts";
import { floatRepr } from "./to-string.ts";

const HEX_FLOAT = /^([+-]?)(?:0x)?([0-9a-f]*)(?:\.([0-9a-f]*))?(?:p([+-]?[0-9]+))?$/i;

export function doubleToHex(x: number): string {
  if (!Number.isFinite(x)) return floatRepr(x);
  const sign = hasSignBit(x) ? "-" : "";
  if (x === 0) return `${sign}0x0.0p+0`;
  const exponent = Math.max(exponentOf(x) - 1, -1022);
  const digits = ldexp(Math.abs(x), 52 - exponent)
    .toString(16)
    .padStart(14, "0");
  return `${sign}0x${digits.charAt(0)}.${digits.slice(1)}p${exponent < 0 ? "" : "+"}${exponent}`;
}

/** Undefined when the text is malformed, and infinite when the value is too large. */
export function parseHexDouble(text: string): number | undefined {
  const match = HEX_FLOAT.exec(text);
  if (match === null) return undefined;
  const [, sign, whole, fraction = "", exponent = "0"] = match;
  if (whole === "" && fraction === "") return undefined;
  const magnitude = scaleToDouble(BigInt(`0x${whole}${fraction}`), Number(exponent) - 4 * fraction.length);
  return sign === "-" ? -magnitude : magnitude;
}
