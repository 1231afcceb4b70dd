// `_functools`, with `reduce` and `cmp_to_key` (Modules/_functoolsmodule.c).

import { attributeError, ignoring, typeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import type { CompareOp } from "../../core/slots.ts";
import { poll } from "../../core/thread.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { call2 } from "../../protocols/call.ts";
import { richCompare } from "../../protocols/compare.ts";
import { getIter } from "../../protocols/iteration.ts";
import { defineModule } from "../../types/define/module.ts";
import { NativeFunction } from "../../types/define/native.ts";
import { defineType } from "../../types/define/type.ts";
import { cacheWrapperType } from "./lru-cache.ts";
import { partialType } from "./partial.ts";

defineModule("_functools", "Tools that work on functions.", (m) => {
  m.types(partialType, cacheWrapperType);
  m.function(
    "cmp_to_key(mycmp)",
    "A key function made from a three-way comparison.",
    (compare) => new PyKeyWrapper(compare, undefined),
  );

  m.function(
    "reduce(function, iterable, initial=?, /)",
    "Fold the items into one value, from the left.",
    (func, iterable, initial) => {
      const iterator = ignoring(Exc.TypeError, () => getIter(iterable));
      if (iterator === undefined) throw typeError("reduce() arg 2 must support iteration");
      let result = initial ?? iterator.next();
      if (result === undefined) throw typeError("reduce() of empty iterable with no initial value");
      for (let item = iterator.next(); item !== undefined; item = iterator.next()) {
        result = call2(func, result, item);
        poll();
      }
      return result;
    },
  );
});

/** Without an `object` it is the key function; calling that gives a key. */
class PyKeyWrapper extends PyObject {
  constructor(
    readonly compare: Value,
    public object: Value | undefined,
  ) {
    super();
  }
}

defineType(
  staticType("functools.KeyWrapper", PyKeyWrapper, { flags: TypeFlag.HAVE_GC, basicsize: 32 }),
  (t) => {
    const wrap = new NativeFunction(
      "K(obj)",
      undefined,
      (self: PyKeyWrapper, object: Value) => new PyKeyWrapper(self.compare, object),
      "$self",
      undefined,
    );
    t.slots({
      tp_call: (self, args, keywords) => wrap.call(self, args, 0, keywords),
      tp_richcompare: keyobject_richcompare,
    });
    t.member(
      "obj",
      (self) => self.object ?? None,
      (self, object) => {
        self.object = object;
      },
    );
  },
);

function keyobject_richcompare(self: PyKeyWrapper, other: Value, op: CompareOp): Value {
  if (!(other instanceof PyKeyWrapper)) throw typeError("other argument must be K instance");
  if (self.object === undefined || other.object === undefined) throw attributeError("object");
  return richCompare(call2(self.compare, self.object, other.object), 0, op);
}
