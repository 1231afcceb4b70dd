// A sweep: find out which watched objects have died, and do for them what CPython would have done.
//
// Among the dead, reference counting is played out. An object that no other dead object refers to goes
// first: its finaliser runs, and then its weak references are cleared. What it held waits for the next
// round, because the finaliser may have made it reachable again. What is left over hangs from a cycle,
// and stays until the cycles are collected too.

import { collectNow } from "../../core/collector.ts";
import { asException } from "../../core/errors.ts";
import { hooks } from "../../core/hooks.ts";
import { PyObject } from "../../core/object.ts";
import { activations, thread } from "../../core/thread.ts";
import { hasType } from "../../core/type-of.ts";
import { dropSpent, watched, watchedCount } from "../../core/watched.ts";
import { passiveTargets, type WeakHolder, type WeakTarget } from "../../core/weak-target.ts";
import { call1 } from "../../protocols/call.ts";
import { ioBaseType } from "../io/base.ts";
import { areAllAccountedFor, isProvenAlive, noteDeadCycle } from "./proofs.ts";
import { type ObjectRecord, Snapshot } from "./snapshot.ts";

/** How many fields a snapshot takes in, beyond a few for each watched object. */
const STATEMENT_FIELDS = 20_000;
const COLLECTION_FIELDS = 2_000_000;
const FIELDS_PER_OBJECT = 64;
/** Each round costs a collection, so the links of a longer chain of finalisers all go in one. */
const CAREFUL_ROUNDS = 8;

/** `isSweeping` keeps a finaliser from starting another sweep. */
export const sweeps = { isSweeping: false, collected: 0, withCycles: 0 };

/** With `collectsCycles`, this is `gc.collect()`. */
export function sweep(collectsCycles: boolean): void {
  if (sweeps.isSweeping) return;
  sweeps.isSweeping = true;
  try {
    for (let round = 1; round <= 2 * CAREFUL_ROUNDS; round++) {
      if (!sweepOnce(collectsCycles, round > CAREFUL_ROUNDS) || areAllAccountedFor(collectsCycles)) break;
    }
  } finally {
    sweeps.isSweeping = false;
  }
}

/** A watched object while it is let go: either it is proven alive, or it has a record, or only its target. */
interface Loan {
  held: PyObject | undefined;
  record: ObjectRecord | undefined;
  target: WeakTarget | undefined;
}

interface Loans {
  readonly snapshot: Snapshot;
  readonly finalizable: Loan[];
  readonly weaklyReferenced: Loan[];
}

function lend(objects: PyObject[], snapshot: Snapshot | undefined): Loan[] {
  return objects.map((object) => {
    const held = isProvenAlive(object) ? object : undefined;
    return { held, record: held ? undefined : snapshot?.add(object), target: object.weakTarget };
  });
}

/** A function of its own, so that no variable is left holding an object. */
function letGo(collectsCycles: boolean): Loans {
  dropSpent();
  const fields = collectsCycles ? COLLECTION_FIELDS : STATEMENT_FIELDS;
  const snapshot = new Snapshot(fields + FIELDS_PER_OBJECT * watchedCount());
  const finalizable = lend(watched.finalizable, snapshot);
  // A record is all that keeps a weakly referenced object in a cycle alive until the cycles' turn.
  const weaklyReferenced = lend(watched.weaklyReferenced, collectsCycles ? undefined : snapshot);
  for (const { held, target } of weaklyReferenced) {
    target?.loosenHolders();
    if (held === undefined) target?.letGo();
  }
  snapshot.take();
  watched.finalizable.length = watched.weaklyReferenced.length = 0;
  activations.fill(undefined, thread.depth + 1);
  thread.stop = undefined;
  return { snapshot, finalizable, weaklyReferenced };
}

function objectOf({ held, record, target }: Loan): PyObject | undefined {
  return held ?? (record?.object as PyObject | undefined) ?? target?.referent;
}

/** Whether any Python code ran, which may have dropped more. */
function sweepOnce(collectsCycles: boolean, isHasty: boolean): boolean {
  const loans = letGo(collectsCycles);
  collectNow();
  const dead = loans.snapshot.restore();
  const finalizable = new Set(loans.finalizable.map((loan) => loan.record));
  const { freed, due } = countReferences(dead, finalizable, isHasty);
  const stuck = due.length > 0 ? [] : dead.filter((record) => record.referrers > 0);
  const garbage = collectsCycles ? stuck : [];
  sweeps.withCycles = collectsCycles ? 0 : sweeps.withCycles + Math.sign(stuck.length);
  sweeps.collected += garbage.filter(({ object }) => object instanceof PyObject).length;

  // The weak references into a cycle go before its finalisers run, and those inside it go silently.
  const silenced = new WeakSet(garbage.map(({ object }) => object as object));
  const targets = [...freed, ...garbage].map(({ target }) => target);
  for (const { target } of loans.weaklyReferenced) targets.push(hasDied(target) ? target : undefined);
  for (const target of passiveTargets)
    if (hasDied(target) && passiveTargets.delete(target)) targets.push(target);
  const holders = targets.flatMap((target) => target?.clear() ?? []);

  const finalized = new Set([...due, ...garbage.filter((record) => finalizable.has(record))]);
  takeBack(loans, finalized, due.length === 0);
  const callers = holders.filter((holder) => holder.callback !== undefined);
  for (const holder of callers) runCallback(holder, silenced.has(holder));
  for (const { object } of finalized) runFinalizer(object as PyObject);
  loans.snapshot.discard();
  return finalized.size > 0 || callers.length > 0;
}

function hasDied(target: WeakTarget | undefined): boolean {
  return target?.isCleared === false && target.referent === undefined;
}

/** The dead whose count falls to zero: those that are simply freed, and those whose finaliser is due. */
function countReferences(dead: ObjectRecord[], finalizable: Set<unknown>, isHasty: boolean) {
  const freed: ObjectRecord[] = [];
  const due: ObjectRecord[] = [];
  const stack = dead.filter((record) => record.referrers === 0).reverse();
  for (let record = stack.pop(); record !== undefined; record = stack.pop()) {
    const hasFinalizer = finalizable.has(record);
    (hasFinalizer ? due : freed).push(record);
    if (hasFinalizer && !isHasty) continue;
    for (const child of record.deadChildren.reverse()) if (--child.referrers === 0) stack.push(child);
  }
  return { freed, due };
}

/** Watches again those that are not done with. Once things have settled, the dead among them are in cycles. */
function takeBack(loans: Loans, finalized: Set<unknown>, isSettled: boolean): void {
  const keep = (list: PyObject[], loan: Loan) => {
    const object = objectOf(loan) as PyObject;
    list.push(object);
    loan.held = undefined;
    if (isSettled && loan.record?.isDead) noteDeadCycle(object);
  };
  for (const loan of loans.finalizable) if (!finalized.has(loan.record)) keep(watched.finalizable, loan);
  for (const loan of loans.weaklyReferenced) {
    if (loan.target?.isCleared !== false) continue;
    loan.target.hold(objectOf(loan) as PyObject);
    keep(watched.weaklyReferenced, loan);
  }
}

function runCallback(holder: WeakHolder, isSilenced: boolean): void {
  const { callback } = holder;
  holder.callback = undefined;
  try {
    if (callback !== undefined && !isSilenced) call1(callback, holder);
  } catch (thrown) {
    hooks.unraisable(asException(thrown), callback);
  }
}

function runFinalizer(object: PyObject): void {
  try {
    object.type.tp_finalize?.(object);
  } catch (thrown) {
    hooks.unraisable(asException(thrown), object);
  }
}

/** At exit, what is left is finalised from the oldest. Streams have a later turn, the outermost first. */
export function finalizeSurvivors(areStreams: boolean): void {
  sweeps.isSweeping = true;
  dropSpent();
  const survivors = watched.finalizable.filter((object) => hasType(object, ioBaseType) === areStreams);
  for (const object of areStreams ? survivors.reverse() : survivors) runFinalizer(object);
}
