// Which special method goes with which slot (`slotdefs` in Objects/typeobject.c).
//
// The table is read both ways. A static type's slots appear in its dict as slot wrappers, and a
// class's special methods fill its slots with dispatchers. Where two rows share a name, the first wins.

import type { SlotDefinition } from "../../core/descriptors.ts";
import { newError, typeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { hashAsInt } from "../../core/hash.ts";
import type { Keywords, Value } from "../../core/object.ts";
import { None, unlessNone } from "../../core/singletons.ts";
import type { BinaryStem, CompareOp, SlotName, Slots } from "../../core/slots.ts";
import { thread } from "../../core/thread.ts";
import { attributeName } from "../../protocols/attribute.ts";
import { plural } from "../../protocols/bind.ts";
import { toSsize } from "../../protocols/convert.ts";
import { takeStop } from "../../protocols/iteration.ts";
import { lengthAsInt, sequenceIndex } from "../../protocols/sequence.ts";
import { newMemoryView } from "../memoryview/view.ts";
import { CONVERTERS } from "./converters.ts";
import type { Result } from "./native.ts";

type Wrap<S extends SlotName> = (slot: Slots[S], self: Value, args: Value[], keywords: Keywords) => Result;

function row<S extends SlotName>(name: string, slot: S, parameters: string, call: Wrap<S>): SlotDefinition {
  const takesAnything = parameters.includes("*");
  const names = parameters.split(", ").filter((parameter) => parameter !== "/");
  const required = names.filter((parameter) => !parameter.includes("=")).length;
  const wrap = (wrapped: Slots[S], self: Value, args: Value[], keywords: Keywords): Value => {
    if (!takesAnything) checkArguments(name, args.length, required, names.length, keywords);
    return (call(wrapped, self, args, keywords) as Value | undefined) ?? None;
  };
  return { name, slot, parameters, wrap };
}

function checkArguments(name: string, given: number, least: number, most: number, keywords: Keywords): void {
  if (keywords !== undefined) throw typeError(`wrapper ${name}() takes no keyword arguments`);
  if (given >= least && given <= most) return;
  const bound = least === most ? "" : given < least ? "at least " : "at most ";
  throw typeError(
    `${most > 1 ? " " : ""}expected ${bound}${plural(given < least ? least : most, "argument")}, got ${given}`,
  );
}

type UnarySlot = { [S in SlotName]: Slots[S] extends (self: Value) => Value ? S : never }[SlotName];

function unary(name: string, slot: UnarySlot): SlotDefinition {
  return row(name, slot, "/", (wrapped, self) => wrapped(self));
}

/** `add` for `nb_add`, as in `__add__`, `__radd__` and `__iadd__`. */
export const OPERATOR_NAMES: Record<BinaryStem, string> = {
  add: "add",
  subtract: "sub",
  multiply: "mul",
  remainder: "mod",
  lshift: "lshift",
  rshift: "rshift",
  and: "and",
  xor: "xor",
  or: "or",
  floor_divide: "floordiv",
  true_divide: "truediv",
  matrix_multiply: "matmul",
};

/** In the order of `CompareOp`. */
export const COMPARISON_NAMES = ["__lt__", "__le__", "__eq__", "__ne__", "__gt__", "__ge__"] as const;

function binary(name: string, slot: `nb_${BinaryStem | "divmod"}`): SlotDefinition[] {
  return [
    row(`__${name}__`, slot, "value, /", (wrapped, self, [other]) => wrapped(self, other)),
    row(`__r${name}__`, slot, "value, /", (wrapped, self, [other]) => wrapped(other, self)),
  ];
}

function operators(): SlotDefinition[] {
  return (Object.entries(OPERATOR_NAMES) as [BinaryStem, string][]).flatMap(([stem, name]) => [
    ...binary(name, `nb_${stem}`),
    row(`__i${name}__`, `nb_inplace_${stem}`, "value, /", (wrapped, self, [other]) => wrapped(self, other)),
  ]);
}

function wrapNext(wrapped: Slots["tp_iternext"], self: Value): Value {
  thread.stop = undefined;
  const item = wrapped(self);
  if (item === undefined) throw takeStop();
  return item;
}

function wrapGet(wrapped: Slots["tp_descr_get"], self: Value, [instance, owner = None]: Value[]): Value {
  if (instance === None && owner === None) throw typeError("__get__(None, None) is invalid");
  return wrapped(self, unlessNone(instance), unlessNone(owner));
}

/** `PyBUF_WRITABLE`. */
const WRITABLE_REQUEST = 1;

function exportView(self: Value, wrapped: Slots["bf_getbuffer"], flags: Value): Value {
  const wantsToWrite = CONVERTERS.int(flags, "") & WRITABLE_REQUEST;
  const buffer = wrapped(self);
  if (wantsToWrite && buffer.readonly) throw newError(Exc.BufferError, "Object is not writable.");
  return newMemoryView(self, buffer);
}

const ANYTHING = "/, *args, **kwargs";

export const SLOT_DEFINITIONS: readonly SlotDefinition[] = [
  unary("__repr__", "tp_repr"),
  row("__hash__", "tp_hash", "/", (wrapped, self) => hashAsInt(wrapped(self))),
  row("__call__", "tp_call", ANYTHING, (wrapped, self, args, keywords) => wrapped(self, args, keywords)),
  unary("__str__", "tp_str"),
  row("__getattribute__", "tp_getattro", "name, /", (wrapped, self, args) =>
    wrapped(self, attributeName(args[0])),
  ),
  row("__setattr__", "tp_setattro", "name, value, /", (wrapped, self, args) =>
    wrapped(self, attributeName(args[0]), args[1]),
  ),
  row("__delattr__", "tp_setattro", "name, /", (wrapped, self, args) =>
    wrapped(self, attributeName(args[0]), undefined),
  ),
  ...COMPARISON_NAMES.map((name, op: CompareOp) =>
    row(name, "tp_richcompare", "value, /", (wrapped, self, args) => wrapped(self, args[0], op)),
  ),
  unary("__iter__", "tp_iter"),
  row("__next__", "tp_iternext", "/", wrapNext),
  row("__get__", "tp_descr_get", "instance, owner=None, /", wrapGet),
  row("__set__", "tp_descr_set", "instance, value, /", (wrapped, self, args) =>
    wrapped(self, args[0], args[1]),
  ),
  row("__delete__", "tp_descr_set", "instance, /", (wrapped, self, args) =>
    wrapped(self, args[0], undefined),
  ),
  row("__init__", "tp_init", ANYTHING, (wrapped, self, args, keywords) => wrapped(self, args, keywords)),
  row("__del__", "tp_finalize", "/", (wrapped, self) => wrapped(self)),

  row("__buffer__", "bf_getbuffer", "flags, /", (wrapped, self, args) => exportView(self, wrapped, args[0])),

  unary("__await__", "am_await"),
  unary("__aiter__", "am_aiter"),
  unary("__anext__", "am_anext"),

  ...operators(),
  ...binary("divmod", "nb_divmod"),
  row("__pow__", "nb_power", "value, mod=None, /", (wrapped, self, [other, mod = None]) =>
    wrapped(self, other, mod),
  ),
  row("__rpow__", "nb_power", "value, mod=None, /", (wrapped, self, [other, mod = None]) =>
    wrapped(other, self, mod),
  ),
  row("__ipow__", "nb_inplace_power", "value, mod=None, /", (wrapped, self, [other, mod = None]) =>
    wrapped(self, other, mod),
  ),
  unary("__neg__", "nb_negative"),
  unary("__pos__", "nb_positive"),
  unary("__abs__", "nb_absolute"),
  unary("__bool__", "nb_bool"),
  unary("__invert__", "nb_invert"),
  unary("__int__", "nb_int"),
  unary("__float__", "nb_float"),
  unary("__index__", "nb_index"),

  row("__len__", "mp_length", "/", (wrapped, self) => lengthAsInt(self, wrapped(self))),
  row("__getitem__", "mp_subscript", "key, /", (wrapped, self, args) => wrapped(self, args[0])),
  row("__setitem__", "mp_ass_subscript", "key, value, /", (wrapped, self, args) =>
    wrapped(self, args[0], args[1]),
  ),
  row("__delitem__", "mp_ass_subscript", "key, /", (wrapped, self, args) =>
    wrapped(self, args[0], undefined),
  ),

  row("__len__", "sq_length", "/", (wrapped, self) => lengthAsInt(self, wrapped(self))),
  row("__add__", "sq_concat", "value, /", (wrapped, self, args) => wrapped(self, args[0])),
  row("__mul__", "sq_repeat", "value, /", (wrapped, self, args) => wrapped(self, toSsize(args[0]))),
  row("__rmul__", "sq_repeat", "value, /", (wrapped, self, args) => wrapped(self, toSsize(args[0]))),
  row("__getitem__", "sq_item", "key, /", (wrapped, self, args) =>
    wrapped(self, sequenceIndex(self, args[0])),
  ),
  row("__setitem__", "sq_ass_item", "key, value, /", (wrapped, self, args) =>
    wrapped(self, sequenceIndex(self, args[0]), args[1]),
  ),
  row("__delitem__", "sq_ass_item", "key, /", (wrapped, self, args) =>
    wrapped(self, sequenceIndex(self, args[0]), undefined),
  ),
  row("__contains__", "sq_contains", "key, /", (wrapped, self, args) => wrapped(self, args[0])),
  row("__iadd__", "sq_inplace_concat", "value, /", (wrapped, self, args) => wrapped(self, args[0])),
  row("__imul__", "sq_inplace_repeat", "value, /", (wrapped, self, args) => wrapped(self, toSsize(args[0]))),
];
