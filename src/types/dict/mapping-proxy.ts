// mappingproxy: a read-only view of a mapping (Objects/descrobject.c).

import { BinaryOp } from "../../compiler/opcodes.ts";
import { typeError } from "../../core/errors.ts";
import { hashOf } from "../../core/hash.ts";
import { PyList } from "../../core/list.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { str } from "../../core/str.ts";
import { PyTuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { typeName } from "../../core/type-of.ts";
import { callMethod, PyObject_GenericGetAttr } from "../../protocols/attribute.ts";
import { richCompare } from "../../protocols/compare.ts";
import { getIter } from "../../protocols/iteration.ts";
import { binaryOp } from "../../protocols/number.ts";
import { contains, getItem, isMapping, length } from "../../protocols/sequence.ts";
import { reprText, toStr } from "../../protocols/text.ts";
import { defineType } from "../define/type.ts";

export class PyMappingProxy extends PyObject {
  constructor(readonly mapping: Value) {
    super();
  }
}

export const mappingProxyType = staticType("mappingproxy", PyMappingProxy, {
  flags: TypeFlag.HAVE_GC | TypeFlag.MAPPING,
  basicsize: 24,
});

defineType(mappingProxyType, (t) => {
  t.doc("A read-only view of a mapping.");

  t.slots({
    tp_repr: (self) => str(`mappingproxy(${reprText(self.mapping)})`),
    tp_str: (self) => toStr(self.mapping),
    tp_hash: (self) => hashOf(self.mapping),
    tp_getattro: PyObject_GenericGetAttr,
    tp_richcompare: (self, other, op) => richCompare(self.mapping, other, op),
    tp_iter: (self) => getIter(self.mapping),
    mp_length: (self) => length(self.mapping),
    mp_subscript: (self, key) => getItem(self.mapping, key),
    sq_contains: (self, key) => contains(self.mapping, key),
    nb_or: (left, right) => binaryOp(unwrap(left), unwrap(right), BinaryOp.OR),
    nb_inplace_or() {
      throw typeError("'|=' is not supported by mappingproxy; use '|' instead");
    },
  });

  t.onNew("mappingproxy(mapping)", (_type, mapping) => {
    if (isMapping(mapping) && !(mapping instanceof PyList || mapping instanceof PyTuple))
      return new PyMappingProxy(mapping);
    throw typeError(`mappingproxy() argument must be a mapping, not ${typeName(mapping)}`);
  });

  t.method("get(key, default=None, /)", "The key's value, or the default.", (self, key, fallback) =>
    callMethod(self.mapping, "get", [key, fallback]),
  );

  for (const name of ["keys", "values", "items", "copy", "__reversed__"] as const) {
    t.method(`${name}()`, `What the mapping's ${name}() gives.`, (self) => callMethod(self.mapping, name));
  }
  t.generic();
});

function unwrap(operand: Value): Value {
  return operand instanceof PyMappingProxy ? operand.mapping : operand;
}
