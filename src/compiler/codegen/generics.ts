// Type parameters and `type` statements (PEP 695).

import type { Expr, NodeOf, TypeParam } from "../../syntax/ast.ts";
import { NONE, strConstant } from "../constants.ts";
import { NO_POSITION } from "../location-table.ts";
import { Intrinsic1, Intrinsic2, Op } from "../opcodes.ts";
import { makeFunction } from "./closures.ts";
import { accessName } from "./names.ts";
import type { Unit } from "./unit.ts";

const CONSTRUCTORS = {
  TypeVar: Intrinsic1.TYPEVAR,
  ParamSpec: Intrinsic1.PARAMSPEC,
  TypeVarTuple: Intrinsic1.TYPEVARTUPLE,
} as const;

/** A bound is evaluated only when asked for, so it is compiled as a function. */
function lazyBound(u: Unit, parameter: TypeParam, bound: Expr): void {
  const inner = u.nested("type parameters", parameter.name, parameter, bound.lineno);
  inner.expression(bound);
  inner.emit(parameter, Op.RETURN_VALUE);
  makeFunction(u, parameter, inner.finish());
  const intrinsic =
    bound.kind === "Tuple" ? Intrinsic2.TYPEVAR_WITH_CONSTRAINTS : Intrinsic2.TYPEVAR_WITH_BOUND;
  u.emit(parameter, Op.CALL_INTRINSIC_2, intrinsic);
}

/** Binds each type parameter, and leaves the tuple of them all. */
export function typeParameters(u: Unit, parameters: readonly TypeParam[]): void {
  for (const parameter of parameters) {
    u.load(parameter, strConstant(parameter.name));
    if (parameter.kind === "TypeVar" && parameter.bound) lazyBound(u, parameter, parameter.bound);
    else u.emit(parameter, Op.CALL_INTRINSIC_1, CONSTRUCTORS[parameter.kind]);
    u.emit(parameter, Op.COPY, 1);
    accessName(u, parameter, parameter.name, "Store");
  }
  u.emit(parameters[0], Op.BUILD_TUPLE, parameters.length);
}

/** Starts the hidden function in which a generic definition is evaluated. */
export function genericScope(
  u: Unit,
  name: string,
  parameters: readonly TypeParam[],
  firstlineno: number,
): Unit {
  return u.nested("type parameters", `<generic parameters of ${name}>`, parameters, firstlineno);
}

export function typeAlias(u: Unit, node: NodeOf<"TypeAlias">): void {
  const name = (node.name as NodeOf<"Name">).id;
  const isGeneric = node.type_params.length > 0;
  const scope = isGeneric ? genericScope(u, name, node.type_params, node.lineno) : u;
  scope.load(node, strConstant(name));
  if (isGeneric) typeParameters(scope, node.type_params);
  else scope.load(node, NONE);

  const value = scope.nested("function", name, node, node.lineno);
  // The first constant would be taken for a docstring.
  value.constant(NONE);
  value.expression(node.value);
  makeFunction(scope, node, value.finishWithValue(node));
  scope.emit(node, Op.BUILD_TUPLE, 3);
  scope.emit(node, Op.CALL_INTRINSIC_1, Intrinsic1.TYPEALIAS);

  if (isGeneric) {
    u.emit(node, Op.PUSH_NULL);
    makeFunction(u, node, scope.finishWithValue(NO_POSITION));
    u.emit(node, Op.CALL, 0);
  }
  accessName(u, node, name, "Store");
}
