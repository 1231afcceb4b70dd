// The instructions that suspend a frame: `yield`, `yield from`, `await` and `async for`.

import { NONE } from "../constants.ts";
import { type Block, Instruction } from "../flowgraph/graph.ts";
import { NO_POSITION, type Position } from "../location-table.ts";
import { Intrinsic1, Op } from "../opcodes.ts";
import { label } from "./emitter.ts";
import type { Unit } from "./unit.ts";

/** RESUME's argument: what the frame was suspended in. */
export enum Resumption {
  Yield = 1,
  YieldFrom,
  Await,
}

/** GET_AWAITABLE's argument, which only words its error. */
export enum Awaited {
  Expression,
  Enter,
  Exit,
}

export function yieldValue(u: Unit, at: Position): void {
  if (u.block.isGenerator && u.isCoroutine) u.emit(at, Op.CALL_INTRINSIC_1, Intrinsic1.ASYNC_GEN_WRAP);
  u.emit(at, Op.YIELD_VALUE);
  u.emit(at, Op.RESUME, Resumption.Yield);
}

/** Passes values to and from the iterator on the stack until it ends, and leaves its result. */
export function delegate(u: Unit, at: Position, resumption: Resumption): void {
  const send = label();
  const thrown = label();
  const end = label();
  u.load(at, NONE);
  u.place(send);
  u.jump(at, Op.SEND, end);
  // `throw()` may end the iterator too, which shows as a StopIteration at the yield.
  u.jump(at, Op.SETUP_FINALLY, thrown);
  u.emit(at, Op.YIELD_VALUE);
  u.emit(NO_POSITION, Op.POP_BLOCK);
  u.emit(at, Op.RESUME, resumption);
  u.jump(at, Op.JUMP_NO_INTERRUPT, send);
  u.place(thrown);
  u.emit(at, Op.CLEANUP_THROW);
  u.place(end);
  u.emit(at, Op.END_SEND);
}

export function awaitValue(u: Unit, at: Position, awaited: Awaited): void {
  u.emit(at, Op.GET_AWAITABLE, awaited);
  delegate(u, at, Resumption.Await);
}

/** Awaits the next item of the asynchronous iterator on the stack. StopAsyncIteration leads to `exhausted`. */
export function awaitNext(u: Unit, at: Position, exhausted: Block): void {
  u.jump(at, Op.SETUP_FINALLY, exhausted);
  u.emit(at, Op.GET_ANEXT);
  delegate(u, at, Resumption.Await);
  u.emit(at, Op.POP_BLOCK);
}

/** Wraps the whole body, so that a StopIteration that escapes it becomes a RuntimeError (PEP 479). */
export function guardStopIteration(u: Unit): void {
  const handler = label();
  u.entry.instructions.unshift(new Instruction(Op.SETUP_CLEANUP, 0, NO_POSITION, handler));
  u.load(NO_POSITION, NONE);
  u.emit(NO_POSITION, Op.RETURN_VALUE);
  u.place(handler);
  u.emit(NO_POSITION, Op.CALL_INTRINSIC_1, Intrinsic1.STOPITERATION_ERROR);
  u.emit(NO_POSITION, Op.RERAISE, 1);
}
