// The `functools.partial` type (Modules/_functoolsmodule.c).

import { concatenated } from "../../core/arrays.ts";
import { PyDict } from "../../core/dict.ts";
import { typeError } from "../../core/errors.ts";
import { dictOf, inlineAttributes, replaceDict } from "../../core/instance-attributes.ts";
import { instantiate } from "../../core/instantiate.ts";
import { isExact, type Keywords, PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { enterRecursion, leaveRecursion } from "../../core/thread.ts";
import { PyTuple, tuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { call, callWithDict, isCallable, keywordDict, prepend } from "../../protocols/call.ts";
import { guardedRepr } from "../../protocols/text.ts";
import { defineType } from "../../types/define/type.ts";
import { copyDict, updateDict } from "../../types/dict/merge.ts";
import { reduction } from "../../types/reduce-iterator.ts";
import { tupleFrom } from "../../types/tuple/tuple.ts";
import { argumentsRepr } from "../operator/getters.ts";

class PyPartial extends PyObject {
  constructor(
    public func: Value,
    public args: PyTuple,
    public keywords: PyDict,
  ) {
    super();
  }
}

export const partialType = staticType("functools.partial", PyPartial, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC,
  basicsize: 64,
  hasDict: true,
  hasWeakrefs: true,
});

defineType(partialType, (t) => {
  t.doc("A function with some of its arguments already given.");
  t.slots({ tp_repr: partial_repr, tp_call: partial_call });

  t.onNew("partial(*args, **keywords)", (type, all, keywords) => {
    if (all.length === 0) throw typeError("type 'partial' takes at least one argument");
    const [func, ...args] = all;
    if (!isCallable(func)) throw typeError("the first argument must be callable");
    const isPlainPartial =
      func instanceof PyPartial && func.type.tp_call === partialType.tp_call && !hasAttributes(func);
    if (!isPlainPartial) return instantiate(type, PyPartial, func, tuple(args), keywords ?? new PyDict());
    return instantiate(
      type,
      PyPartial,
      func.func,
      tuple(func.args.items.concat(args)),
      merged(func.keywords, keywords),
    );
  });

  t.method("__reduce__()", "The state, for pickling.", (self) =>
    reduction(
      self.type,
      [self.func],
      new PyTuple([self.func, self.args, self.keywords, hasAttributes(self) ? dictOf(self) : None]),
    ),
  );

  t.method("__setstate__(state, /)", "Restore the state.", (self, state) => {
    const [func, args, keywords, attributes] =
      state instanceof PyTuple && state.items.length === 4 ? state.items : [];
    const areDicts = [keywords, attributes].every((value) => value === None || value instanceof PyDict);
    if (!areDicts || !isCallable(func) || !(args instanceof PyTuple))
      throw typeError("invalid partial state");
    self.func = func;
    self.args = tupleFrom(args);
    self.keywords = isExact(keywords, PyDict)
      ? keywords
      : keywords instanceof PyDict
        ? copyDict(keywords)
        : new PyDict();
    replaceDict(self, attributes instanceof PyDict ? attributes : new PyDict());
  });

  for (const name of ["func", "args", "keywords"] as const) t.member(name, (self) => self[name]);
  t.instanceDict();
  t.generic();
});

function hasAttributes(self: PyPartial): boolean {
  return self.dict !== undefined || inlineAttributes(self).length > 0;
}

function merged(earlier: PyDict, later: PyDict | undefined): PyDict {
  const result = copyDict(earlier);
  updateDict(result, later);
  return result;
}

function partial_call(self: PyPartial, args: Value[], keywords: Keywords): Value {
  const given = self.args.items;
  const all = given.length === 1 ? prepend(given[0], args) : concatenated(given, args);
  enterRecursion(" while calling a Python object");
  try {
    if (self.keywords.size === 0) return call(self.func, all, keywords);
    if (keywords === undefined) return callWithDict(self.func, all, self.keywords);
    return callWithDict(
      self.func,
      all.slice(0, -keywords.length),
      merged(self.keywords, keywordDict(args, keywords)),
    );
  } finally {
    leaveRecursion();
  }
}

function partial_repr(self: PyPartial): Value {
  return guardedRepr(
    self,
    "...",
    () => `${self.type.name}(${argumentsRepr(prepend(self.func, self.args.items), self.keywords)})`,
  );
}
