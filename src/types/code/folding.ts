// The operations with which the compiler folds constants: the same ones that would run otherwise.

import { BINARY_OPS } from "../../compiler/codegen/expressions.ts";
import type { ConstantOperations } from "../../compiler/options.ts";
import { ignoring } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import type { Value } from "../../core/object.ts";
import { isTrue } from "../../protocols/compare.ts";
import { itemsOf } from "../../protocols/iteration.ts";
import { binaryOp, invert, negative, positive } from "../../protocols/number.ts";
import { getItem } from "../../protocols/sequence.ts";
import { reprText } from "../../protocols/text.ts";
import type { ConstantValue } from "../../syntax/ast.ts";
import { constantOfValue, valueOfConstant } from "./constants.ts";

const UNARY = { Invert: invert, UAdd: positive, USub: negative, Not: (operand: Value) => !isTrue(operand) };

function attempt(operation: () => Value): ConstantValue | undefined {
  return ignoring(Exc.Exception, () => constantOfValue(operation()));
}

export const CONSTANT_OPERATIONS: ConstantOperations = {
  unary: (op, operand) => attempt(() => UNARY[op](valueOfConstant(operand))),
  binary: (op, left, right) =>
    attempt(() => binaryOp(valueOfConstant(left), valueOfConstant(right), BINARY_OPS[op])),
  subscript: (container, index) => attempt(() => getItem(valueOfConstant(container), valueOfConstant(index))),
  distinct: (items) =>
    itemsOf(valueOfConstant({ type: "frozenset", items })).flatMap((item) => constantOfValue(item) ?? []),
  repr: (constant) => reprText(valueOfConstant(constant)),
};
