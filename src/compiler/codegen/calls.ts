// Calls. Below the arguments lie two slots: NULL and a callable, or a method's function and its `self`.

import type { Expr, Keyword, NodeOf } from "../../syntax/ast.ts";
import { syntaxErrorAt } from "../../syntax/errors.ts";
import { strConstant, tupleConstant } from "../constants.ts";
import { NO_POSITION, type Position } from "../location-table.ts";
import { Op } from "../opcodes.ts";
import { Def } from "../symtable/block.ts";
import { fromAttributeName, loadAttribute } from "./attributes.ts";
import { collection, dict, isStarred, MAX_STACKED } from "./displays.ts";
import { refuseDebugTarget } from "./names.ts";
import type { Unit } from "./unit.ts";
import { checkCallee } from "./warnings.ts";

export function checkKeywords(keywords: readonly Keyword[]): void {
  if (keywords.length === 0) return;
  const seen = new Set<string>();
  for (const keyword of keywords) {
    if (keyword.arg === undefined) continue;
    refuseDebugTarget(keyword, keyword.arg);
    if (seen.has(keyword.arg)) throw syntaxErrorAt(`keyword argument repeated: ${keyword.arg}`, keyword);
    seen.add(keyword.arg);
  }
}

function unpacks(args: readonly Expr[], keywords: readonly Keyword[]): boolean {
  return args.some(isStarred) || keywords.some(({ arg }) => arg === undefined);
}

function stackArguments(u: Unit, at: Position, args: readonly Expr[], keywords: readonly Keyword[]): void {
  u.expressions(args);
  if (keywords.length === 0) return;
  for (const { value } of keywords) u.expression(value);
  u.emit(at, Op.KW_NAMES, u.constant(tupleConstant(keywords.map(({ arg }) => strConstant(arg ?? "")))));
}

function keywordDict(u: Unit, at: Position, keywords: readonly Keyword[]): void {
  const { lineno, col_offset, end_lineno, end_col_offset } = at;
  const keys = keywords.map(({ arg }): Expr | undefined =>
    arg === undefined
      ? undefined
      : {
          kind: "Constant",
          value: strConstant(arg),
          prefix: undefined,
          lineno,
          col_offset,
          end_lineno,
          end_col_offset,
        },
  );
  const values = keywords.map(({ value }) => value);
  dict(u, at, keys, values, { merge: Op.DICT_MERGE, runLength: keywords.length, filling: NO_POSITION });
}

/** Calls what is on the stack, under `stacked` positional arguments that are there already. */
export function callWith(
  u: Unit,
  at: Position,
  stacked: number,
  args: readonly Expr[],
  keywords: readonly Keyword[],
): void {
  if (args.length + 2 * keywords.length <= MAX_STACKED && !unpacks(args, keywords)) {
    stackArguments(u, at, args, keywords);
    u.emit(at, Op.CALL, stacked + args.length + keywords.length);
    return;
  }
  if (stacked === 0 && args.length === 1 && args[0].kind === "Starred") u.expression(args[0].value);
  else collection(u, at, "Tuple", args, stacked);
  if (keywords.length > 0) keywordDict(u, at, keywords);
  u.emit(at, Op.CALL_FUNCTION_EX, Number(keywords.length > 0));
}

/** What is called on an imported name is most likely a module's function, and no method. */
function isMethodCall(u: Unit, owner: Expr, { args, keywords }: NodeOf<"Call">): boolean {
  if (owner.kind === "Name" && u.moduleSymbol(owner.id) & Def.IMPORT) return false;
  return (
    args.length + keywords.length + Number(keywords.length > 0) < MAX_STACKED && !unpacks(args, keywords)
  );
}

export function call(u: Unit, node: NodeOf<"Call">): void {
  const { func, args, keywords } = node;
  checkKeywords(keywords);
  if (func.kind === "Attribute" && isMethodCall(u, func.value, node)) {
    loadAttribute(u, func, true);
    stackArguments(u, fromAttributeName(func, func), args, keywords);
    u.emit(fromAttributeName(node, func), Op.CALL, args.length + keywords.length);
    return;
  }
  checkCallee(u, func);
  u.emit(func, Op.PUSH_NULL);
  u.expression(func);
  callWith(u, node, 0, args, keywords);
}
