// The slots of a type, under CPython's names (Include/cpython/object.h). Slots throw on error.

import type { Keywords, Value } from "./object.ts";
import type { PyType } from "./type.ts";

export enum CompareOp {
  LT,
  LE,
  EQ,
  NE,
  GT,
  GE,
}

/** What the buffer protocol hands out. `bytes` is a live view of the owner's memory. */
export interface BufferView {
  readonly bytes: Uint8Array;
  readonly readonly: boolean;
  /** The `struct` format of one item; unsigned bytes when absent. */
  readonly format?: string;
  readonly itemsize?: number;
  /** Whose memory it is, when the exporter only passes it on. */
  readonly owner?: Value;
  /** Called when the last memoryview of it is released. */
  readonly release?: () => void;
}

export interface GetAttr<Self = Value> {
  (self: Self, name: string): Value;
  /** The same lookup, giving undefined instead of throwing when nothing has the name. */
  quiet?: (self: Self, name: string) => Value | undefined;
}

export interface Finalizer<Self = Value> {
  (self: Self): void;
  /** Whether there is nothing left to do, now or later, so that the object need not be watched. */
  isSpent?: (self: Self) => boolean;
  /** Whether there is nothing to do as yet, so that the object's death is not worth a sweep. */
  isIdle?: (self: Self) => boolean;
}

/** Either operand may be the slot's owner. Gives NotImplemented to decline. */
export type BinarySlot = (left: Value, right: Value) => Value;

export const BINARY_SLOT_STEMS = [
  "add",
  "subtract",
  "multiply",
  "remainder",
  "lshift",
  "rshift",
  "and",
  "xor",
  "or",
  "floor_divide",
  "true_divide",
  "matrix_multiply",
] as const;

export type BinaryStem = (typeof BINARY_SLOT_STEMS)[number];

type BinarySlots = { [Stem in BinaryStem as `nb_${Stem}`]: BinarySlot };
type InplaceSlots<Self> = {
  [Stem in BinaryStem as `nb_inplace_${Stem}`]: (self: Self, right: Value) => Value;
};

/** In a slot that assigns, a `value` of undefined means "delete". */
export interface Slots<Self = Value> extends BinarySlots, InplaceSlots<Self> {
  tp_repr: (self: Self) => Value;
  /** Gives the hash's low half and leaves the high half in `hashRegister`. */
  tp_hash: (self: Self) => number;
  tp_call: (self: Self, args: Value[], keywords: Keywords) => Value;
  tp_str: (self: Self) => Value;
  tp_getattro: GetAttr<Self>;
  tp_setattro: (self: Self, name: string, value: Value | undefined) => void;
  tp_richcompare: (self: Self, other: Value, op: CompareOp) => Value;
  tp_iter: (self: Self) => Value;
  /** Gives undefined at the end; see `thread.stop` for an end that carries a value. */
  tp_iternext: (self: Self) => Value | undefined;
  /** `instance` is undefined when the descriptor is read from the class. */
  tp_descr_get: (self: Self, instance: Value | undefined, owner: Value | undefined) => Value;
  tp_descr_set: (self: Self, instance: Value, value: Value | undefined) => void;
  tp_init: (self: Self, args: Value[], keywords: Keywords) => void;
  tp_new: (type: PyType, args: Value[], keywords: Keywords) => Value;
  tp_finalize: Finalizer<Self>;

  am_await: (self: Self) => Value;
  am_aiter: (self: Self) => Value;
  am_anext: (self: Self) => Value;

  nb_divmod: BinarySlot;
  nb_power: (base: Value, exponent: Value, modulus: Value) => Value;
  nb_inplace_power: (self: Self, exponent: Value, modulus: Value) => Value;
  nb_negative: (self: Self) => Value;
  nb_positive: (self: Self) => Value;
  nb_absolute: (self: Self) => Value;
  nb_invert: (self: Self) => Value;
  nb_bool: (self: Self) => boolean;
  nb_int: (self: Self) => Value;
  nb_float: (self: Self) => Value;
  nb_index: (self: Self) => Value;

  mp_length: (self: Self) => number;
  mp_subscript: (self: Self, key: Value) => Value;
  mp_ass_subscript: (self: Self, key: Value, value: Value | undefined) => void;

  sq_length: (self: Self) => number;
  sq_concat: (self: Self, other: Value) => Value;
  sq_repeat: (self: Self, count: number) => Value;
  /** A negative index has had the length added already. */
  sq_item: (self: Self, index: number) => Value;
  sq_ass_item: (self: Self, index: number, value: Value | undefined) => void;
  sq_contains: (self: Self, item: Value) => boolean;
  sq_inplace_concat: (self: Self, other: Value) => Value;
  sq_inplace_repeat: (self: Self, count: number) => Value;

  bf_getbuffer: (self: Self) => BufferView;
}

export type SlotName = keyof Slots;

export const SLOT_NAMES: readonly SlotName[] = [
  "tp_repr",
  "tp_hash",
  "tp_call",
  "tp_str",
  "tp_getattro",
  "tp_setattro",
  "tp_richcompare",
  "tp_iter",
  "tp_iternext",
  "tp_descr_get",
  "tp_descr_set",
  "tp_init",
  "tp_new",
  "tp_finalize",
  "am_await",
  "am_aiter",
  "am_anext",
  ...BINARY_SLOT_STEMS.map((stem) => `nb_${stem}` as const),
  "nb_divmod",
  "nb_power",
  "nb_negative",
  "nb_positive",
  "nb_absolute",
  "nb_invert",
  "nb_bool",
  "nb_int",
  "nb_float",
  "nb_index",
  ...BINARY_SLOT_STEMS.map((stem) => `nb_inplace_${stem}` as const),
  "nb_inplace_power",
  "mp_length",
  "mp_subscript",
  "mp_ass_subscript",
  "sq_length",
  "sq_concat",
  "sq_repeat",
  "sq_item",
  "sq_ass_item",
  "sq_contains",
  "sq_inplace_concat",
  "sq_inplace_repeat",
  "bf_getbuffer",
];
