// TypeVar, ParamSpec and TypeVarTuple (Objects/typevarobject.c). The library's `typing` does their checking.

import { typeError, valueError } from "../../core/errors.ts";
import { currentGlobals } from "../../core/frame.ts";
import { hooks } from "../../core/hooks.ts";
import { setOwnAttribute } from "../../core/instance-attributes.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None, NotImplemented, unlessNone } from "../../core/singletons.ts";
import { CompareOp } from "../../core/slots.ts";
import { str } from "../../core/str.ts";
import { emptyTuple, tuple } from "../../core/tuple.ts";
import { type StaticType, staticType, TypeFlag } from "../../core/type.ts";
import { callMethod, getAttr } from "../../protocols/attribute.ts";
import { call0 } from "../../protocols/call.ts";
import { equals, isEqualityTest } from "../../protocols/compare.ts";
import { getIter } from "../../protocols/iteration.ts";
import { getItem } from "../../protocols/sequence.ts";
import { reprText } from "../../protocols/text.ts";
import { defineType, type TypeBuilder } from "../define/type.ts";

export function callTyping(name: string, ...args: Value[]): Value {
  return callMethod(hooks.importModule("typing"), name, args);
}

export function typingForm(name: string, key: Value): Value {
  return getItem(getAttr(hooks.importModule("typing"), name), key);
}

/** A value that the `type` and `[T: bound]` syntax computes only when it is first asked for. */
export class Lazy {
  static readonly isPlainData = true;

  constructor(
    private known: Value | undefined,
    private readonly evaluate?: Value,
  ) {}

  get value(): Value | undefined {
    if (this.evaluate !== undefined) this.known ??= call0(this.evaluate);
    return this.known;
  }
}

export interface Variance {
  covariant: boolean;
  contravariant: boolean;
  infer_variance: boolean;
}

export const INFERRED: Variance = { covariant: false, contravariant: false, infer_variance: true };

abstract class TypeParameter extends PyObject {
  constructor(
    readonly name: string,
    readonly variance = INFERRED,
    readonly bound = new Lazy(undefined),
    readonly constraints = new Lazy(undefined),
  ) {
    super();
  }
}

export class PyTypeVar extends TypeParameter {}
export class PyParamSpec extends TypeParameter {}
export class PyTypeVarTuple extends TypeParameter {}

const options = { flags: TypeFlag.HAVE_GC, hasDict: true, hasWeakrefs: true };
export const typeVarType = staticType("typing.TypeVar", PyTypeVar, { ...options, basicsize: 64 });
export const paramSpecType = staticType("typing.ParamSpec", PyParamSpec, { ...options, basicsize: 40 });
export const typeVarTupleType = staticType("typing.TypeVarTuple", PyTypeVarTuple, {
  ...options,
  basicsize: 24,
});

/** One that is made by a call belongs to the caller's module, where pickle will look for it. */
function fromCaller(parameter: TypeParameter): Value {
  setOwnAttribute(parameter, "__module__", currentGlobals()?.get("__name__") ?? None);
  return parameter;
}

function checkedVariance(covariant: boolean, contravariant: boolean, infer_variance: boolean): Variance {
  if (covariant && contravariant) throw valueError("Bivariant types are not supported.");
  if (infer_variance && (covariant || contravariant))
    throw valueError("Variance cannot be specified with infer_variance.");
  return { covariant, contravariant, infer_variance };
}

function checkedBound(bound: Value): Lazy {
  return new Lazy(bound === None ? undefined : callTyping("_type_check", bound, "Bound must be a type."));
}

function refuseSubclasses<Self>(t: TypeBuilder<Self>): void {
  t.attribute("__module__", "typing");
  t.method("__mro_entries__(bases, /)", "Refuse to be a base class.", () => {
    throw typeError(`Cannot subclass an instance of ${t.type.qualname}`);
  });
}

function defineParameter(t: TypeBuilder<TypeParameter>, hasVariance: boolean): void {
  refuseSubclasses(t);
  t.member("__name__", (self) => str(self.name));
  t.method("__reduce__()", "The name, for pickling.", (self) => str(self.name));
  t.slots({
    tp_repr: ({ name, variance }) =>
      str(
        (variance.infer_variance ? "" : variance.covariant ? "+" : variance.contravariant ? "-" : "~") + name,
      ),
  });
  if (!hasVariance) return;
  t.slots({ nb_or: (left, right) => callTyping("_make_union", left, right) });
  t.getset("__bound__", (self) => self.bound.value ?? None);
  for (const flag of Object.keys(INFERRED) as (keyof Variance)[])
    t.member(`__${flag}__`, (self) => self.variance[flag]);
}

defineType(typeVarType, (t) => {
  t.doc("A type variable.");
  defineParameter(t, true);
  t.onNew(
    "typevar(name: str, *constraints, bound=None, covariant: bool = False, contravariant: bool = False, infer_variance: bool = False)",
    (_, name, constraints, bound, ...flags) => {
      const variance = checkedVariance(...flags);
      const checked = checkedBound(bound);
      if (constraints.length === 1) throw typeError("A single constraint is not allowed");
      if (constraints.length > 0 && unlessNone(bound) !== undefined)
        throw typeError("Constraints cannot be combined with bound=...");
      return fromCaller(new PyTypeVar(name, variance, checked, new Lazy(tuple(constraints))));
    },
  );
  t.getset("__constraints__", (self) => self.constraints.value ?? emptyTuple);
  t.method("__typing_subst__(arg, /)", "Check a replacement.", (self, argument) =>
    callTyping("_typevar_subst", self, argument),
  );
});

/** `P.args` or `P.kwargs`. */
class ParamSpecPart extends PyObject {
  constructor(readonly origin: Value) {
    super();
  }
}

function definePart(className: string, attribute: string): StaticType<ParamSpecPart> {
  class Part extends ParamSpecPart {}
  const type = staticType(`typing.${className}`, Part, {
    flags: TypeFlag.HAVE_GC,
    basicsize: 24,
    hasWeakrefs: true,
  });
  defineType(type, (t) => {
    refuseSubclasses(t);
    t.onNew("part(origin)", (_, origin) => new Part(origin));
    t.member("__origin__", (self) => self.origin);
    t.slots({
      tp_repr: ({ origin }) =>
        str(`${origin instanceof PyParamSpec ? origin.name : reprText(origin)}.${attribute}`),
      tp_richcompare: (self, other, op) =>
        other instanceof Part && isEqualityTest(op)
          ? equals(self.origin, other.origin) === (op === CompareOp.EQ)
          : NotImplemented,
    });
  });
  defineType(paramSpecType, (t) => t.getset(attribute, (self) => new Part(self)));
  return type;
}

export const paramSpecArgsType = definePart("ParamSpecArgs", "args");
export const paramSpecKwargsType = definePart("ParamSpecKwargs", "kwargs");

defineType(paramSpecType, (t) => {
  t.doc("A variable that stands for the parameters of a callable.");
  defineParameter(t, true);
  t.onNew(
    "paramspec(name: str, *, bound=None, covariant: bool = False, contravariant: bool = False, infer_variance: bool = False)",
    (_, name, bound, ...flags) =>
      fromCaller(new PyParamSpec(name, checkedVariance(...flags), checkedBound(bound))),
  );
  t.method("__typing_subst__(arg, /)", "Check a replacement.", (self, argument) =>
    callTyping("_paramspec_subst", self, argument),
  );
  t.method("__typing_prepare_subst__(alias, args, /)", "Group the arguments.", (self, alias, args) =>
    callTyping("_paramspec_prepare_subst", self, alias, args),
  );
});

defineType(typeVarTupleType, (t) => {
  t.doc("A variable that stands for any number of types.");
  defineParameter(t, false);
  t.onNew("typevartuple(name: str)", (_, name) => fromCaller(new PyTypeVarTuple(name)));
  t.slots({ tp_iter: (self) => getIter(tuple([typingForm("Unpack", self)])) });
  t.method("__typing_subst__(arg, /)", "Refuse: it must be unpacked.", () => {
    throw typeError("Substitution of bare TypeVarTuple is not supported");
  });
  t.method("__typing_prepare_subst__(alias, args, /)", "Group the arguments.", (self, alias, args) =>
    callTyping("_typevartuple_prepare_subst", self, alias, args),
  );
});
