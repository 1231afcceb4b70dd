// `for` over the built-in iterables. Each loop gets its own copy of the iterator's few steps, so V8 sees
// only that loop's values there, and can often do without the iterator.

import { Op } from "../../../compiler/opcodes.ts";
import type { Layout } from "../../../core/object.ts";
import { PyRangeIterator } from "../../../core/range.ts";
import { None } from "../../../core/singletons.ts";
import { PyDictItemIterator } from "../../../types/dict/iterators.ts";
import { PyEnumerate, PyZip } from "../../../types/iterators/adapters.ts";
import { PyListIterator } from "../../../types/list/iterators.ts";
import { PyTupleIterator } from "../../../types/tuple/tuple.ts";
import type { Builder } from "../builder.ts";
import { Kind } from "../kinds.ts";
import type { Operand } from "../operand.ts";
import { expectSlot, expectType, usualType } from "./exact-type.ts";
import { iterateStr } from "./strs.ts";
import { newTuple } from "./tuples.ts";

/** Pushes a new iterator. If that is for the GET_ITER that follows, the iterable is never made. */
export function pushIterator(b: Builder, layout: Layout, fields: string): true {
  const iterator = b.bind(`new ${b.constant(layout)}(${fields})`, Kind.OTHER);
  return b.push({ ...iterator, isIterator: b.instruction.op !== Op.GET_ITER });
}

export function getIterator(b: Builder): boolean {
  if (b.top.isIterator) return b.push({ js: b.pop().js });
  if (iterateStr(b)) return true;
  const iterable = b.pop();
  const kinds = b.site?.left;
  if (kinds === Kind.LIST) return pushIterator(b, PyListIterator, b.expect(iterable, kinds));
  if (kinds === Kind.TUPLE) return pushIterator(b, PyTupleIterator, b.expect(iterable, kinds));
  const slot = expectSlot(b, iterable, usualType(b), "tp_iter");
  return slot !== undefined && b.pushCall(`${slot}(${iterable.js})`, Kind.OTHER);
}

/** Leaves the loop if the condition holds, after any last statement. */
type End = (condition: string, last?: string) => void;
/** Gives the next item. */
type Step = (b: Builder, iterator: string, end: End) => Operand;

const listStep: Step = (b, iterator, end) => {
  const items = b.bind(`${iterator}.list?.items`).js;
  end(`${items} === undefined || ${iterator}.index >= ${items}.length`, `${iterator}.list = undefined;`);
  const item = b.bind(`${items}[${iterator}.index++]`);
  b.discard({ js: items });
  return item;
};

const tupleStep: Step = (b, iterator, end) => {
  const source = `${iterator}.source`;
  end(`${source} === undefined || ${iterator}.index >= ${source}.size`, `${source} = undefined;`);
  return b.bind(`${source}.at(${iterator}.index++)`);
};

const rangeStep: Step = (b, iterator, end) => {
  end(`${iterator}.remaining <= 0`);
  const item = b.bind(`${iterator}.value`, Kind.NUMBER);
  b.emit(`${iterator}.value = ${item.js} + ${iterator}.step; ${iterator}.remaining--;`);
  return item;
};

/** A pair that is no tuple yet, for the UNPACK_SEQUENCE that follows. */
export function pairOf(left: Operand, right: Operand): Operand {
  const js = newTuple([left.js, right.js]);
  return { js, deferred: { operator: ",", left, right }, fact: { kinds: Kind.TUPLE } };
}

const enumerateStep: Step = (b, iterator, end) => {
  b.guard(`typeof ${iterator}.index === "number" && ${iterator}.index < 2 ** 52`);
  b.emit(b.position());
  const item = b.bind(`${iterator}.source.next()`);
  end(`${item.js} === undefined`);
  return pairOf(b.bind(`${iterator}.index++`, Kind.NUMBER), item);
};

const zipStep: Step = (b, iterator, end) => {
  b.guard(`${iterator}.sources.length === 2`);
  b.emit(b.position());
  const [left, right] = [0, 1].map((position) => {
    const item = b.bind(`${iterator}.sources[${position}].next()`);
    end(`${item.js} === undefined`, `${iterator}.end(${position});`);
    return item;
  });
  return pairOf(left, right);
};

const itemStep: Step = (b, iterator, end) => {
  b.emit(b.position());
  const dict = b.bind(`${iterator}.storage`).js;
  const entry = b.bind(`${dict} === undefined ? -1 : ${iterator}.advance(${dict})`, Kind.INT32).js;
  end(`${entry} < 0`);
  const pair = pairOf(b.bind(`${dict}.keys[${entry}]`), b.bind(`${dict}.values[${entry}]`));
  b.discard({ js: dict });
  return pair;
};

const STEPS = new Map<unknown, Step>([
  [PyListIterator, listStep],
  [PyTupleIterator, tupleStep],
  [PyRangeIterator, rangeStep],
]);
const PAIR_STEPS = new Map<unknown, Step>([
  [PyEnumerate, enumerateStep],
  [PyZip, zipStep],
  [PyDictItemIterator, itemStep],
]);

export function nextItem(b: Builder): boolean {
  const type = usualType(b);
  const step =
    STEPS.get(type?.layout) ?? (b.nextOp === Op.UNPACK_SEQUENCE ? PAIR_STEPS.get(type?.layout) : undefined);
  if (type === undefined || step === undefined || !expectType(b, b.top, type)) return false;
  return b.push(step(b, b.top.js, endWith(b, b.stack.slice(0, -1))));
}

/** `yield from` a list, a tuple or a range, whose result is None. */
export function sendToSequence(b: Builder): boolean {
  const sent = b.pop();
  const type = usualType(b);
  const step = STEPS.get(type?.layout);
  if (type === undefined || step === undefined || !expectType(b, b.top, type)) return false;
  b.expectSame(sent, None);
  return b.push(step(b, b.top.js, endWith(b, [...b.stack, b.literal(None)])));
}

function endWith(b: Builder, stack: readonly Operand[]): End {
  return (condition, last = "") =>
    b.emit(`if (${condition}) { ${last} ${b.jump(b.instruction.target, stack)} }`);
}
