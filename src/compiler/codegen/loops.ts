// `while`, `for` and `async for`.

import type { NodeOf } from "../../syntax/ast.ts";
import { syntaxErrorAt } from "../../syntax/errors.ts";
import { NO_POSITION } from "../location-table.ts";
import { Op } from "../opcodes.ts";
import { jumpIf } from "./conditions.ts";
import { label } from "./emitter.ts";
import { awaitNext } from "./suspension.ts";
import type { Unit } from "./unit.ts";

/** The test is generated twice, so that an iteration takes one jump rather than two. */
export function whileLoop(u: Unit, node: NodeOf<"While">): void {
  const next = label();
  const body = label();
  const otherwise = label();
  const exit = label();
  u.place(next);
  u.within(node, { kind: "while", next, exit }, () => {
    jumpIf(u, node.test, false, otherwise);
    u.place(body);
    u.statements(node.body);
    jumpIf(u, node.test, true, body);
  });
  u.place(otherwise);
  u.statements(node.orelse);
  u.place(exit);
}

export function forLoop(u: Unit, node: NodeOf<"For">): void {
  const next = label();
  const exhausted = label();
  const exit = label();
  u.within(node, { kind: "for", next, exit }, () => {
    u.expression(node.iter);
    u.emit(node.iter, Op.GET_ITER);
    u.place(next);
    u.jump(node.iter, Op.FOR_ITER, exhausted);
    u.emit(node.target, Op.NOP);
    u.place(label());
    u.expression(node.target);
    u.statements(node.body);
    u.jump(NO_POSITION, Op.JUMP, next);
  });
  u.place(exhausted);
  u.emit(NO_POSITION, Op.END_FOR);
  u.statements(node.orelse);
  u.place(exit);
}

export function requireAsync(u: Unit, node: NodeOf<"AsyncFor" | "AsyncWith">): void {
  if (u.awaitsAtTopLevel) {
    u.isCoroutine = true;
  } else if (u.kind !== "async function") {
    throw syntaxErrorAt(`'async ${node.kind === "AsyncFor" ? "for" : "with"}' outside async function`, node);
  }
}

export function asyncForLoop(u: Unit, node: NodeOf<"AsyncFor">): void {
  requireAsync(u, node);
  const next = label();
  const exhausted = label();
  const exit = label();
  u.expression(node.iter);
  u.emit(node.iter, Op.GET_AITER);
  u.place(next);
  u.within(node, { kind: "for", next, exit }, () => {
    awaitNext(u, node, exhausted);
    u.expression(node.target);
    u.statements(node.body);
    u.jump(NO_POSITION, Op.JUMP, next);
  });
  u.place(exhausted);
  u.emit(node.iter, Op.END_ASYNC_FOR);
  u.statements(node.orelse);
  u.place(exit);
}
