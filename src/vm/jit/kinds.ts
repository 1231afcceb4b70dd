// The classes of value that translated code tells apart. A set of kinds is their bitwise or.

import { PyDict } from "../../core/dict.ts";
import { PyFloat } from "../../core/float.ts";
import { PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { PySet } from "../../core/set.ts";
import { None } from "../../core/singletons.ts";
import { PyTuple } from "../../core/tuple.ts";

/** Each is of the exact type. */
export enum Kind {
  NOTHING = 0,
  /** An int from 0 to 2**31 - 1. */
  NATURAL = 1 << 0,
  /** An int from -2**31 to -1. */
  NEGATIVE = 1 << 1,
  /** Any other int that is a JS number. */
  WIDE = 1 << 2,
  BIG = 1 << 3,
  FLOAT = 1 << 4,
  /** A str that is a JS string. */
  STR = 1 << 5,
  BOOL = 1 << 6,
  NONE = 1 << 7,
  LIST = 1 << 8,
  TUPLE = 1 << 9,
  DICT = 1 << 10,
  SET = 1 << 11,
  OTHER = 1 << 12,
  /** The NULL below a callable, or an unbound variable. */
  NULL = 1 << 13,

  INT32 = NATURAL | NEGATIVE,
  NUMBER = INT32 | WIDE,
  INT = NUMBER | BIG,
  REAL = NUMBER | FLOAT,
  VALUE = NULL - 1,
  ANY = VALUE | NULL,
}

export function kindOf(value: Value | undefined): Kind {
  if (typeof value === "number")
    return (value | 0) !== value ? Kind.WIDE : value < 0 ? Kind.NEGATIVE : Kind.NATURAL;
  if (typeof value === "string") return Kind.STR;
  if (typeof value === "boolean") return Kind.BOOL;
  if (typeof value === "bigint") return Kind.BIG;
  if (value === undefined) return Kind.NULL;
  const layout = value.constructor;
  if (layout === PyFloat) return Kind.FLOAT;
  if (layout === PyList) return Kind.LIST;
  if (layout === PyTuple) return Kind.TUPLE;
  if (layout === PyDict) return Kind.DICT;
  if (layout === PySet) return Kind.SET;
  return value === None ? Kind.NONE : Kind.OTHER;
}

/** Whether there are some `kinds`, and all are among `allowed`. */
export function within(kinds: Kind, allowed: Kind): boolean {
  return kinds !== Kind.NOTHING && (kinds & ~allowed) === 0;
}

/** The widest test first, so that a set of kinds takes the fewest. */
const TESTS: readonly [Kind, (js: string) => string][] = [
  [Kind.NUMBER, (js) => `typeof ${js} === "number"`],
  [Kind.INT32, (js) => `typeof ${js} === "number" && (${js} | 0) === ${js}`],
  [Kind.NATURAL, (js) => `typeof ${js} === "number" && (${js} & 0x7fffffff) === ${js}`],
  [Kind.BIG, (js) => `typeof ${js} === "bigint"`],
  [Kind.STR, (js) => `typeof ${js} === "string"`],
  [Kind.BOOL, (js) => `typeof ${js} === "boolean"`],
  [Kind.NONE, (js) => `${js} === rt.None`],
  [Kind.FLOAT, (js) => `${js}.constructor === rt.PyFloat`],
  [Kind.LIST, (js) => `${js}.constructor === rt.PyList`],
  [Kind.TUPLE, (js) => `${js}.constructor === rt.PyTuple`],
  [Kind.DICT, (js) => `${js}.constructor === rt.PyDict`],
  [Kind.SET, (js) => `${js}.constructor === rt.PySet`],
];

/** JavaScript that is true only of a value of these kinds. */
export function kindTest(js: string, kinds: Kind): string {
  const tests: string[] = [];
  for (const [kind, test] of TESTS) {
    if ((kinds & kind) !== kind) continue;
    tests.push(test(js));
    kinds &= ~kind;
  }
  return tests.length === 1 ? tests[0] : `(${tests.join(" || ")})`;
}

/** The kinds that are cheapest to test for and include these: any number stands for all numbers. */
export function widen(kinds: Kind): Kind {
  return kinds & Kind.NUMBER ? kinds | Kind.NUMBER : kinds;
}

export function describeKinds(kinds: Kind): string[] {
  const names = [
    "int",
    "int",
    "int",
    "big int",
    "float",
    "str",
    "bool",
    "None",
    "list",
    "tuple",
    "dict",
    "set",
    "object",
  ];
  return [...new Set(names.filter((_, bit) => kinds & (1 << bit)))];
}
