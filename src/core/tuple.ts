// tuple.
//
// Most tuples are short, and an array would be two more objects to make and to reach through. So the first
// four items are fields, and a short tuple gets an array only when someone asks for `items`.

import { PyObject, type Value } from "./object.ts";
import { staticType, TypeFlag } from "./type.ts";

export const ITEM_FIELDS = ["first", "second", "third", "fourth"] as const;
export const SHORT_TUPLE = 4;

export class PyTuple extends PyObject {
  /** See subclass-layout.ts. */
  static readonly hasManySubclasses = true;

  /** Takes the array over: nothing may write to it afterwards. Only a short tuple can be given its fields instead. */
  constructor(
    private array: Value[] | undefined,
    public size = 0,
    public first?: Value,
    public second?: Value,
    public third?: Value,
    public fourth?: Value,
  ) {
    super();
    if (array !== undefined) this.copyFields(array);
  }

  copyFields(array: readonly Value[]): void {
    const size = array.length;
    this.size = size;
    if (size > 0) this.first = array[0];
    if (size > 1) this.second = array[1];
    if (size > 2) this.third = array[2];
    if (size > 3) this.fourth = array[3];
  }

  get items(): Value[] {
    this.array ??= this.shortItems();
    return this.array;
  }

  private shortItems(): Value[] {
    const { size, first, second, third, fourth } = this;
    if (size < 3) return (size === 1 ? [first] : [first, second]) as Value[];
    return (size === 3 ? [first, second, third] : [first, second, third, fourth]) as Value[];
  }

  /** The item at a position that is known to be in range. */
  at(index: number): Value {
    if (index < 2) return (index === 0 ? this.first : this.second) as Value;
    return (index === 2 ? this.third : index === 3 ? this.fourth : this.array?.[index]) as Value;
  }

  /** Whether it is short and holds only primitives, so that hashing or comparing it runs no Python code. */
  get isFlat(): boolean {
    return (
      this.size <= SHORT_TUPLE &&
      typeof this.first !== "object" &&
      typeof this.second !== "object" &&
      typeof this.third !== "object" &&
      typeof this.fourth !== "object"
    );
  }
}

export const tupleType = staticType("tuple", PyTuple, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC | TypeFlag.SEQUENCE | TypeFlag.MATCH_SELF,
  basicsize: 24,
  itemsize: 8,
});

export const emptyTuple = new PyTuple([]);

/** Takes the array over, or drops it if the tuple is short. */
export function tuple(items: Value[]): PyTuple {
  if (items.length > SHORT_TUPLE) return new PyTuple(items);
  if (items.length === 0) return emptyTuple;
  const short = new PyTuple(undefined);
  short.copyFields(items);
  return short;
}

export function single(item: Value): PyTuple {
  return new PyTuple(undefined, 1, item);
}

export function pair(first: Value, second: Value): PyTuple {
  return new PyTuple(undefined, 2, first, second);
}

/** So many items of `head` from `start` on, and then of `tail`. */
export function shortTuple(size: number, head: PyTuple, start: number, tail: PyTuple): PyTuple {
  return new PyTuple(
    undefined,
    size,
    joinedAt(head, tail, start),
    size > 1 ? joinedAt(head, tail, start + 1) : undefined,
    size > 2 ? joinedAt(head, tail, start + 2) : undefined,
    size > 3 ? joinedAt(head, tail, start + 3) : undefined,
  );
}

function joinedAt(head: PyTuple, tail: PyTuple, index: number): Value {
  return index < head.size ? head.at(index) : tail.at(index - head.size);
}
