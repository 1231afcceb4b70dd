// What stands on the value stack while a routine is being translated.

import type { Value } from "../../core/object.ts";
import type { PyType } from "../../core/type.ts";
import { Kind } from "./kinds.ts";

/** What is known of the value in a JS variable at one point in the code. */
export interface Fact {
  readonly kinds: Kind;
  readonly constant?: Value;
  /** Of an int: it is from 0 to 2**64 - 1. */
  readonly isWord?: boolean;
  /** Of a float local: its double is at hand. */
  readonly isUnboxed?: boolean;
  /** Of the copy of a global, or of a dict's entry: no code has run that could have changed it. */
  readonly isCurrent?: boolean;
  /** The variables that it was computed from. It is current only while they keep their values. */
  readonly derivedFrom?: readonly string[];
}

export type Facts = Map<string, Fact>;

export const UNKNOWN: Fact = { kinds: Kind.ANY };

/** An int operation or a pair, not yet made in case its consumer needs only part of it (see fast/big-ints.ts). */
export interface Deferred {
  readonly operator: string;
  readonly left: Operand;
  readonly right: Operand;
}

export interface Operand {
  /** A variable or a literal; for a deferred operation, an expression that does it. */
  js: string;
  /** Whether `js` is a float's bare double, which must be boxed before anything else sees it. */
  isDouble?: boolean;
  deferred?: Deferred;
  /** Set for a literal. What is known of a variable is in the builder's facts. */
  fact?: Fact;
  /** Of a method: the type that its `self`, next on the stack, is known to have. */
  receiver?: PyType;
  /** Of a method: what it is likely to be, where the call's own profile cannot tell. */
  typical?: Value;
  /** Of a tuple that has just been built: its items, if all are constants. */
  items?: readonly Value[];
  /** It stands for an iterable that GET_ITER is about to take, and is already the iterator. */
  isIterator?: boolean;
}

export function uses(operand: Operand, variable: string): boolean {
  const { deferred } = operand;
  return deferred ? uses(deferred.left, variable) || uses(deferred.right, variable) : operand.js === variable;
}

/** What holds on both of two paths. */
export function meet(a: Facts, b: Facts): Facts {
  const facts: Facts = new Map();
  for (const [variable, left] of a) {
    const right = b.get(variable);
    if (right === undefined) continue;
    const constant = left.constant === right.constant ? left.constant : undefined;
    facts.set(variable, {
      kinds: left.kinds | right.kinds,
      constant,
      isUnboxed: left.isUnboxed && right.isUnboxed, // A global that is known to be a constant has not been copied.
      isCurrent:
        left.isCurrent &&
        right.isCurrent &&
        left.constant === right.constant &&
        left.derivedFrom === right.derivedFrom,
      derivedFrom: left.derivedFrom,
    });
  }
  return facts;
}

/** A JS literal for any text. The escapes keep it from being mistaken for `rt.x` or a jump. */
export function quote(text: string): string {
  return JSON.stringify(text).replace(/[.@]/g, (character) => `\\x${character.charCodeAt(0).toString(16)}`);
}

/** `object.property`, for any name. */
export function property(object: string, name: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(name) ? `${object}.${name}` : `${object}[${quote(name)}]`;
}
