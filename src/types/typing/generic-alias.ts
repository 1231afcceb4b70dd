// types.GenericAlias: `list[int]` (Objects/genericaliasobject.c).

import { isError, typeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { hashOf } from "../../core/hash.ts";
import { hooks } from "../../core/hooks.ts";
import { instantiate } from "../../core/instantiate.ts";
import { PyList } from "../../core/list.ts";
import { isExact, type Keywords, PyObject, type Value } from "../../core/object.ts";
import { None, NotImplemented } from "../../core/singletons.ts";
import { CompareOp } from "../../core/slots.ts";
import { str } from "../../core/str.ts";
import { emptyTuple, PyTuple, tuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { callSpecial, getAttr, PyObject_GenericGetAttr, setAttr } from "../../protocols/attribute.ts";
import { call } from "../../protocols/call.ts";
import { equals, isEqualityTest } from "../../protocols/compare.ts";
import { getIter, toArray } from "../../protocols/iteration.ts";
import { defineType } from "../define/type.ts";
import { reduceIterator, reduction } from "../reduce-iterator.ts";
import { asArguments, parametersIn, showArgument, substitute } from "./parameters.ts";
import { _Py_union_type_or, joinsUnions } from "./union.ts";

export class PyGenericAlias extends PyObject {
  private knownParameters: PyTuple | undefined = undefined;

  constructor(
    readonly origin: Value,
    readonly args: PyTuple,
    readonly isStarred = false,
  ) {
    super();
  }

  get parameters(): PyTuple {
    this.knownParameters ??= parametersIn(this.args.items);
    return this.knownParameters;
  }
}

export const genericAliasType = staticType("types.GenericAlias", PyGenericAlias, {
  flags: TypeFlag.BASETYPE | TypeFlag.HAVE_GC,
  basicsize: 64,
  hasWeakrefs: true,
});
joinsUnions.push(genericAliasType);

hooks.genericAlias = (origin, args) => new PyGenericAlias(origin, tuple(asArguments(args)));

/** Every other attribute comes from the origin. */
const OWN_ATTRIBUTES = new Set([
  "__class__",
  "__bases__",
  "__origin__",
  "__args__",
  "__unpacked__",
  "__parameters__",
  "__typing_unpacked_tuple_args__",
  "__mro_entries__",
  "__reduce_ex__",
  "__reduce__",
  "__copy__",
  "__deepcopy__",
]);

function ga_getattro(self: PyGenericAlias, name: string): Value {
  return OWN_ATTRIBUTES.has(name) ? PyObject_GenericGetAttr(self, name) : getAttr(self.origin, name);
}

function ga_repr({ origin, args, isStarred }: PyGenericAlias): Value {
  const shown = args.items.map((item) =>
    isExact(item, PyList) ? `[${item.items.map(showArgument).join(", ")}]` : showArgument(item),
  );
  return str(`${isStarred ? "*" : ""}${showArgument(origin)}[${shown.join(", ") || "()"}]`);
}

function ga_getitem(self: PyGenericAlias, key: Value): Value {
  return new PyGenericAlias(
    self.origin,
    tuple(substitute(self, self.args.items, self.parameters, key)),
    self.isStarred,
  );
}

function ga_call(self: PyGenericAlias, args: Value[], keywords: Keywords): Value {
  const instance = call(self.origin, args, keywords);
  try {
    setAttr(instance, "__orig_class__", self);
  } catch (thrown) {
    if (!isError(thrown, Exc.AttributeError) && !isError(thrown, Exc.TypeError)) throw thrown;
  }
  return instance;
}

function ga_richcompare(self: PyGenericAlias, other: Value, op: CompareOp): Value {
  if (!(other instanceof PyGenericAlias) || !isEqualityTest(op)) return NotImplemented;
  const isEqual =
    self.isStarred === other.isStarred && equals(self.origin, other.origin) && equals(self.args, other.args);
  return isEqual === (op === CompareOp.EQ);
}

/** `*tuple[int]` iterates over one item: the alias, starred. */
class AliasIterator extends PyObject {
  constructor(public alias: PyGenericAlias | undefined) {
    super();
  }

  override next(): Value | undefined {
    const { alias } = this;
    this.alias = undefined;
    return alias && new PyGenericAlias(alias.origin, alias.args, true);
  }
}

defineType(staticType("generic_alias_iterator", AliasIterator), (t) => {
  t.iterator();
  t.method("__reduce__()", "The state, for pickling.", (self) =>
    reduceIterator("iter", () => [self.alias ?? emptyTuple]),
  );
});

defineType(genericAliasType, (t) => {
  t.doc("A class together with the types it was subscripted with.");
  t.slots({
    tp_repr: ga_repr,
    tp_getattro: ga_getattro,
    tp_call: ga_call,
    tp_richcompare: ga_richcompare,
    tp_hash: ({ origin, args }) => hashOf(new PyTuple([origin, args])),
    tp_iter: (self) => new AliasIterator(self),
    mp_subscript: ga_getitem,
    nb_or: _Py_union_type_or,
  });
  t.onNew("GenericAlias(origin, args, /)", (type, origin, args) =>
    instantiate(type, PyGenericAlias, origin, tuple(asArguments(args))),
  );
  t.member("__origin__", (self) => self.origin);
  t.member("__args__", (self) => self.args);
  t.member("__unpacked__", (self) => self.isStarred);
  t.getset("__parameters__", (self) => self.parameters);
  t.getset("__typing_unpacked_tuple_args__", (self) =>
    self.isStarred && self.origin === emptyTuple.type ? self.args : None,
  );
  t.method("__mro_entries__(bases, /)", "The class to inherit from in its place.", (self) =>
    tuple([self.origin]),
  );
  for (const check of ["instance", "subclass"] as const) {
    t.method(`__${check}check__(subject, /)`, "Refuse: the arguments cannot be checked.", () => {
      throw typeError(`is${check}() argument 2 cannot be a parameterized generic`);
    });
  }
  t.method("__reduce__()", "The state, for pickling.", ({ type, origin, args, isStarred }) =>
    isStarred
      ? reduction(hooks.builtins.get("next") ?? None, [getIter(new PyGenericAlias(origin, args))])
      : reduction(type, [origin, args]),
  );
  t.method(
    "__dir__()",
    "The origin's attributes, and the alias's own.",
    ({ origin }) =>
      new PyList([...new Set([...toArray(callSpecial(origin, "__dir__") ?? emptyTuple), ...OWN_ATTRIBUTES])]),
  );
});
