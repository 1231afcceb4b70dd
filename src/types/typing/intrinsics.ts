// What the type-parameter syntax makes: variables, `Generic[...]` and aliases (Objects/typevarobject.c).

import { PyClassMethod } from "../../core/descriptors.ts";
import { typeError } from "../../core/errors.ts";
import { currentGlobals } from "../../core/frame.ts";
import type { PyFunction } from "../../core/function.ts";
import { hooks } from "../../core/hooks.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { type Str, str, textValue } from "../../core/str.ts";
import { emptyTuple, PyTuple, tuple } from "../../core/tuple.ts";
import { type PyType, staticType, TypeFlag } from "../../core/type.ts";
import { getAttr } from "../../protocols/attribute.ts";
import { callWithDict } from "../../protocols/call.ts";
import { nativeFunction } from "../define/native.ts";
import { defineType } from "../define/type.ts";
import { newClass } from "../type/create.ts";
import { _Py_union_type_or, joinsUnions } from "./union.ts";
import {
  callTyping,
  INFERRED,
  Lazy,
  PyParamSpec,
  PyTypeVar,
  PyTypeVarTuple,
  typingForm,
} from "./variables.ts";

export function makeTypeVar(name: Value, evaluateBound?: Value, evaluateConstraints?: Value): Value {
  return new PyTypeVar(
    textValue(name as Str),
    INFERRED,
    new Lazy(undefined, evaluateBound),
    new Lazy(undefined, evaluateConstraints),
  );
}

export function makeParamSpec(name: Value): Value {
  return new PyParamSpec(textValue(name as Str));
}

export function makeTypeVarTuple(name: Value): Value {
  return new PyTypeVarTuple(textValue(name as Str));
}

function withUnpacked({ items }: PyTuple): PyTuple {
  return tuple(
    items.map((parameter) =>
      parameter instanceof PyTypeVarTuple ? typingForm("Unpack", parameter) : parameter,
    ),
  );
}

let generic: PyType | undefined;

/** A heap type, since `typing` assigns to it and its subclasses mix it with anything. */
export function genericType(): PyType {
  const delegate = (name: string, helper: string) =>
    new PyClassMethod(
      nativeFunction(`${name as "name"}(*args, **kwargs)`, `Call typing.${helper}.`, (args, kwargs) =>
        callWithDict(getAttr(hooks.importModule("typing"), helper), args, kwargs),
      ),
    );
  if (generic !== undefined) return generic;
  generic = newClass("Generic", [], {
    __module__: "typing",
    __doc__: "The base of generic classes.",
    __slots__: emptyTuple,
    __class_getitem__: delegate("__class_getitem__", "_generic_class_getitem"),
    __init_subclass__: delegate("__init_subclass__", "_generic_init_subclass"),
  });
  generic.dict.delete("__slots__");
  return generic;
}

export function subscriptGeneric(parameters: PyTuple): Value {
  return callTyping("_GenericAlias", genericType(), withUnpacked(parameters));
}

class PyTypeAlias extends PyObject {
  constructor(
    readonly name: Str,
    readonly parameters: PyTuple,
    readonly meaning: Lazy,
    readonly module: Value | undefined,
  ) {
    super();
  }
}

export const typeAliasType = staticType("typing.TypeAliasType", PyTypeAlias, {
  flags: TypeFlag.HAVE_GC,
  basicsize: 56,
});
joinsUnions.push(typeAliasType);

export function makeTypeAlias({ items: [name, parameters, evaluate] }: PyTuple): Value {
  const { module } = evaluate as PyFunction;
  return new PyTypeAlias(
    name as Str,
    parameters instanceof PyTuple ? parameters : emptyTuple,
    new Lazy(undefined, evaluate),
    module,
  );
}

function typealias_subscript(self: PyTypeAlias, key: Value): Value {
  if (self.parameters.items.length === 0) throw typeError("Only generic type aliases are subscriptable");
  return hooks.genericAlias(self, key);
}

defineType(typeAliasType, (t) => {
  t.doc("What a `type` statement makes.");
  t.slots({ tp_repr: (self) => self.name, mp_subscript: typealias_subscript, nb_or: _Py_union_type_or });
  t.onNew("typealias(name: str, value, *, type_params=())", (_, name, value, parameters) => {
    if (!(parameters instanceof PyTuple)) throw typeError("type_params must be a tuple");
    return new PyTypeAlias(str(name), parameters, new Lazy(value), currentGlobals()?.get("__name__"));
  });
  t.member("__name__", (self) => self.name);
  t.getset("__value__", (self) => self.meaning.value ?? None);
  t.getset("__type_params__", (self) => self.parameters);
  t.getset("__parameters__", (self) => withUnpacked(self.parameters));
  t.getset("__module__", (self) => self.module ?? None);
  t.method("__reduce__()", "The name, for pickling.", (self) => self.name);
});
