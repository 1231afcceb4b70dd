// `try` and `with`. SETUP_ and POP_BLOCK only mark what a handler covers, and never run.
// A handler starts with PUSH_EXC_INFO, which keeps the previous exception on the stack for POP_EXCEPT to restore.

import type { ExceptHandler, NodeOf } from "../../syntax/ast.ts";
import { syntaxErrorAt } from "../../syntax/errors.ts";
import type { Block } from "../flowgraph/graph.ts";
import { NO_POSITION, type Position } from "../location-table.ts";
import { Intrinsic2, Op } from "../opcodes.ts";
import { label } from "./emitter.ts";
import { requireAsync } from "./loops.ts";
import { accessName } from "./names.ts";
import { Awaited, awaitValue } from "./suspension.ts";
import type { Unit } from "./unit.ts";
import { exitContext, unbindException } from "./unwinding.ts";

type TryStatement = NodeOf<"Try" | "TryStar">;

/** Starts a covered region. */
function cover(u: Unit, at: Position, setup: Op, handler: Block): void {
  u.jump(at, setup, handler);
  u.place(label());
}

/** Places a handler. If what `generate` emits raises in turn, the previous exception is restored first. */
function handlerAt(u: Unit, at: Position, start: Block, generate: () => void): void {
  const cleanup = label();
  u.place(start);
  u.jump(at, Op.SETUP_CLEANUP, cleanup);
  u.emit(at, Op.PUSH_EXC_INFO);
  generate();
  u.place(cleanup);
  u.emit(NO_POSITION, Op.COPY, 3);
  u.emit(NO_POSITION, Op.POP_EXCEPT);
  u.emit(NO_POSITION, Op.RERAISE, 1);
}

function leaveHandler(u: Unit): void {
  u.emit(NO_POSITION, Op.POP_BLOCK);
  u.emit(NO_POSITION, Op.POP_EXCEPT);
}

function guardedBody(u: Unit, node: TryStatement, handler: Block): void {
  cover(u, node, Op.SETUP_FINALLY, handler);
  u.within(node, { kind: "try-except" }, () => u.statements(node.body));
  u.emit(NO_POSITION, Op.POP_BLOCK);
}

/** Binds or drops the exception, then runs the clause's body, covered by `failed` if that is given. */
function clauseBody(u: Unit, clause: ExceptHandler, failed: Block | undefined): void {
  const { name } = clause;
  if (name === undefined) u.emit(clause, Op.POP_TOP);
  else accessName(u, clause, name, "Store");
  if (failed) u.jump(clause, Op.SETUP_CLEANUP, failed);
  u.place(label());
  u.within(clause, { kind: "except body", name }, () => u.statements(clause.body));
  if (failed) u.emit(NO_POSITION, Op.POP_BLOCK);
}

function exceptClause(u: Unit, clause: ExceptHandler, end: Block): void {
  const noMatch = label();
  if (clause.type) {
    u.expression(clause.type);
    u.emit(clause, Op.CHECK_EXC_MATCH);
    u.jump(clause, Op.POP_JUMP_IF_FALSE, noMatch);
  }
  const failed = clause.name === undefined ? undefined : label();
  clauseBody(u, clause, failed);
  leaveHandler(u);
  unbindException(u, NO_POSITION, clause.name);
  u.jump(NO_POSITION, Op.JUMP, end);
  if (failed) {
    u.place(failed);
    unbindException(u, NO_POSITION, clause.name);
    u.emit(NO_POSITION, Op.RERAISE, 1);
  }
  u.place(noMatch);
}

function tryExcept(u: Unit, node: TryStatement): void {
  const handler = label();
  const end = label();
  guardedBody(u, node, handler);
  u.statements(node.orelse);
  u.jump(NO_POSITION, Op.JUMP, end);
  handlerAt(u, NO_POSITION, handler, () => {
    u.within(node, { kind: "except" }, () => {
      for (const clause of node.handlers) {
        if (!clause.type && clause !== node.handlers.at(-1))
          throw syntaxErrorAt("default 'except:' must be last", clause);
        exceptClause(u, clause, end);
      }
    });
    u.emit(NO_POSITION, Op.RERAISE, 0);
  });
  u.place(end);
}

/** The stack holds the original exception, the list of those that clauses raised, and the unmatched rest. */
function exceptStarClause(u: Unit, clause: ExceptHandler): void {
  const noMatch = label();
  const failed = label();
  const handled = label();
  const next = label();
  if (clause.type) {
    u.expression(clause.type);
    u.emit(clause, Op.CHECK_EG_MATCH);
    u.emit(clause, Op.COPY, 1);
    u.jump(clause, Op.POP_JUMP_IF_NONE, noMatch);
  }
  clauseBody(u, clause, failed);
  unbindException(u, NO_POSITION, clause.name);
  u.jump(NO_POSITION, Op.JUMP, handled);
  u.place(failed);
  unbindException(u, NO_POSITION, clause.name);
  u.emit(NO_POSITION, Op.LIST_APPEND, 3);
  u.emit(NO_POSITION, Op.POP_TOP);
  u.jump(NO_POSITION, Op.JUMP, next);
  u.place(handled);
  u.emit(NO_POSITION, Op.NOP);
  u.jump(NO_POSITION, Op.JUMP, next);
  u.place(noMatch);
  u.emit(clause, Op.POP_TOP);
  u.place(next);
}

function tryExceptStar(u: Unit, node: TryStatement): void {
  const handler = label();
  const combine = label();
  const reraise = label();
  const otherwise = label();
  const end = label();
  guardedBody(u, node, handler);
  u.jump(NO_POSITION, Op.JUMP, otherwise);
  handlerAt(u, NO_POSITION, handler, () => {
    u.emit(node.handlers[0], Op.BUILD_LIST, 0);
    u.emit(node.handlers[0], Op.COPY, 2);
    u.within(node, { kind: "except*" }, () => {
      for (const clause of node.handlers) exceptStarClause(u, clause);
    });
    u.emit(NO_POSITION, Op.LIST_APPEND, 1);
    u.jump(NO_POSITION, Op.JUMP, combine);
    u.place(combine);
    u.emit(NO_POSITION, Op.CALL_INTRINSIC_2, Intrinsic2.PREP_RERAISE_STAR);
    u.emit(NO_POSITION, Op.COPY, 1);
    u.jump(NO_POSITION, Op.POP_JUMP_IF_NOT_NONE, reraise);
    u.emit(NO_POSITION, Op.POP_TOP);
    leaveHandler(u);
    u.jump(NO_POSITION, Op.JUMP, end);
    u.place(reraise);
    u.emit(NO_POSITION, Op.POP_BLOCK);
    u.emit(NO_POSITION, Op.SWAP, 2);
    u.emit(NO_POSITION, Op.POP_EXCEPT);
    u.emit(NO_POSITION, Op.RERAISE, 0);
  });
  u.place(otherwise);
  u.statements(node.orelse);
  u.place(end);
}

/** The `finally` body is generated once for the normal way out, and once for an exception. */
export function tryStatement(u: Unit, node: TryStatement): void {
  const { finalbody } = node;
  const inner = (): void => {
    if (node.handlers.length === 0) u.statements(node.body);
    else if (node.kind === "Try") tryExcept(u, node);
    else tryExceptStar(u, node);
  };
  if (finalbody.length === 0) {
    inner();
    return;
  }
  const handler = label();
  const end = label();
  cover(u, node, Op.SETUP_FINALLY, handler);
  u.within(node, { kind: "try-finally", finalbody }, inner);
  u.emit(NO_POSITION, Op.POP_BLOCK);
  u.statements(finalbody);
  u.jump(NO_POSITION, Op.JUMP, end);
  handlerAt(u, NO_POSITION, handler, () => {
    u.within(NO_POSITION, { kind: "finally" }, () => u.statements(finalbody));
    u.emit(NO_POSITION, Op.RERAISE, 0);
  });
  u.place(end);
}

/** Generates the item at `index` around those after it. `__exit__` stays on the stack meanwhile. */
export function withStatement(u: Unit, node: NodeOf<"With" | "AsyncWith">, index = 0): void {
  const isAsync = node.kind === "AsyncWith";
  const { context_expr: at, optional_vars: target } = node.items[index];
  const handler = label();
  const suppressed = label();
  const end = label();
  if (isAsync) requireAsync(u, node);
  u.expression(at);
  u.emit(at, isAsync ? Op.BEFORE_ASYNC_WITH : Op.BEFORE_WITH);
  if (isAsync) awaitValue(u, at, Awaited.Enter);
  cover(u, at, Op.SETUP_WITH, handler);
  u.within(at, { kind: isAsync ? "async with" : "with", at }, () => {
    if (target) u.expression(target);
    else u.emit(at, Op.POP_TOP);
    if (index + 1 < node.items.length) withStatement(u, node, index + 1);
    else u.statements(node.body);
  });
  u.emit(isAsync ? at : NO_POSITION, Op.POP_BLOCK);
  exitContext(u, at, isAsync);
  u.jump(at, Op.JUMP, end);

  handlerAt(u, at, handler, () => {
    u.emit(at, Op.WITH_EXCEPT_START);
    if (isAsync) awaitValue(u, at, Awaited.Exit);
    u.jump(NO_POSITION, Op.POP_JUMP_IF_TRUE, suppressed);
    u.emit(NO_POSITION, Op.RERAISE, 2);
    u.place(suppressed);
    u.emit(NO_POSITION, Op.POP_TOP);
    leaveHandler(u);
    u.emit(NO_POSITION, Op.POP_TOP);
    u.emit(NO_POSITION, Op.POP_TOP);
    u.jump(NO_POSITION, Op.JUMP, end);
  });
  u.place(end);
}
