// `def` and `lambda`.

import type { Arguments, Expr, NodeOf } from "../../syntax/ast.ts";
import { CodeFlag } from "../code-unit.ts";
import { docstringOf, NONE, strConstant, tupleConstant } from "../constants.ts";
import { NO_POSITION, type Position } from "../location-table.ts";
import { FunctionPart, Intrinsic2, Op } from "../opcodes.ts";
import { parametersOf } from "../symtable/collect.ts";
import { unparse } from "../unparse.ts";
import { makeFunction } from "./closures.ts";
import { label } from "./emitter.ts";
import { genericScope, typeParameters } from "./generics.ts";
import { accessName, refuseDebugTarget } from "./names.ts";
import { guardStopIteration } from "./suspension.ts";
import type { Unit } from "./unit.ts";

type FunctionDefinition = NodeOf<"FunctionDef" | "AsyncFunctionDef">;

function checkParameters(args: Arguments): void {
  for (const parameter of parametersOf(args)) refuseDebugTarget(parameter, parameter.arg);
}

function setSignature(u: Unit, args: Arguments): void {
  u.argcount = args.posonlyargs.length + args.args.length;
  u.posonlyargcount = args.posonlyargs.length;
  u.kwonlyargcount = args.kwonlyargs.length;
  u.flags = (args.vararg ? CodeFlag.VARARGS : 0) | (args.kwarg ? CodeFlag.VARKEYWORDS : 0);
}

/** Pushes the tuple of defaults and the dict of keyword defaults, and tells which there are. */
function defaults(u: Unit, at: Position, args: Arguments): number {
  let parts = 0;
  if (args.defaults.length > 0) {
    u.expressions(args.defaults);
    u.emit(at, Op.BUILD_TUPLE, args.defaults.length);
    parts |= FunctionPart.DEFAULTS;
  }
  const named = args.kwonlyargs.filter((_, index) => args.kw_defaults[index]);
  if (named.length > 0) {
    for (const value of args.kw_defaults) if (value) u.expression(value);
    u.load(at, tupleConstant(named.map(({ arg }) => strConstant(u.mangle(arg)))));
    u.emit(at, Op.BUILD_CONST_KEY_MAP, named.length);
    parts |= FunctionPart.KEYWORD_DEFAULTS;
  }
  return parts;
}

export function annotation(u: Unit, at: Position, node: Expr): void {
  if (u.keepsAnnotationsAsText) {
    u.load(node, strConstant(unparse(node, u.compilation.options.operations.repr)));
  } else if (node.kind === "Starred") {
    // `*args: *Ts` is annotated with the one item of Ts.
    u.expression(node.value);
    u.emit(at, Op.UNPACK_SEQUENCE, 1);
  } else {
    u.expression(node);
  }
}

/** Pushes the annotations as one flat tuple of names and values, if there are any. */
function annotations(u: Unit, node: FunctionDefinition): number {
  const { args, posonlyargs, vararg, kwonlyargs, kwarg } = node.args;
  let count = 0;
  const add = (name: string, value: Expr | undefined): void => {
    if (!value) return;
    u.load(node, strConstant(u.mangle(name)));
    annotation(u, node, value);
    count += 2;
  };
  for (const parameter of args.concat(posonlyargs, vararg ?? [], kwonlyargs, kwarg ?? [])) {
    add(parameter.arg, parameter.annotation);
  }
  add("return", node.returns);
  if (count === 0) return 0;
  u.emit(node, Op.BUILD_TUPLE, count);
  return FunctionPart.ANNOTATIONS;
}

function plainFunction(u: Unit, node: FunctionDefinition, firstlineno: number, defaultParts: number): void {
  const parts = defaultParts | annotations(u, node);
  const inner = u.nested(
    node.kind === "FunctionDef" ? "function" : "async function",
    node.name,
    node,
    firstlineno,
  );
  const docstring = u.compilation.options.optimize < 2 ? docstringOf(node.body) : undefined;
  inner.constant(docstring?.value ?? NONE);
  setSignature(inner, node.args);
  inner.place(label());
  const body = () => inner.statements(docstring ? node.body.slice(1) : node.body);
  if (inner.block.isGenerator || inner.isCoroutine) {
    inner.within(NO_POSITION, { kind: "generator body" }, body);
    guardStopIteration(inner);
  } else {
    body();
  }
  makeFunction(u, node, inner.finish(), parts);
}

/** The defaults are evaluated outside the scope of the type parameters, and passed in as arguments. */
function genericFunction(u: Unit, node: FunctionDefinition, firstlineno: number): void {
  u.emit(node, Op.PUSH_NULL);
  const parts = defaults(u, node, node.args);
  const count = (parts & FunctionPart.DEFAULTS ? 1 : 0) + (parts & FunctionPart.KEYWORD_DEFAULTS ? 1 : 0);
  if (count === 2) u.emit(node, Op.SWAP, 2);

  const scope = genericScope(u, node.name, node.type_params, firstlineno);
  typeParameters(scope, node.type_params);
  for (let slot = 0; slot < count; slot++) scope.emit(node, Op.LOAD_FAST, slot);
  plainFunction(scope, node, firstlineno, parts);
  scope.emit(node, Op.SWAP, 2);
  scope.emit(node, Op.CALL_INTRINSIC_2, Intrinsic2.SET_FUNCTION_TYPE_PARAMS);
  scope.argcount = count;

  makeFunction(u, node, scope.finishWithValue(NO_POSITION));
  if (count > 0) u.emit(node, Op.SWAP, count + 1);
  u.emit(node, Op.CALL, count);
}

/** Evaluates the decorators, has `define` push the object, then decorates and binds it. */
export function decorated(
  u: Unit,
  node: FunctionDefinition | NodeOf<"ClassDef">,
  define: (firstlineno: number) => void,
): void {
  const decorators = node.decorator_list;
  u.expressions(decorators);
  define((decorators.at(0) ?? node).lineno);
  // The decorator sits where a method's function would, and the object where its `self` would.
  for (const decorator of decorators.toReversed()) u.emit(decorator, Op.CALL, 0);
  accessName(u, node, node.name, "Store");
}

export function functionDefinition(u: Unit, node: FunctionDefinition): void {
  checkParameters(node.args);
  refuseDebugTarget(node, node.name);
  decorated(u, node, (firstlineno) => {
    if (node.type_params.length > 0) genericFunction(u, node, firstlineno);
    else plainFunction(u, node, firstlineno, defaults(u, node, node.args));
  });
}

export function lambda(u: Unit, node: NodeOf<"Lambda">): void {
  checkParameters(node.args);
  const parts = defaults(u, node, node.args);
  const inner = u.nested("lambda", "<lambda>", node, node.lineno);
  // The first constant would be taken for a docstring.
  inner.constant(NONE);
  setSignature(inner, node.args);
  inner.expression(node.body);
  makeFunction(u, node, inner.finishWithValue(inner.block.isGenerator ? NO_POSITION : node.body), parts);
}
