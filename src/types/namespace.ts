// `types.SimpleNamespace` (Objects/namespaceobject.c).

import { dictFrom, type PyDict } from "../core/dict.ts";
import { typeError } from "../core/errors.ts";
import { dictOf } from "../core/instance-attributes.ts";
import { instantiate } from "../core/instantiate.ts";
import { PyObject, type Value } from "../core/object.ts";
import { NotImplemented } from "../core/singletons.ts";
import type { CompareOp } from "../core/slots.ts";
import { isStr, textValue } from "../core/str.ts";
import { emptyTuple, PyTuple } from "../core/tuple.ts";
import { staticType, TypeFlag } from "../core/type.ts";
import { isEqualityTest, richCompare } from "../protocols/compare.ts";
import { guardedRepr, reprText } from "../protocols/text.ts";
import { defineType } from "./define/type.ts";

export class PyNamespace extends PyObject {
  constructor(public override dict: PyDict) {
    super();
  }
}

export const namespaceType = staticType("types.SimpleNamespace", PyNamespace, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC,
  basicsize: 24,
  hasDict: true,
});

export function newNamespace(attributes: Record<string, Value>): PyNamespace {
  return new PyNamespace(dictFrom(Object.entries(attributes)));
}

defineType(namespaceType, (t) => {
  t.doc("An object that is only its attributes.");
  t.slots({
    tp_new: (type) => instantiate(type, PyNamespace, dictFrom([])),
    tp_repr: namespace_repr,
    tp_richcompare: namespace_richcompare,
  });
  t.onInit("SimpleNamespace(*args, **kwargs)", (self, args, kwargs) => {
    if (args.length > 0) throw typeError("no positional arguments expected");
    for (const [name, value] of kwargs?.entries() ?? []) self.dict.set(name, value);
  });
  t.method(
    "__reduce__()",
    "The state, for pickling.",
    (self) => new PyTuple([self.type, emptyTuple, self.dict]),
  );
  t.member("__dict__", dictOf);
});

function namespace_repr(self: PyNamespace): Value {
  const name = self.type === namespaceType ? "namespace" : self.type.name;
  return guardedRepr(self, `${name}(...)`, () => {
    const pairs = self.dict
      .entries()
      .flatMap(([key, value]) => (isStr(key) && key !== "" ? [`${textValue(key)}=${reprText(value)}`] : []));
    return `${name}(${pairs.join(", ")})`;
  });
}

function namespace_richcompare(self: PyNamespace, other: Value, op: CompareOp): Value {
  return other instanceof PyNamespace && isEqualityTest(op)
    ? richCompare(self.dict, other.dict, op)
    : NotImplemented;
}
