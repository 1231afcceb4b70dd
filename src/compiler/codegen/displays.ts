// Tuple, list, set and dict displays, f-strings, and unpacking into several targets.

import type { Expr, NodeOf } from "../../syntax/ast.ts";
import { SourceError, syntaxErrorAt } from "../../syntax/errors.ts";
import { constantValues, strConstant, tupleConstant } from "../constants.ts";
import type { Position } from "../location-table.ts";
import { FormatFlag, Intrinsic1, Op } from "../opcodes.ts";
import type { Unit } from "./unit.ts";

/** Beyond this many operands a container is filled item by item, to keep the value stack small. */
export const MAX_STACKED = 30;

export function isStarred(node: Expr): boolean {
  return node.kind === "Starred";
}

/** Builds a container from `stacked` values that are already on the stack, then `items`. */
export function collection(
  u: Unit,
  at: Position,
  kind: "Tuple" | "List" | "Set",
  items: readonly Expr[],
  stacked = 0,
): void {
  const [build, add, extend] =
    kind === "Set"
      ? [Op.BUILD_SET, Op.SET_ADD, Op.SET_UPDATE]
      : [Op.BUILD_LIST, Op.LIST_APPEND, Op.LIST_EXTEND];
  const values = items.length > 2 ? constantValues(items) : undefined;
  if (values) {
    if (kind === "Tuple" && stacked === 0) {
      u.load(at, tupleConstant(values));
      return;
    }
    u.emit(at, build, stacked);
    const { operations } = u.compilation.options;
    u.load(
      at,
      kind === "Set" ? { type: "frozenset", items: operations.distinct(values) } : tupleConstant(values),
    );
    u.emit(at, extend, 1);
  } else {
    const direct = items.length + stacked > MAX_STACKED ? 0 : items.findIndex(isStarred);
    if (direct < 0) {
      u.expressions(items);
      u.emit(at, kind === "Tuple" ? Op.BUILD_TUPLE : build, items.length + stacked);
      return;
    }
    u.expressions(items.slice(0, direct));
    u.emit(at, build, direct + stacked);
    for (const item of items.slice(direct)) {
      u.expression(item.kind === "Starred" ? item.value : item);
      u.emit(at, item.kind === "Starred" ? extend : add, 1);
    }
  }
  if (kind === "Tuple") u.emit(at, Op.CALL_INTRINSIC_1, Intrinsic1.LIST_TO_TUPLE);
}

/** Builds a dict from pairs. `filling` is the position of the instructions that fill a large one. */
function dictOfPairs(
  u: Unit,
  at: Position,
  keys: readonly Expr[],
  values: readonly Expr[],
  filling: Position,
): void {
  const isLarge = 2 * keys.length > MAX_STACKED;
  const constantKeys = keys.length > 1 && !isLarge ? constantValues(keys) : undefined;
  if (constantKeys) {
    u.expressions(values);
    u.load(at, tupleConstant(constantKeys));
    u.emit(at, Op.BUILD_CONST_KEY_MAP, keys.length);
    return;
  }
  if (isLarge) u.emit(filling, Op.BUILD_MAP, 0);
  keys.forEach((key, index) => {
    u.expression(key);
    u.expression(values[index]);
    if (isLarge) u.emit(filling, Op.MAP_ADD, 1);
  });
  if (!isLarge) u.emit(at, Op.BUILD_MAP, keys.length);
}

export interface DictStyle {
  /** DICT_UPDATE lets a later key win, and DICT_MERGE refuses it. */
  readonly merge: Op;
  /** The most pairs that go into one partial dict. */
  readonly runLength: number;
  readonly filling: Position;
}

/** Builds a dict from runs of pairs, and from the `**mapping` wherever a key is missing. */
export function dict(
  u: Unit,
  at: Position,
  keys: readonly (Expr | undefined)[],
  values: readonly Expr[],
  style: DictStyle,
): void {
  if (keys[0] === undefined) u.emit(at, Op.BUILD_MAP, 0);
  for (let start = 0; start < keys.length;) {
    const run: Expr[] = [];
    for (let key = keys[start]; key && run.length < style.runLength; key = keys[start + run.length])
      run.push(key);
    if (run.length > 0) dictOfPairs(u, at, run, values.slice(start, start + run.length), style.filling);
    else u.expression(values[start]);
    if (start > 0 || run.length === 0) u.emit(at, style.merge, 1);
    start += Math.max(run.length, 1);
  }
}

export function dictDisplay(u: Unit, node: NodeOf<"Dict">): void {
  dict(u, node, node.keys, node.values, {
    merge: Op.DICT_UPDATE,
    runLength: MAX_STACKED / 2 + 2,
    filling: node,
  });
}

/** Spreads the sequence on the stack over `count` places, of which the one at `star`, if any, takes the rest. */
export function unpack(u: Unit, at: Position, count: number, star: number, what: string): void {
  if (star < 0) {
    u.emit(at, Op.UNPACK_SEQUENCE, count);
    return;
  }
  if (star > 0xff) throw syntaxErrorAt(`too many expressions in star-unpacking ${what}`, at);
  u.emit(at, Op.UNPACK_EX, star + ((count - star - 1) << 8));
}

export function sequenceDisplay(u: Unit, node: NodeOf<"Tuple" | "List">): void {
  const { elts } = node;
  if (node.ctx === "Load") {
    collection(u, node, node.kind, elts);
  } else if (node.ctx === "Del") {
    u.expressions(elts);
  } else {
    const star = elts.findIndex(isStarred);
    unpack(u, node, elts.length, star, "assignment");
    if (elts.findLastIndex(isStarred) !== star)
      throw syntaxErrorAt("multiple starred expressions in assignment", node);
    for (const target of elts) u.expression(target.kind === "Starred" ? target.value : target);
  }
}

export function joinedString(u: Unit, node: NodeOf<"JoinedStr">): void {
  if (node.values.length <= MAX_STACKED) {
    u.expressions(node.values);
    if (node.values.length !== 1) u.emit(node, Op.BUILD_STRING, node.values.length);
    return;
  }
  u.load(node, strConstant(""));
  u.emit(node, Op.LOAD_ATTR, (u.nameIndex("join") << 1) | 1);
  u.emit(node, Op.BUILD_LIST, 0);
  for (const part of node.values) {
    u.expression(part);
    u.emit(node, Op.LIST_APPEND, 1);
  }
  u.emit(node, Op.CALL, 1);
}

const CONVERSIONS: Readonly<Record<string, FormatFlag>> = {
  s: FormatFlag.STR,
  r: FormatFlag.REPR,
  a: FormatFlag.ASCII,
};

export function formattedValue(u: Unit, node: NodeOf<"FormattedValue">): void {
  u.expression(node.value);
  const conversion = node.conversion === -1 ? 0 : CONVERSIONS[String.fromCharCode(node.conversion)];
  if (conversion === undefined) {
    throw new SourceError("SystemError", `Unrecognized conversion character ${node.conversion}`);
  }
  if (node.format_spec) u.expression(node.format_spec);
  u.emit(node, Op.FORMAT_VALUE, conversion | (node.format_spec ? FormatFlag.HAS_SPEC : 0));
}
