// The function and cell types (Objects/funcobject.c and Objects/cellobject.c).

import { PyCode } from "../core/code.ts";
import { PyDict } from "../core/dict.ts";
import { typeError, valueError } from "../core/errors.ts";
import {
  cellType,
  type FunctionDetails,
  functionType,
  PyCell,
  PyFunction,
  PyMethod,
  routineFor,
} from "../core/function.ts";
import { hexId } from "../core/identity.ts";
import type { Keywords, Value } from "../core/object.ts";
import { None, NotImplemented, unlessNone } from "../core/singletons.ts";
import type { CompareOp } from "../core/slots.ts";
import { isStr, str } from "../core/str.ts";
import { emptyTuple, PyTuple } from "../core/tuple.ts";
import type { PyType } from "../core/type.ts";
import { typeName } from "../core/type-of.ts";
import { call } from "../protocols/call.ts";
import { compareWith, richCompare } from "../protocols/compare.ts";
import { badArgument } from "./define/converters.ts";
import { defineType } from "./define/type.ts";

function detailsOf(func: PyFunction): FunctionDetails {
  func.details ??= {};
  return func.details;
}

export function PyMethod_New(func: Value, self: Value): PyMethod {
  return new PyMethod(func, self);
}

function func_descr_get(self: PyFunction, instance: Value | undefined): Value {
  return instance === undefined || instance === None ? self : PyMethod_New(self, instance);
}

function _PyFunction_Vectorcall(self: PyFunction, args: Value[], keywords: Keywords): Value {
  return call(self, args, keywords);
}

function func_repr(self: PyFunction): Value {
  return str(`<function ${self.qualname} at ${hexId(self)}>`);
}

function func_new(
  _: PyType,
  code: Value,
  globals: PyDict,
  name: Value,
  defaults: Value,
  closure: Value,
): Value {
  if (!(code instanceof PyCode)) throw badArgument("function() argument 'code'", "code", code);
  if (name !== None && !isStr(name)) throw typeError("arg 3 (name) must be None or string");
  if (defaults !== None && !(defaults instanceof PyTuple))
    throw typeError("arg 4 (defaults) must be None or tuple");
  const { freeCount } = code;
  const cells = closure instanceof PyTuple ? closure : undefined;
  if (cells === undefined && closure !== None) throw typeError("arg 5 (closure) must be None or tuple");
  if (cells === undefined && freeCount > 0) throw typeError("arg 5 (closure) must be tuple");
  if (cells !== undefined && cells.items.length !== freeCount) {
    throw valueError(`${code.name} requires closure of length ${freeCount}, not ${cells.items.length}`);
  }
  const stranger = cells?.items.find((cell) => !(cell instanceof PyCell));
  if (stranger !== undefined) throw typeError(`arg 5 (closure) expected cell, found ${typeName(stranger)}`);
  const func = new PyFunction(routineFor(code, globals), cells);
  if (isStr(name)) func.details = { name };
  if (defaults instanceof PyTuple) func.defaults = defaults;
  return func;
}

function docOf({ details, code }: PyFunction): Value {
  return details?.doc ?? (isStr(code.consts[0]) ? code.consts[0] : None);
}

function annotationsOf(self: PyFunction): PyDict {
  const details = detailsOf(self);
  if (details.annotations instanceof PyDict) return details.annotations;
  const items = details.annotations?.items ?? [];
  const dict = new PyDict();
  for (let i = 0; i < items.length; i += 2) dict.set(items[i], items[i + 1]);
  details.annotations = dict;
  return dict;
}

function setCode(self: PyFunction, code: Value | undefined): void {
  if (!(code instanceof PyCode)) throw typeError("__code__ must be set to a code object");
  const count = self.closure?.items.length ?? 0;
  if (code.freeCount !== count)
    throw valueError(
      `${self.code.name}() requires a code object with ${count} free vars, not ${code.freeCount}`,
    );
  // These came from the first code object, and stay.
  self.details = {
    name: str(self.code.name),
    qualname: str(self.qualname),
    doc: docOf(self),
    ...self.details,
  };
  self.code = code;
}

/** The value for an attribute that holds an instance of `layout`, or nothing. */
function optional<T>(
  value: Value | undefined,
  layout: new (...args: never[]) => T,
  name: string,
  type: string,
): T | undefined {
  const given = unlessNone(value);
  if (given === undefined || given instanceof layout) return given as T | undefined;
  throw typeError(`${name} must be set to a ${type} object`);
}

defineType(functionType, (t) => {
  t.doc("A code object together with its globals, defaults and closure.");
  t.slots({ tp_call: _PyFunction_Vectorcall, tp_descr_get: func_descr_get, tp_repr: func_repr });
  t.onNew("function(code, globals: dict, name=None, argdefs=None, closure=None)", func_new);
  t.member("__closure__", (self) => self.closure ?? None);
  t.member("__globals__", (self) => self.routine.globals);
  t.member("__builtins__", (self) => self.routine.builtins);
  t.getset("__code__", (self) => self.code, setCode);
  t.instanceDict();
  t.member("__doc__", docOf, (self, doc) => {
    detailsOf(self).doc = doc ?? None;
  });
  t.member(
    "__module__",
    (self) => self.module ?? None,
    (self, module) => {
      self.module = module;
    },
  );
  for (const field of ["name", "qualname"] as const) {
    t.getset(
      `__${field}__`,
      (self) => self.details?.[field] ?? str(self.code[field]),
      (self, value) => {
        if (!isStr(value)) throw typeError(`__${field}__ must be set to a string object`);
        detailsOf(self)[field] = value;
      },
    );
  }
  t.getset(
    "__defaults__",
    (self) => self.defaults ?? None,
    (self, value) => {
      self.defaults = optional(value, PyTuple, "__defaults__", "tuple");
    },
  );
  t.getset(
    "__kwdefaults__",
    (self) => self.kwdefaults ?? None,
    (self, value) => {
      self.kwdefaults = optional(value, PyDict, "__kwdefaults__", "dict");
    },
  );
  t.getset("__annotations__", annotationsOf, (self, value) => {
    detailsOf(self).annotations = optional(value, PyDict, "__annotations__", "dict");
  });
  t.getset(
    "__type_params__",
    (self) => self.details?.typeParams ?? emptyTuple,
    (self, value) => {
      if (!(value instanceof PyTuple)) throw typeError("__type_params__ must be set to a tuple");
      detailsOf(self).typeParams = value;
    },
  );
});

function cell_richcompare({ value }: PyCell, other: Value, op: CompareOp): Value {
  if (!(other instanceof PyCell)) return NotImplemented;
  if (value !== undefined && other.value !== undefined) return richCompare(value, other.value, op);
  return compareWith(+(value !== undefined), +(other.value !== undefined), op);
}

function cell_repr(self: PyCell): Value {
  const { value } = self;
  return str(
    `<cell at ${hexId(self)}: ${value === undefined ? "empty" : `${typeName(value)} object at ${hexId(value)}`}>`,
  );
}

defineType(cellType, (t) => {
  t.doc("A variable that several scopes share.");
  t.slots({ tp_richcompare: cell_richcompare, tp_repr: cell_repr });
  t.onNew("cell(contents=?, /)", (_, contents) => new PyCell(contents));
  t.getset(
    "cell_contents",
    ({ value }) => {
      if (value === undefined) throw valueError("Cell is empty");
      return value;
    },
    (self, value) => {
      self.value = value;
    },
  );
});
