// Conditions as Python sees them: exception classes, traps, and the mappings `flags` and `traps`.

import { dictFrom, PyDict } from "../../core/dict.ts";
import { newError, typeError, valueError } from "../../core/errors.ts";
import { Exc, PyException } from "../../core/exception.ts";
import { hooks } from "../../core/hooks.ts";
import { instantiate } from "../../core/instantiate.ts";
import { PyList } from "../../core/list.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { NotImplemented } from "../../core/singletons.ts";
import { CompareOp } from "../../core/slots.ts";
import { PyTuple } from "../../core/tuple.ts";
import { type PyType, staticType, TypeFlag, typeType } from "../../core/type.ts";
import { getAttr } from "../../protocols/attribute.ts";
import { call } from "../../protocols/call.ts";
import { isTrue } from "../../protocols/compare.ts";
import { getIter } from "../../protocols/iteration.ts";
import { PyObject_HashNotImplemented } from "../../types/define/inherit.ts";
import { defineType } from "../../types/define/type.ts";
import { Condition, type PyContext } from "./context.ts";

interface Signal {
  readonly type: PyType;
  readonly mask: number;
}

interface Classes {
  readonly base: PyType;
  /** The first one that is trapped is raised. */
  readonly signals: Signal[];
  /** The particular causes of InvalidOperation. */
  readonly causes: Signal[];
  readonly signalDict: PyType;
}

let classes: Classes | undefined;

function newClass(name: string, bases: Value[], module = "decimal"): PyType {
  return call(typeType, [name, new PyTuple(bases), dictFrom([["__module__", module]])]) as PyType;
}

/** Several of these have two bases, so they are heap types, made when the module is first imported. */
export function signalClasses(): Classes {
  if (classes !== undefined) return classes;
  const signal = (name: string, mask: number, ...bases: PyType[]): Signal => ({
    type: newClass(name, bases),
    mask,
  });
  const base = newClass("DecimalException", [Exc.ArithmeticError]);
  const invalid = signal("InvalidOperation", Condition.ANY_INVALID, base);
  const subnormal = signal("Subnormal", Condition.SUBNORMAL, base);
  const inexact = signal("Inexact", Condition.INEXACT, base);
  const rounded = signal("Rounded", Condition.ROUNDED, base);
  const signals = [
    invalid,
    signal("FloatOperation", Condition.FLOAT_OPERATION, base, Exc.TypeError),
    signal("DivisionByZero", Condition.DIVISION_BY_ZERO, base, Exc.ZeroDivisionError),
    signal("Overflow", Condition.OVERFLOW, inexact.type, rounded.type),
    signal("Underflow", Condition.UNDERFLOW, inexact.type, rounded.type, subnormal.type),
    subnormal,
    inexact,
    rounded,
    signal("Clamped", Condition.CLAMPED, base),
  ];
  const causes = [
    { type: invalid.type, mask: Condition.INVALID_OPERATION },
    signal("ConversionSyntax", Condition.CONVERSION_SYNTAX, invalid.type),
    signal("DivisionImpossible", Condition.DIVISION_IMPOSSIBLE, invalid.type),
    signal("DivisionUndefined", Condition.DIVISION_UNDEFINED, invalid.type, Exc.ZeroDivisionError),
    signal("InvalidContext", Condition.INVALID_CONTEXT, invalid.type),
  ];
  const mapping = getAttr(hooks.importModule("collections.abc"), "MutableMapping");
  classes = { base, signals, causes, signalDict: newClass("SignalDict", [mixinType, mapping], "abc") };
  return classes;
}

function typesIn(signals: Signal[], conditions: number): PyType[] {
  return signals.filter(({ mask }) => mask & conditions).map(({ type }) => type);
}

/** Ends an operation: its conditions become flags, and one that is trapped is raised in place of the result. */
export function settle<T>(context: PyContext, result: T): T {
  const { pending } = context;
  if (pending === 0) return result;
  context.pending = 0;
  context.flags |= pending;
  const trapped = pending & context.traps;
  if (trapped === 0) return result;
  const { signals, causes } = signalClasses();
  const all = new PyList([...typesIn(causes, trapped), ...typesIn(signals.slice(1), trapped)]);
  throw instantiate(typesIn(signals, trapped)[0], PyException, new PyTuple([all]));
}

export function signalList(conditions: number): PyList {
  return new PyList(typesIn(signalClasses().signals, conditions));
}

/** The names, in the order of each signal's lowest condition that is present. */
export function signalNames(conditions: number): string {
  const lowest = ({ mask }: Signal): number => mask & conditions & -(mask & conditions);
  const ordered = signalClasses().signals.toSorted((a, b) => lowest(a) - lowest(b));
  return typesIn(ordered, conditions)
    .map((type) => type.name)
    .join(", ");
}

function invalidSignals(): PyException {
  const names =
    "InvalidOperation, FloatOperation, DivisionByZero,\n   Overflow, Underflow, Subnormal, Inexact, Rounded,\n   Clamped";
  return newError(Exc.KeyError, `valid values for signals are:\n  [${names}]`);
}

function maskOf(key: Value): number {
  const signal = signalClasses().signals.find(({ type }) => type === key);
  if (signal === undefined) throw invalidSignals();
  return signal.mask;
}

export function conditionsInList(list: PyList): number {
  return list.items.reduce<number>((conditions, key) => conditions | maskOf(key), 0);
}

/** Undefined unless the dict's keys are exactly the signals. */
function conditionsInDict(dict: PyDict): number | undefined {
  const { signals } = signalClasses();
  if (dict.size !== signals.length || !signals.every(({ type }) => dict.has(type))) return undefined;
  return signals.reduce(
    (conditions, { type, mask }) => (isTrue(dict.get(type) ?? false) ? conditions | mask : conditions),
    0,
  );
}

export function conditionsInMapping(mapping: Value): number {
  if (mapping instanceof PySignalDict) return mapping.conditions;
  if (!(mapping instanceof PyDict)) throw typeError("argument must be a signal dict");
  const conditions = conditionsInDict(mapping);
  if (conditions === undefined) throw newError(Exc.KeyError, "invalid signal dict");
  return conditions;
}

/** A live view of a context's flags or traps. */
class PySignalDict extends PyObject {
  constructor(
    private readonly context: PyContext | undefined,
    private readonly field: "flags" | "traps",
  ) {
    super();
  }

  private get owner(): PyContext {
    if (this.context === undefined) throw valueError("invalid signal dict");
    return this.context;
  }

  get conditions(): number {
    return this.owner[this.field];
  }

  set conditions(conditions: number) {
    this.owner[this.field] = conditions;
  }

  entries(): [PyType, boolean][] {
    return signalClasses().signals.map(({ type, mask }) => [type, (this.conditions & mask) !== 0]);
  }
}

export function signalDictOf(context: PyContext, field: "flags" | "traps"): Value {
  context.views[field] ??= instantiate(signalClasses().signalDict, PySignalDict, context, field);
  return context.views[field];
}

const mixinType = staticType("decimal.SignalDictMixin", PySignalDict, {
  flags: TypeFlag.BASETYPE,
  basicsize: 24,
});

defineType(mixinType, (t) => {
  t.slots({
    tp_new: (type) => instantiate(type, PySignalDict, undefined, "flags"),
    tp_repr: (self) =>
      `{${self
        .entries()
        .map(([type, isSet]) => `<class 'decimal.${type.name}'>:${isSet ? "True" : "False"}`)
        .join(", ")}}`,
    tp_hash: PyObject_HashNotImplemented,
    tp_richcompare: signaldict_richcompare,
    tp_iter: (self) => getIter(new PyTuple(self.entries().map(([type]) => type))),
    mp_length: (self) => self.entries().length,
    mp_subscript: (self, key) => (self.conditions & maskOf(key)) !== 0,
    mp_ass_subscript: signaldict_setitem,
  });
  t.method("copy()", "The signals and their states, as a dict.", (self) => dictFrom(self.entries()));
});

function signaldict_setitem(self: PySignalDict, key: Value, value: Value | undefined): void {
  const { conditions } = self;
  if (value === undefined) throw valueError("signal keys cannot be deleted");
  const mask = maskOf(key);
  self.conditions = isTrue(value) ? conditions | mask : conditions & ~mask;
}

function signaldict_richcompare(self: PySignalDict, other: Value, op: CompareOp): Value {
  const own = self.entries();
  if (op !== CompareOp.EQ && op !== CompareOp.NE) return NotImplemented;
  const conditions =
    other instanceof PyDict
      ? conditionsInDict(other)
      : other instanceof PySignalDict
        ? other.conditions
        : undefined;
  if (conditions === undefined) return NotImplemented;
  return (
    own.every(([type, isSet]) => isSet === ((conditions & maskOf(type)) !== 0)) === (op === CompareOp.EQ)
  );
}
