// `break`, `continue` and `return`. Each carries its own copy of the cleanup for everything it leaves.

import type { NodeOf } from "../../syntax/ast.ts";
import { syntaxErrorAt } from "../../syntax/errors.ts";
import { NONE } from "../constants.ts";
import { NO_POSITION, type Position } from "../location-table.ts";
import { Op } from "../opcodes.ts";
import { accessName } from "./names.ts";
import { Awaited, awaitValue } from "./suspension.ts";
import type { Enclosure, Unit } from "./unit.ts";

/** Calls the `__exit__` on the stack as for a block that raised nothing. */
export function exitContext(u: Unit, at: Position, isAsync: boolean): void {
  for (let i = 0; i < 3; i++) u.load(at, NONE);
  u.emit(at, Op.CALL, 2);
  if (isAsync) awaitValue(u, at, Awaited.Exit);
  u.emit(at, Op.POP_TOP);
}

/** Ends `except ... as name`. The store comes first because the body may have deleted the name itself. */
export function unbindException(u: Unit, at: Position, name: string | undefined): void {
  if (name === undefined) return;
  u.load(at, NONE);
  accessName(u, at, name, "Store");
  accessName(u, at, name, "Del");
}

/**
 * Leaves one enclosure, keeping the value on top of the stack there if `carriesValue`.
 * Returns the position for what follows, which is none once code from another line has run.
 */
function leave(u: Unit, at: Position, enclosure: Enclosure, carriesValue: boolean): Position {
  const exposeNext = (where: Position): void => {
    if (carriesValue) u.emit(where, Op.SWAP, 2);
  };
  switch (enclosure.kind) {
    case "for":
    case "return value":
      exposeNext(at);
      u.emit(at, Op.POP_TOP);
      return at;
    case "try-except":
      u.emit(at, Op.POP_BLOCK);
      return at;
    case "try-finally":
      u.emit(at, Op.POP_BLOCK);
      if (carriesValue) u.within(at, { kind: "return value" }, () => u.statements(enclosure.finalbody));
      else u.statements(enclosure.finalbody);
      return NO_POSITION;
    case "finally":
      exposeNext(at);
      u.emit(at, Op.POP_TOP);
      exposeNext(at);
      u.emit(at, Op.POP_BLOCK);
      u.emit(at, Op.POP_EXCEPT);
      return at;
    case "except body":
      if (enclosure.name !== undefined) u.emit(at, Op.POP_BLOCK);
      exposeNext(at);
      u.emit(at, Op.POP_BLOCK);
      u.emit(at, Op.POP_EXCEPT);
      unbindException(u, at, enclosure.name);
      return at;
    case "with":
    case "async with":
      u.emit(enclosure.at, Op.POP_BLOCK);
      exposeNext(enclosure.at);
      exitContext(u, enclosure.at, enclosure.kind === "async with");
      return NO_POSITION;
    case "except*":
      throw syntaxErrorAt("'break', 'continue' and 'return' cannot appear in an except* block", at);
    default:
      return at;
  }
}

/** Leaves the enclosures above the first `kept`. A `finally` body is generated outside its own `try`. */
function leaveAll(u: Unit, at: Position, kept: number, carriesValue: boolean): Position {
  const enclosures = u.enclosures.slice(kept);
  for (const enclosure of enclosures.toReversed()) {
    u.enclosures.pop();
    at = leave(u, at, enclosure, carriesValue);
  }
  u.enclosures.push(...enclosures);
  return at;
}

export function loopJump(u: Unit, node: NodeOf<"Break" | "Continue">): void {
  const isBreak = node.kind === "Break";
  const index = u.enclosures.findLastIndex(({ kind }) => kind === "for" || kind === "while");
  u.emit(node, Op.NOP);
  const at = leaveAll(u, node, index + 1, false);
  const loop: Enclosure | undefined = u.enclosures[index];
  if (loop?.kind !== "for" && loop?.kind !== "while") {
    throw syntaxErrorAt(isBreak ? "'break' outside loop" : "'continue' not properly in loop", node);
  }
  if (isBreak) leave(u, at, loop, false);
  u.jump(at, Op.JUMP, isBreak ? loop.exit : loop.next);
}

export function returnStatement(u: Unit, node: NodeOf<"Return">): void {
  const { value } = node;
  if (!u.block.isFunctionLike) throw syntaxErrorAt("'return' outside function", node);
  if (value && u.isCoroutine && u.block.isGenerator)
    throw syntaxErrorAt("'return' with value in async generator", node);
  // A constant is loaded after the cleanup, and so need not be carried through it.
  const carriesValue = value !== undefined && value.kind !== "Constant";
  const onOneLine = value?.lineno === node.lineno;
  let at: Position = onOneLine && !carriesValue ? value : node;
  if (carriesValue) u.expression(value);
  else if (value) u.emit(value, Op.NOP);
  if (!onOneLine) u.emit(node, Op.NOP);
  at = leaveAll(u, at, 0, carriesValue);
  if (!carriesValue) u.load(at, value?.kind === "Constant" ? value.value : NONE);
  u.emit(at, Op.RETURN_VALUE);
}
