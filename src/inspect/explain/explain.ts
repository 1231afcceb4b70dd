// `%explain`: finds the outermost operation of a statement, evaluates its operands, and chooses the explanation.

import { BINARY_OPS } from "../../compiler/codegen/expressions.ts";
import { BINARY_SYMBOLS } from "../../compiler/opcodes.ts";
import { PyDescriptor } from "../../core/descriptors.ts";
import { dictType, PyDict } from "../../core/dict.ts";
import { typeError, valueError } from "../../core/errors.ts";
import { isExactInt } from "../../core/int.ts";
import { listType, PyList } from "../../core/list.ts";
import type { Value } from "../../core/object.ts";
import { PySet, setType } from "../../core/set.ts";
import { CompareOp } from "../../core/slots.ts";
import type { PyType } from "../../core/type.ts";
import { typeName, typeOf } from "../../core/type-of.ts";
import type { CompareOperator, Expr, NodeOf, Operator, Stmt } from "../../syntax/ast.ts";
import { staticBase } from "../../types/type/instance-layout.ts";
import { explainAppend } from "./append.ts";
import { explainAttribute } from "./attribute.ts";
import { explainComparison, explainOperator } from "./dispatch.ts";
import type { Explanation } from "./explanation.ts";
import { explainLongArithmetic } from "./long-arithmetic.ts";
import { explainDictInsertion, explainDictLookup, explainSetInsertion, explainSetLookup } from "./tables.ts";

export interface Context {
  evaluate(operand: Expr): Value;
  readonly limit: number;
}

const FORMS = "d[k], d.get(k), k in d, d[k] = v, s.add(k), items.append(x), obj.name, a + b, a += b or a < b";

const COMPARISONS: Partial<Record<CompareOperator, CompareOp>> = {
  Lt: CompareOp.LT,
  LtE: CompareOp.LE,
  Eq: CompareOp.EQ,
  NotEq: CompareOp.NE,
  Gt: CompareOp.GT,
  GtE: CompareOp.GE,
};

/** Whether the object's method is a native one of `base`, and no subclass's replacement. */
function inherits(object: Value, method: string, base: PyType): boolean {
  const found = typeOf(object).lookup(method);
  return found instanceof PyDescriptor && found.owner === base;
}

function unknownMethod(object: Value, method: string, known: string): never {
  throw typeError(
    `explain knows the ${method} of ${known}, not that of ${typeName(object)}. %%calls records any operation.`,
  );
}

function dictWith(method: string, object: Value): PyDict {
  return object instanceof PyDict && inherits(object, method, dictType)
    ? object
    : unknownMethod(object, method, "dict");
}

function ofSubscript({ value, slice }: NodeOf<"Subscript">, { evaluate, limit }: Context): Explanation {
  const dict = dictWith("__getitem__", evaluate(value));
  const ifAbsent =
    dict.type.lookup("__missing__") === undefined
      ? ", so KeyError is raised"
      : ", so `__missing__` is called";
  return explainDictLookup(dict, evaluate(slice), ifAbsent, limit);
}

function ofMembership(key: Value, container: Value, limit: number): Explanation {
  if (container instanceof PyDict && inherits(container, "__contains__", dictType))
    return explainDictLookup(container, key, "", limit);
  if (container instanceof PySet && inherits(container, "__contains__", staticBase(container.type)))
    return explainSetLookup(container, key, limit);
  return unknownMethod(container, "__contains__", "dict and set");
}

function ofComparison(
  { left, ops, comparators }: NodeOf<"Compare">,
  { evaluate, limit }: Context,
): Explanation | undefined {
  if (ops.length > 1) return undefined;
  if (ops[0] === "In" || ops[0] === "NotIn")
    return ofMembership(evaluate(left), evaluate(comparators[0]), limit);
  const op = COMPARISONS[ops[0]];
  return op === undefined ? undefined : explainComparison(evaluate(left), op, evaluate(comparators[0]));
}

function ofCall(
  { func, args, keywords }: NodeOf<"Call">,
  { evaluate, limit }: Context,
): Explanation | undefined {
  if (func.kind !== "Attribute" || keywords.length > 0 || args.some(({ kind }) => kind === "Starred"))
    return undefined;
  if (func.attr === "get" && (args.length === 1 || args.length === 2))
    return explainDictLookup(
      dictWith("get", evaluate(func.value)),
      evaluate(args[0]),
      ", so the default is returned",
      limit,
    );
  if (args.length !== 1 || (func.attr !== "append" && func.attr !== "add")) return undefined;
  const self = evaluate(func.value);
  if (self instanceof PyList && inherits(self, func.attr, listType))
    return explainAppend(self, evaluate(args[0]), limit);
  if (self instanceof PySet && inherits(self, func.attr, setType))
    return explainSetInsertion(self, evaluate(args[0]), limit);
  return unknownMethod(self, func.attr, func.attr === "add" ? "set" : "list");
}

function ofOperator(
  left: Value,
  operator: Operator,
  right: Value,
  isInplace: boolean,
  limit: number,
): Explanation {
  const op = BINARY_OPS[operator];
  const symbol = BINARY_SYMBOLS[op as number];
  if (isExactInt(left) && isExactInt(right) && (symbol === "+" || symbol === "-" || symbol === "*"))
    return explainLongArithmetic(BigInt(left), symbol, BigInt(right), limit);
  return explainOperator(left, op, right, isInplace);
}

function ofExpression(node: Expr, context: Context): Explanation | undefined {
  const { evaluate, limit } = context;
  switch (node.kind) {
    case "Subscript":
      return ofSubscript(node, context);
    case "Compare":
      return ofComparison(node, context);
    case "Call":
      return ofCall(node, context);
    case "Attribute":
      return explainAttribute(evaluate(node.value), node.attr, limit);
    case "BinOp":
      return ofOperator(evaluate(node.left), node.op, evaluate(node.right), false, limit);
    default:
      return undefined;
  }
}

function ofStatement(node: Stmt, context: Context): Explanation | undefined {
  const { evaluate, limit } = context;
  if (node.kind === "Expr") return ofExpression(node.value, context);
  if (node.kind === "AugAssign") {
    const target = evaluate({ ...node.target, ctx: "Load" } as Expr);
    return ofOperator(target, node.op, evaluate(node.value), true, limit);
  }
  if (node.kind !== "Assign" || node.targets.length > 1 || node.targets[0].kind !== "Subscript")
    return undefined;
  const { value: owner, slice } = node.targets[0];
  const value = evaluate(node.value);
  return explainDictInsertion(dictWith("__setitem__", evaluate(owner)), evaluate(slice), value, limit);
}

export function explain(statements: readonly Stmt[], context: Context): Explanation {
  const explanation = statements.length === 1 ? ofStatement(statements[0], context) : undefined;
  if (explanation === undefined) throw valueError(`explain takes one operation: ${FORMS}`);
  return explanation;
}
