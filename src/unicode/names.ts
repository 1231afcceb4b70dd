// Character names and decompositions: the large tables, kept compressed until one is asked for.

import * as compressed from "./generated/compressed.ts";
import { categoryOf } from "./properties.ts";
import { unpackSparse } from "./run-table.ts";
import { characterOf, textOf } from "./text.ts";

const IDEOGRAPH_PREFIX = "CJK UNIFIED IDEOGRAPH-";
const SYLLABLE_PREFIX = "HANGUL SYLLABLE ";
const FIRST_SYLLABLE = 0xac00;
const LAST_SYLLABLE = 0xd7a3;
const JAMO_LEADS = "G,GG,N,D,DD,R,M,B,BB,S,SS,,J,JJ,C,K,T,P,H";
const JAMO_VOWELS = "A,AE,YA,YAE,EO,E,YEO,YE,O,WA,WAE,OE,YO,U,WEO,WE,WI,YU,EU,YI,I";
const JAMO_TAILS = ",G,GG,GS,N,NJ,NH,D,L,LG,LM,LB,LS,LT,LP,LH,M,B,BS,S,SS,NG,J,C,K,T,P,H";

let namesByCodePoint: Map<number, string> | undefined;
let textsByName: Map<string, string> | undefined;
let decompositions: Map<number, string> | undefined;

function inflate(base64: string): string {
  const zlib: typeof import("node:zlib") = require("node:zlib");
  return zlib.brotliDecompressSync(Buffer.from(base64, "base64")).toString("latin1");
}

function listedNames(): Map<number, string> {
  if (namesByCodePoint !== undefined) return namesByCodePoint;
  namesByCodePoint = unpackSparse(inflate(compressed.names()), (name) => name);
  let syllable = FIRST_SYLLABLE;
  for (const lead of JAMO_LEADS.split(",")) {
    for (const vowel of JAMO_VOWELS.split(",")) {
      for (const tail of JAMO_TAILS.split(","))
        namesByCodePoint.set(syllable++, SYLLABLE_PREFIX + lead + vowel + tail);
    }
  }
  return namesByCodePoint;
}

function isUnifiedIdeograph(codePoint: number): boolean {
  const inIdeographBlock = (codePoint >= 0x3400 && codePoint <= 0x9fff) || codePoint >= 0x20000;
  return inIdeographBlock && categoryOf(codePoint) === "Lo" && !listedNames().has(codePoint);
}

export function nameOf(codePoint: number): string | undefined {
  if (isUnifiedIdeograph(codePoint)) return IDEOGRAPH_PREFIX + codePoint.toString(16).toUpperCase();
  return listedNames().get(codePoint);
}

function indexNames(): Map<string, string> {
  const index = new Map<string, string>();
  for (const [codePoint, name] of listedNames()) index.set(name, characterOf(codePoint));
  for (const entry of inflate(compressed.otherNames()).split(";")) {
    const [name, codePoints] = entry.split(":");
    index.set(name, textOf(codePoints.split(",").map((digits) => Number.parseInt(digits, 16))));
  }
  return index;
}

/** The character, or named sequence of characters, with this name or alias. */
export function lookupName(name: string): string | undefined {
  if (name.startsWith(IDEOGRAPH_PREFIX)) {
    const digits = name.slice(IDEOGRAPH_PREFIX.length);
    const codePoint = /^[0-9A-F]{4,5}$/.test(digits) ? Number.parseInt(digits, 16) : 0;
    return isUnifiedIdeograph(codePoint) ? characterOf(codePoint) : undefined;
  }
  textsByName ??= indexNames();
  const found = textsByName.get(name.replace(/[a-z]+/g, (letters) => letters.toUpperCase()));
  // CPython ignores case in listed names, but not in the names that it computes.
  const first = found?.charCodeAt(0) ?? 0;
  const isSyllable = first >= FIRST_SYLLABLE && first <= LAST_SYLLABLE;
  return isSyllable && name !== nameOf(first) ? undefined : found;
}

/** The code point that `\N{name}` stands for. Named sequences do not count. */
export function lookupCharacter(name: string): number | undefined {
  const text = lookupName(name);
  const codePoint = text?.codePointAt(0);
  return codePoint !== undefined && text === characterOf(codePoint) ? codePoint : undefined;
}

/** The decomposition as the database spells it, such as `<compat> 0044 017E`; empty if none. */
export function decompositionOf(codePoint: number): string {
  decompositions ??= unpackSparse(inflate(compressed.decompositions()), (mapping) => mapping);
  return decompositions.get(codePoint) ?? "";
}
