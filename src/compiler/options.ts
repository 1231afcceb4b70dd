// What the compiler is handed besides the tree.

import type { ConstantValue, Operator, UnaryOperator } from "../syntax/ast.ts";
import { SourceError, type Warn } from "../syntax/errors.ts";

/**
 * Python's own operations on constants, so that the compiler needs no second arithmetic.
 * An operation that raises gives `undefined`, and is left to raise at run time.
 */
export interface ConstantOperations {
  unary(op: UnaryOperator, operand: ConstantValue): ConstantValue | undefined;
  binary(op: Operator, left: ConstantValue, right: ConstantValue): ConstantValue | undefined;
  subscript(container: ConstantValue, index: ConstantValue): ConstantValue | undefined;
  /** The distinct items, in the order in which a frozenset of them iterates. */
  distinct(items: readonly ConstantValue[]): ConstantValue[];
  repr(value: ConstantValue): string;
}

export interface CompileOptions {
  readonly filename: string;
  /** The `__future__` bits in force before the source adds its own. */
  readonly futureFlags: number;
  /** 1 drops assertions, 2 also docstrings. */
  readonly optimize: number;
  readonly allowTopLevelAwait: boolean;
  readonly operations: ConstantOperations;
  readonly warn: Warn;
}

/** How deeply nodes may nest. The first stage to walk a tree checks it. */
export const MAX_TREE_DEPTH = 10_000;

export function treeTooDeep(): SourceError {
  return new SourceError("RecursionError", "maximum recursion depth exceeded during compilation");
}
