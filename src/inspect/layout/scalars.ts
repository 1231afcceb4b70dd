// The structs of int, float, complex, str, bytes and bytearray.

import type { PyByteArray, PyBytes } from "../../core/bytes.ts";
import { type PyComplex, PyFloat } from "../../core/float.ts";
import { type AnyInt, intValue, isExactInt } from "../../core/int.ts";
import type { Value } from "../../core/object.ts";
import { isExactStr, type Str, str, textValue } from "../../core/str.ts";
import { kindOf } from "../../types/str/str.ts";
import { characterOf, isAscii } from "../../unicode/text.ts";
import { briefRepr } from "../brief-repr.ts";
import { digitsOf } from "../digits.ts";
import { type Cell, listing, strip } from "../figures.ts";
import { quietHash } from "../quiet.ts";
import type { Sketch } from "./sketch.ts";

const SMALL_INTS = { least: -5, greatest: 256 };

export function sketchInt(s: Sketch, self: AnyInt): void {
  const value = intValue(self);
  const digits = digitsOf(BigInt(value));
  const [signBits, sign] = value > 0 ? [0, "positive"] : value < 0 ? [2, "negative"] : [1, "zero"];
  s.number(
    "uintptr_t",
    "lv_tag",
    digits.length * 8 + signBits,
    `digit count ${digits.length} << 3 | sign ${signBits} (${sign})`,
  );
  s.array("digit", "ob_digit", Math.max(digits.length, 1), 4, "30 bits each, least significant first");
  s.fields.set("ob_digit", digits).set("sign", Math.sign(Number(value)));
  if (digits.length > 0) {
    s.figures.push(
      listing("ob_digit", ["", "digit", "bits", "weight"], digits.length, s.limit, (i) => [
        String(i),
        String(digits[i]),
        digits[i].toString(2).padStart(30, "0"),
        `2**${30 * i}`,
      ]),
    );
  }
  if (!isExactInt(self)) return;
  s.notes.push(
    self >= SMALL_INTS.least && self <= SMALL_INTS.greatest
      ? "CPython makes the ints from -5 to 256 once, at start-up, so every result with this value is this one object."
      : "This is outside CPython's cache of small ints (-5 to 256), so there each result is a new object and `is` may be False for equal values. In Pyglass equal ints are one object, and ob_refcnt counts them all.",
  );
}

function floatMeaning(isNegative: boolean, exponent: number, fraction: bigint): string {
  if (exponent === 2047) return `An exponent of all ones means ${fraction === 0n ? "infinity" : "NaN"}.`;
  const significand = briefRepr(new PyFloat(Number(fraction) / 2 ** 52 + (exponent === 0 ? 0 : 1)));
  const formula = `${isNegative ? "-" : "+"}${significand} × 2**${Math.max(exponent, 1) - 1023}`;
  return exponent === 0
    ? `The value is ${formula}: with an exponent of 0 there is no implied leading 1.`
    : `The value is ${formula}: an implied 1 leads the fraction, and the exponent is stored plus 1023.`;
}

export function sketchFloat(s: Sketch, { value }: PyFloat): void {
  const exact = new PyFloat(value);
  const [bits] = new BigUint64Array(Float64Array.of(value).buffer);
  const binary = bits.toString(2).padStart(64, "0");
  const exponent = Number((bits >> 52n) & 2047n);
  const fraction = BigInt.asUintN(52, bits);
  s.scalar("double", "ob_fval", exact, briefRepr(exact), "IEEE 754");
  s.fields.set("sign", Number(binary[0])).set("exponent", exponent).set("fraction", Number(fraction));
  const cells: Cell[] = [
    { label: "sign", text: binary[0], state: "dummy" },
    { label: `exponent ${exponent}`, text: binary.slice(1, 12), state: "marked" },
    { label: "fraction", text: binary.slice(12), state: "used" },
  ];
  s.figures.push({ kind: "strip", title: "the 64 bits of ob_fval", cells, total: cells.length });
  s.notes.push(floatMeaning(binary[0] === "1", exponent, fraction));
}

export function sketchComplex(s: Sketch, { real, imag }: PyComplex): void {
  for (const [name, part] of Object.entries({ real, imag }))
    s.scalar("double", name, new PyFloat(part), briefRepr(new PyFloat(part)));
}

export function cachedHash(s: Sketch, name: string, self: Value): void {
  const hash = quietHash(self);
  if (hash === undefined) s.opaque(name);
  else s.number("Py_hash_t", name, hash, "-1 until it is first needed");
}

function internNote(text: string): string {
  if (/^[\0-\xff]?$/.test(text))
    return "CPython has just one empty str and one for each Latin-1 character, so every equal str is this object.";
  const interning = /^\w+$/.test(text)
    ? "CPython interns a constant that looks like a name, as this does, but not an equal str made at run time."
    : "CPython would not intern this unless it were used as a name or given to sys.intern, so equal strs may be different objects.";
  return `${interning} In Pyglass equal strs are one object.`;
}

export function sketchStr(s: Sketch, self: Str): void {
  const text = textValue(self);
  const kind = kindOf(self);
  const ascii = Number(isAscii(text));
  const compact = Number(isExactStr(self));
  s.number("Py_ssize_t", "length", self.length, "in code points");
  cachedHash(s, "hash", str(text));
  s.scalar(
    "uint32_t",
    "state",
    new Map(Object.entries({ kind, compact, ascii })),
    `kind=${kind} compact=${compact} ascii=${ascii}`,
    "bit fields",
  );
  s.fields.set("kind", kind).set("compact", compact).set("ascii", ascii);
  s.offset = 40;
  if (!(ascii && compact)) s.opaque("utf8_length, utf8", 16, "a UTF-8 copy, made on demand");
  const note = `the widest character needs ${kind === 1 ? "1 byte" : `${kind} bytes`}, so all get that`;
  if (compact) s.array(`Py_UCS${kind}`, "data", self.length + 1, kind, note);
  else s.link("void *", "data", "the characters", note);
  const codeAt = (i: number) => (typeof self === "string" ? self.charCodeAt(i) : self.codePoints[i]);
  const hex = (code: number) => code.toString(16).padStart(2 * kind, "0");
  s.figures.push(
    strip("data", self.length + 1, s.limit, (i) =>
      i < self.length
        ? [`${briefRepr(str(characterOf(codeAt(i))))} ${hex(codeAt(i))}`, "used"]
        : [hex(0), "spare"],
    ),
  );
  if (compact) s.notes.push(internNote(text));
}

function drawBytes(s: Sketch, title: string, bytes: Uint8Array, room: number): void {
  s.figures.push(
    strip(title, room, s.limit, (i) =>
      i < bytes.length
        ? [bytes[i].toString(16).padStart(2, "0"), "used"]
        : [i === bytes.length ? "00" : "", "spare"],
    ),
  );
}

export function sketchBytes(s: Sketch, self: PyBytes): void {
  s.size(self.bytes.length);
  cachedHash(s, "ob_shash", self);
  s.array("char", "ob_sval", self.bytes.length + 1, 1, "a zero follows the content, for C's sake");
  drawBytes(s, "ob_sval", self.bytes, self.bytes.length + 1);
}

export function sketchByteArray(s: Sketch, { bytes, allocated, exports }: PyByteArray): void {
  s.size(bytes.length);
  s.number("Py_ssize_t", "ob_alloc", allocated);
  s.link("char *", "ob_bytes", allocated === 0 ? undefined : "the buffer");
  s.opaque("ob_start");
  s.number("Py_ssize_t", "ob_exports", exports, "while above 0, it cannot be resized");
  drawBytes(s, "ob_bytes", bytes, allocated);
}
