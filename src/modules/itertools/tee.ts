// tee. The copies read one linked list of blocks, which is freed behind the slowest of them.

import { runtimeError, valueError } from "../../core/errors.ts";
import { checkItemCount } from "../../core/limits.ts";
import { PyList } from "../../core/list.ts";
import { isExact, PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { emptyTuple, PyTuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { callMethod, tryGetAttr } from "../../protocols/attribute.ts";
import { toSsize } from "../../protocols/convert.ts";
import { getIter, isIterator } from "../../protocols/iteration.ts";
import { badArgument } from "../../types/define/converters.ts";
import { defineType } from "../../types/define/type.ts";
import { defineTool, pickling, stateItems, tools } from "./define.ts";

const BLOCK_LENGTH = 57;

class PyTeeBlock extends PyObject {
  items: Value[] = [];
  following: PyTeeBlock | undefined = undefined;
  isReading = false;

  constructor(readonly source: PyObject) {
    super();
  }

  itemAt(index: number): Value | undefined {
    if (index < this.items.length) return this.items[index];
    if (this.isReading) throw runtimeError("cannot re-enter the tee iterator");
    this.isReading = true;
    try {
      const item = this.source.next();
      if (item !== undefined) this.items.push(item);
      return item;
    } finally {
      this.isReading = false;
    }
  }
}

const blockType = staticType("itertools._tee_dataobject", PyTeeBlock, {
  flags: TypeFlag.HAVE_GC,
  basicsize: 496,
});
tools.push(blockType);

defineType(blockType, (t) => {
  t.onNew("teedataobject(iterable, values: list, next, /)", (_type, source, { items }, following) => {
    const canFollow =
      following === None || (following instanceof PyTeeBlock && items.length === BLOCK_LENGTH);
    if (!isIterator(source) || items.length > BLOCK_LENGTH || !canFollow)
      throw valueError("Invalid arguments");
    const block = new PyTeeBlock(source);
    block.items = items.slice();
    block.following = following instanceof PyTeeBlock ? following : undefined;
    return block;
  });
  pickling(t, (self) => [[self.source, new PyList(self.items.slice()), self.following ?? None]]);
});

class PyTee extends PyObject {
  constructor(
    public block: PyTeeBlock,
    public index: number,
  ) {
    super();
  }

  override next(): Value | undefined {
    if (this.index === BLOCK_LENGTH) {
      this.block.following ??= new PyTeeBlock(this.block.source);
      this.block = this.block.following;
      this.index = 0;
    }
    const item = this.block.itemAt(this.index);
    if (item !== undefined) this.index++;
    return item;
  }
}

function teeOf(iterator: PyObject): PyTee {
  return iterator instanceof PyTee
    ? new PyTee(iterator.block, iterator.index)
    : new PyTee(new PyTeeBlock(iterator), 0);
}

defineTool("_tee", PyTee, 48, "An iterator that can be copied.", (t) => {
  t.onNew("_tee(iterable, /)", (_type, iterable) => teeOf(getIter(iterable)));
  t.method("__copy__()", "An independent iterator at the same place.", teeOf);
  pickling(
    t,
    (self) => [[emptyTuple], new PyTuple([self.block, self.index])],
    (self, state) => {
      const [block, position] = stateItems(state, 2);
      if (!(block instanceof PyTeeBlock)) throw badArgument("argument 1", blockType.name, block);
      const index = toSsize(position);
      if (index < 0 || index > block.items.length) throw valueError("Index out of range");
      self.block = block;
      self.index = index;
    },
  );
});

export function tee(iterable: Value, count: number): PyTuple {
  if (count < 0) throw valueError("n must be >= 0");
  if (count === 0) return emptyTuple;
  checkItemCount(count);
  const iterator = getIter(iterable);
  const copies: Value[] = [tryGetAttr(iterator, "__copy__") === undefined ? teeOf(iterator) : iterator];
  while (copies.length < count)
    copies.push(isExact(copies[0], PyTee) ? teeOf(copies[0]) : callMethod(copies[0], "__copy__"));
  return new PyTuple(copies);
}
