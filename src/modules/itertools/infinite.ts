// count, cycle and repeat.

import { BinaryOp } from "../../compiler/opcodes.ts";
import { typeError } from "../../core/errors.ts";
import { instantiate } from "../../core/instantiate.ts";
import { int, intValue, isInt } from "../../core/int.ts";
import { PyList } from "../../core/list.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { str } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { shortTypeName } from "../../core/type-of.ts";
import { isNumber, toIndex } from "../../protocols/convert.ts";
import { getIter } from "../../protocols/iteration.ts";
import { binaryOp } from "../../protocols/number.ts";
import { repeatItems } from "../../protocols/sequence.ts";
import { joinReprs } from "../../protocols/text.ts";
import { CONVERTERS } from "../../types/define/converters.ts";
import { successor } from "../../types/iterators/adapters.ts";
import { PyListIterator } from "../../types/list/iterators.ts";
import { defineTool, pickling, stateItems } from "./define.ts";

class PyCount extends PyObject {
  constructor(
    public value: Value,
    readonly step: Value,
  ) {
    super();
  }

  override next(): Value {
    const { value, step } = this;
    this.value =
      typeof value === "number" && step === 1 ? successor(value) : binaryOp(value, step, BinaryOp.ADD);
    return value;
  }

  get args(): Value[] {
    return isInt(this.step) && intValue(this.step) === 1 ? [this.value] : [this.value, this.step];
  }
}

defineTool("count", PyCount, 40, "Evenly spaced numbers, without end.", (t) => {
  t.slots({ tp_repr: (self) => str(`${shortTypeName(self)}(${joinReprs({ items: self.args })})`) });
  t.onNew("count(start=0, step=1)", (type, start, step) => {
    if (!isNumber(start) || !isNumber(step)) throw typeError("a number is required");
    const countsInts = isInt(start) && isInt(step) && intValue(step) === 1;
    return instantiate(type, PyCount, countsInts ? intValue(start) : start, step);
  });
  pickling(t, (self) => [self.args]);
});

class PyCycle extends PyObject {
  saved = new PyList([]);
  index = 0;
  /** Whether `saved` has the source's items already, as in a copy. */
  isSaved = false;

  constructor(public source: PyObject | undefined) {
    super();
  }

  override next(): Value | undefined {
    if (this.source !== undefined) {
      const item = this.source.next();
      if (item !== undefined) {
        if (!this.isSaved) this.saved.append(item);
        return item;
      }
      this.source = undefined;
    }
    const { items } = this.saved;
    if (this.index >= items.length) this.index = 0;
    return items.length === 0 ? undefined : items[this.index++];
  }
}

defineTool("cycle", PyCycle, 48, "The iterable's items, over and over.", (t) => {
  t.onNew("cycle(iterable, /)", (type, iterable) => instantiate(type, PyCycle, getIter(iterable)));
  pickling(
    t,
    ({ source, saved, index, isSaved }) => {
      if (source !== undefined) return [[source], new PyTuple([saved, isSaved])];
      const rest = new PyListIterator(saved);
      rest.index = index % Math.max(saved.items.length, 1);
      return [[rest], new PyTuple([saved, true])];
    },
    (self, state) => {
      const [saved, isSaved] = stateItems(state, 2);
      self.saved = CONVERTERS.list(saved, "argument 1");
      self.isSaved = toIndex(isSaved) !== 0;
      self.index = 0;
    },
  );
});

class PyRepeat extends PyObject {
  /** `remaining` is -1 when there is no end. */
  constructor(
    readonly item: Value,
    public remaining: number,
  ) {
    super();
  }

  override next(): Value | undefined {
    if (this.remaining === 0) return undefined;
    if (this.remaining > 0) this.remaining--;
    return this.item;
  }

  override takeRest(): Value[] | undefined {
    if (this.remaining < 0) return undefined;
    const items = repeatItems([this.item], this.remaining);
    this.remaining = 0;
    return items;
  }

  get args(): Value[] {
    return this.remaining < 0 ? [this.item] : [this.item, int(BigInt(this.remaining))];
  }
}

defineTool("repeat", PyRepeat, 32, "One object, so many times or without end.", (t) => {
  t.slots({ tp_repr: (self) => str(`${shortTypeName(self)}(${joinReprs({ items: self.args })})`) });
  t.onNew("repeat(object, times: ssize = ?)", (type, item, times) =>
    instantiate(type, PyRepeat, item, times === undefined ? -1 : Math.max(times, 0)),
  );
  t.method("__length_hint__()", "How many items are left.", (self) => {
    if (self.remaining < 0) throw typeError("len() of unsized object");
    return self.args[1];
  });
  pickling(t, (self) => [self.args]);
});
