// The makings of a layout: C structs, built field by field with a 64-bit compiler's alignment.
//
// A sketch holds text and numbers but never an object, so a view keeps nothing alive.

import type { Int, Value } from "../../core/object.ts";
import { briefRepr } from "../brief-repr.ts";
import { type Figure, ROW_WIDTH } from "../figures.ts";

const POINTER_SIZE = 8;

const SIZES = {
  char: 1,
  int8_t: 1,
  uint8_t: 1,
  uint16_t: 2,
  int: 4,
  uint32_t: 4,
  digit: 4,
  double: 8,
  size_t: 8,
  uint64_t: 8,
  uintptr_t: 8,
  Py_ssize_t: 8,
  Py_hash_t: 8,
  "unsigned long": 8,
} as const;

const HEADER = new Set(["ob_refcnt", "ob_type", "ob_size"]);

type Scalar = keyof typeof SIZES;

export interface Field {
  readonly offset: number;
  readonly size: number;
  readonly type: string;
  readonly name: string;
  readonly text: string;
  /** An "opaque" field serves CPython's own machinery, and has no counterpart here. */
  readonly role: "header" | "number" | "pointer" | "null" | "array" | "opaque";
  readonly note: string | undefined;
}

export interface Struct {
  readonly name: string;
  readonly members: Field[];
}

export class Sketch {
  readonly structs: Struct[] = [];
  readonly figures: Figure[] = [];
  readonly notes: string[] = [];
  /** The value of each field. A function stands for a long array, made if it is asked for. */
  readonly fields = new Map<string, unknown>();
  /** Where the next field of the current struct goes. */
  offset = 0;
  private members: Field[] = [];

  constructor(readonly limit: number) {}

  begin(name: string, offset = 0): void {
    this.members = [];
    this.structs.push({ name, members: this.members });
    this.offset = offset;
  }

  /** Goes back to the end of the object's own struct. */
  resume(): void {
    const { members } = this.structs[0];
    const last = members[members.length - 1];
    this.members = members;
    this.offset = Math.ceil((last.offset + last.size) / POINTER_SIZE) * POINTER_SIZE;
  }

  add(field: Omit<Field, "offset">, alignment = field.size): void {
    const offset = Math.ceil(this.offset / alignment) * alignment + 0;
    this.members.push({ offset, ...field });
    this.offset = offset + field.size;
  }

  /** A field whose value in `fields` differs from the text that shows it. */
  scalar(type: Scalar, name: string, value: unknown, text: string, note?: string): void {
    this.fields.set(name, value);
    this.add({ size: SIZES[type], type, name, text, role: HEADER.has(name) ? "header" : "number", note });
  }

  number(type: Scalar, name: string, value: Int, note?: string): void {
    this.scalar(type, name, value, String(value), note);
  }

  /** What `PyObject_VAR_HEAD` adds to the header. */
  size(count: number, note?: string): void {
    this.number("Py_ssize_t", "ob_size", count, note);
  }

  /** A pointer to something described in words, or NULL. */
  link(type: string, name: string, target: string | undefined, note?: string): void {
    this.fields.set(name, target);
    const role = target === undefined ? "null" : HEADER.has(name) ? "header" : "pointer";
    this.add({
      size: POINTER_SIZE,
      type,
      name,
      text: target === undefined ? "NULL" : `→ ${target}`,
      role,
      note,
    });
  }

  object(name: string, target: Value | undefined, note?: string): void {
    this.link("PyObject *", name, target === undefined ? undefined : briefRepr(target, ROW_WIDTH), note);
  }

  /** An array that lies inside the struct. A figure shows its items. */
  array(type: string, name: string, count: number, itemSize: number, note?: string): void {
    const field = {
      size: count * itemSize,
      type: `${type}[${count}]`,
      name,
      text: "",
      role: "array",
      note,
    } as const;
    this.add(field, Math.min(itemSize, POINTER_SIZE));
  }

  opaque(name: string, size = POINTER_SIZE, note?: string): void {
    this.add({ size, type: "", name, text: "", role: "opaque", note }, Math.min(size & -size, POINTER_SIZE));
  }

  /** Passes over the fields up to an offset. */
  skipTo(offset: number, name = "…", note?: string): void {
    if (offset > this.offset)
      this.add({ size: offset - this.offset, type: "", name, text: "", role: "opaque", note }, 1);
  }
}
