// `match`. Each pattern consumes the subject on top of the stack, and either falls through or fails.

import type { ConstantValue, NodeOf, Pattern } from "../../syntax/ast.ts";
import { syntaxErrorAt } from "../../syntax/errors.ts";
import { intConstant, NONE, strConstant, tupleConstant } from "../constants.ts";
import { NO_POSITION, type Position } from "../location-table.ts";
import { BinaryOp, Op } from "../opcodes.ts";
import { compare, jumpIf } from "./conditions.ts";
import { unpack } from "./displays.ts";
import { label } from "./emitter.ts";
import { accessName, refuseDebugTarget } from "./names.ts";
import { PatternState } from "./pattern-state.ts";
import type { Unit } from "./unit.ts";

function isWildcard(node: Pattern): boolean {
  return (node.kind === "MatchAs" || node.kind === "MatchStar") && node.name === undefined;
}

function subpattern(state: PatternState, node: Pattern): void {
  const { mayBeIrrefutable } = state;
  state.mayBeIrrefutable = true;
  pattern(state, node);
  state.mayBeIrrefutable = mayBeIrrefutable;
}

/** Matches the values that were just unpacked, the first on top. */
function matchUnpacked(state: PatternState, patterns: readonly Pattern[], wildcardAt?: Position): void {
  state.working += patterns.length;
  for (const node of patterns) {
    state.working--;
    if (wildcardAt && isWildcard(node)) state.u.emit(wildcardAt, Op.POP_TOP);
    else subpattern(state, node);
  }
}

function requireLength(state: PatternState, at: Position, operator: "Eq" | "GtE", length: number): void {
  state.u.emit(at, Op.GET_LEN);
  state.u.load(at, intConstant(length));
  compare(state.u, at, operator);
  state.fail(at);
}

/** MATCH_KEYS and MATCH_CLASS leave a tuple of values, or None for a failure. */
function unpackUnlessNone(state: PatternState, at: Position, count: number): void {
  state.u.emit(at, Op.COPY, 1);
  state.u.load(at, NONE);
  compare(state.u, at, "IsNot");
  state.working++;
  state.fail(at);
  state.working--;
  state.u.emit(at, Op.UNPACK_SEQUENCE, count);
}

function asPattern(state: PatternState, node: NodeOf<"MatchAs">): void {
  if (node.pattern) {
    state.u.emit(node, Op.COPY, 1);
    state.working++;
    pattern(state, node.pattern);
    state.working--;
  } else if (!state.mayBeIrrefutable) {
    const what = node.name === undefined ? "wildcard" : `name capture '${node.name}'`;
    throw syntaxErrorAt(`${what} makes remaining patterns unreachable`, node);
  }
  state.capture(node, node.name);
}

function sequencePattern(state: PatternState, node: NodeOf<"MatchSequence">): void {
  const { u } = state;
  const { patterns } = node;
  const star = patterns.findIndex(({ kind }) => kind === "MatchStar");
  if (patterns.findLastIndex(({ kind }) => kind === "MatchStar") !== star) {
    throw syntaxErrorAt("multiple starred names in sequence pattern", node);
  }
  state.working++;
  u.emit(node, Op.MATCH_SEQUENCE);
  state.fail(node);
  if (star < 0) requireLength(state, node, "Eq", patterns.length);
  else if (patterns.length > 1) requireLength(state, node, "GtE", patterns.length - 1);

  if (!patterns.every(isWildcard) && (star < 0 || !isWildcard(patterns[star]))) {
    state.working--;
    unpack(u, node, patterns.length, star, "sequence pattern");
    matchUnpacked(state, patterns);
    return;
  }
  // Around `*_` the items are fetched by index, so that a long sequence is not copied.
  patterns.forEach((item, index) => {
    if (isWildcard(item)) return;
    u.emit(node, Op.COPY, 1);
    if (index < star) {
      u.load(node, intConstant(index));
    } else {
      u.emit(node, Op.GET_LEN);
      u.load(node, intConstant(patterns.length - index));
      u.emit(node, Op.BINARY_OP, BinaryOp.SUBTRACT);
    }
    u.emit(node, Op.BINARY_SUBSCR);
    subpattern(state, item);
  });
  state.working--;
  u.emit(node, Op.POP_TOP);
}

function checkKeys(u: Unit, node: NodeOf<"MatchMapping">): void {
  const { distinct, repr } = u.compilation.options.operations;
  const literals: ConstantValue[] = [];
  for (const key of node.keys) {
    if (key.kind === "Constant") literals.push(key.value);
    else if (key.kind !== "Attribute") {
      throw syntaxErrorAt("mapping pattern keys may only match literals and attribute lookups", node);
    }
  }
  if (distinct(literals).length === literals.length) return;
  const repeated = literals.find((_, index) => distinct(literals.slice(0, index + 1)).length <= index);
  throw syntaxErrorAt(`mapping pattern checks duplicate key (${repr(repeated ?? NONE)})`, node);
}

function mappingPattern(state: PatternState, node: NodeOf<"MatchMapping">): void {
  const { u } = state;
  const size = node.keys.length;
  state.working++;
  u.emit(node, Op.MATCH_MAPPING);
  state.fail(node);
  if (size === 0 && node.rest === undefined) {
    state.working--;
    u.emit(node, Op.POP_TOP);
    return;
  }
  if (size > 0) requireLength(state, node, "GtE", size);
  checkKeys(u, node);
  u.expressions(node.keys);
  u.emit(node, Op.BUILD_TUPLE, size);
  state.working++;
  u.emit(node, Op.MATCH_KEYS);
  unpackUnlessNone(state, node, size);
  matchUnpacked(state, node.patterns);
  state.working -= 2;
  if (node.rest === undefined) {
    u.emit(node, Op.POP_TOP);
    u.emit(node, Op.POP_TOP);
    return;
  }
  // `**rest` is a copy of the subject, from which the matched keys are deleted.
  u.emit(node, Op.BUILD_MAP, 0);
  u.emit(node, Op.SWAP, 3);
  u.emit(node, Op.DICT_UPDATE, 2);
  u.emit(node, Op.UNPACK_SEQUENCE, size);
  for (let left = size; left > 0; left--) {
    u.emit(node, Op.COPY, left + 1);
    u.emit(node, Op.SWAP, 2);
    u.emit(node, Op.DELETE_SUBSCR);
  }
  state.capture(node, node.rest);
}

function classPattern(state: PatternState, node: NodeOf<"MatchClass">): void {
  const { u } = state;
  node.kwd_attrs.forEach((name, index) => {
    refuseDebugTarget(node.kwd_patterns[index], name);
    const repeat = node.kwd_attrs.indexOf(name, index + 1);
    if (repeat >= 0)
      throw syntaxErrorAt(`attribute name repeated in class pattern: ${name}`, node.kwd_patterns[repeat]);
  });
  const patterns = node.patterns.concat(node.kwd_patterns);
  u.expression(node.cls);
  u.load(node, tupleConstant(node.kwd_attrs.map(strConstant)));
  u.emit(node, Op.MATCH_CLASS, node.patterns.length);
  unpackUnlessNone(state, node, patterns.length);
  matchUnpacked(state, patterns, node);
}

/** Shuffles an alternative's captured values into the order that the first alternative leaves. */
function alignCaptures(branch: PatternState, at: Position, order: readonly string[]): void {
  const { captures } = branch;
  for (let place = order.length - 1; place >= 0; place--) {
    const found = captures.indexOf(order[place]);
    if (found === place) continue;
    const moved = captures.splice(0, found + 1);
    captures.splice(place - found, 0, ...moved);
    for (const _ of moved) branch.sink(at, place + 1);
  }
}

function orPattern(state: PatternState, node: NodeOf<"MatchOr">): void {
  const { u } = state;
  const matched = label();
  let order: readonly string[] = [];
  node.patterns.forEach((alternative, index) => {
    const branch = new PatternState(u, state.mayBeIrrefutable && index === node.patterns.length - 1);
    u.emit(alternative, Op.COPY, 1);
    pattern(branch, alternative);
    if (index === 0) order = branch.captures;
    if (branch.captures.length !== order.length || !order.every((name) => branch.captures.includes(name))) {
      throw syntaxErrorAt("alternative patterns bind different names", node);
    }
    alignCaptures(branch, alternative, order);
    u.jump(alternative, Op.JUMP, matched);
    branch.placeLadder(alternative);
  });
  u.emit(node, Op.POP_TOP);
  state.fail(node, Op.JUMP);

  // The new captures go below the subject, the working values and the earlier captures.
  u.place(matched);
  const depth = order.length + 1 + state.working + state.captures.length;
  for (const name of order) {
    state.sink(node, depth);
    state.noteCapture(node, name);
  }
  u.emit(node, Op.POP_TOP);
}

function pattern(state: PatternState, node: Pattern): void {
  const { u } = state;
  switch (node.kind) {
    case "MatchValue":
      if (node.value.kind !== "Constant" && node.value.kind !== "Attribute") {
        throw syntaxErrorAt("patterns may only match literals and attribute lookups", node);
      }
      u.expression(node.value);
      compare(u, node, "Eq");
      state.fail(node);
      break;
    case "MatchSingleton":
      u.load(node, node.value);
      compare(u, node, "Is");
      state.fail(node);
      break;
    case "MatchStar":
      state.capture(node, node.name);
      break;
    case "MatchAs":
      asPattern(state, node);
      break;
    case "MatchSequence":
      sequencePattern(state, node);
      break;
    case "MatchMapping":
      mappingPattern(state, node);
      break;
    case "MatchClass":
      classPattern(state, node);
      break;
    case "MatchOr":
      orPattern(state, node);
      break;
  }
}

export function matchStatement(u: Unit, node: NodeOf<"Match">): void {
  const end = label();
  const last = node.cases[node.cases.length - 1];
  // A final `case _` needs no subject.
  const hasDefault = node.cases.length > 1 && isWildcard(last.pattern);
  const tested = hasDefault ? node.cases.slice(0, -1) : node.cases;
  u.expression(node.subject);
  tested.forEach((clause, index) => {
    const at = clause.pattern;
    const keepsSubject = index < tested.length - 1;
    const state = new PatternState(u, clause.guard !== undefined || clause === last);
    if (keepsSubject) u.emit(at, Op.COPY, 1);
    pattern(state, clause.pattern);
    for (const name of state.captures) accessName(u, at, name, "Store");
    if (clause.guard) jumpIf(u, clause.guard, false, state.rung(0));
    if (keepsSubject) u.emit(at, Op.POP_TOP);
    u.statements(clause.body);
    u.jump(NO_POSITION, Op.JUMP, end);
    state.placeLadder(at);
  });
  if (hasDefault) {
    u.emit(last.pattern, Op.NOP);
    if (last.guard) jumpIf(u, last.guard, false, end);
    u.statements(last.body);
  }
  u.place(end);
}
