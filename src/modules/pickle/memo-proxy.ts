// The `memo` attribute of a pickler or an unpickler: a handle that can copy or clear the real one.

import type { Accessors } from "../../core/descriptors.ts";
import { dictFrom, dictType, PyDict } from "../../core/dict.ts";
import { typeError, valueError } from "../../core/errors.ts";
import { idOf } from "../../core/identity.ts";
import { instantiate } from "../../core/instantiate.ts";
import { isInt } from "../../core/int.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { PyTuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { toSsize } from "../../protocols/convert.ts";
import { PyObject_HashNotImplemented } from "../../types/define/inherit.ts";
import { defineType } from "../../types/define/type.ts";
import { reduction } from "../../types/reduce-iterator.ts";
import { PyPickler } from "./pickler.ts";
import { PyUnpickler } from "./unpickler.ts";

class PyMemoProxy extends PyObject {
  constructor(readonly owner: PyPickler | PyUnpickler) {
    super();
  }

  /** For a pickler, from each object's id to its number and itself. For an unpickler, from numbers to objects. */
  toDict(): PyDict {
    const { owner } = this;
    if (owner instanceof PyUnpickler)
      return dictFrom(Object.entries(owner.memo).map(([number, object]) => [Number(number), object]));
    return dictFrom(
      Array.from(owner.memo, ([object, number]) => [idOf(object), new PyTuple([number, object])]),
    );
  }
}

function assignMemo(owner: PyPickler | PyUnpickler, memo: PyDict): void {
  const entries = memo.entries();
  if (owner instanceof PyPickler) {
    const pairs = entries.map(([, pair]): [Value, number] => {
      if (!(pair instanceof PyTuple) || pair.items.length !== 2)
        throw typeError("'memo' values must be 2-item tuples");
      return [pair.items[1], toSsize(pair.items[0])];
    });
    owner.memo = new Map(pairs);
    return;
  }
  if (!entries.every(([number]) => isInt(number))) throw typeError("memo key must be integers");
  if (entries.some(([number]) => toSsize(number) < 0))
    throw valueError("memo key must be positive integers.");
  owner.memo = [];
  owner.memoCount = 0;
  for (const [number, object] of entries) owner.remember(toSsize(number), object);
}

/** Gives the accessors of `memo`. */
export function defineMemoProxy(
  name: string,
): Required<Pick<Accessors<PyPickler | PyUnpickler>, "get" | "set">> {
  const type = staticType(`_pickle.${name}`, PyMemoProxy, {
    flags: TypeFlag.HAVE_GC | TypeFlag.BASETYPE,
    basicsize: 24,
  });
  defineType(type, (t) => {
    t.slots({ tp_hash: PyObject_HashNotImplemented });
    t.method("clear()", "Forget every object.", (self) => assignMemo(self.owner, new PyDict()));
    t.method("copy()", "The memo as a new dict.", (self) => self.toDict());
    t.method("__reduce__()", "The state, for pickling.", (self) => reduction(dictType, [self.toDict()]));
  });
  return {
    get: (owner) => instantiate(type, PyMemoProxy, owner),
    set(owner, value) {
      if (value === undefined) throw typeError("attribute deletion is not supported");
      const memo = value instanceof PyMemoProxy && value.type === type ? value.toDict() : value;
      if (!(memo instanceof PyDict))
        throw typeError(`'memo' attribute must be a ${name} object or dict, not ${typeName(value)}`);
      assignMemo(owner, memo);
    },
  };
}
