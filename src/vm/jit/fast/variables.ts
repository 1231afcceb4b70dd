// Locals, cells, globals, and moving values about on the stack.

import { PyBuiltin } from "../../../core/descriptors.ts";
import { type NameCell, PyDict } from "../../../core/dict.ts";
import { PyFunction } from "../../../core/function.ts";
import { isExactInt } from "../../../core/int.ts";
import { PyModule } from "../../../core/module.ts";
import { isExact, type Value } from "../../../core/object.ts";
import { PyType } from "../../../core/type.ts";
import { type Builder, doubleOf } from "../builder.ts";
import { Kind, kindOf } from "../kinds.ts";
import { type Operand, quote } from "../operand.ts";
import { isAssignedByCode } from "./stability.ts";
import { tupleItem } from "./tuples.ts";

export function copy(b: Builder, depth: number): true {
  const operand = b.stack[b.stack.length - depth];
  // Both copies must be one object, so a bare double gets its box first.
  b.value(operand);
  return b.push({ ...operand });
}

export function swap(b: Builder, depth: number): true {
  const { stack } = b;
  const top = stack.length - 1;
  [stack[top], stack[top + 1 - depth]] = [stack[top + 1 - depth], stack[top]];
  return true;
}

export function popTop(b: Builder): true {
  b.discard(b.pop());
  return true;
}

export function copyFreeVariables(b: Builder, count: number): true {
  const first = b.unit.routine.code.localsplusnames.length - count;
  for (let i = 0; i < count; i++) b.emit(`${b.local(first + i)} = ${tupleItem("func.closure", i)};`);
  return true;
}

export function loadLocal(b: Builder, index: number): true {
  return b.push({ js: b.local(index) });
}

export function loadLocalIfBound(b: Builder, index: number): boolean {
  if (b.site === undefined) return false;
  b.guard(`${b.local(index)} !== undefined`);
  return loadLocal(b, index);
}

export function storeLocal(b: Builder, index: number): true {
  const local = b.local(index);
  const operand = b.pop();
  const isUnboxed = operand.isDouble === true && b.unit.floatLocals.has(local);
  const fact = { ...b.factOf(operand), isUnboxed, isCurrent: false };
  const value = b.boxed(operand);
  b.release(local, fact);
  b.emit(isUnboxed ? `${doubleOf(local)} = ${operand.js}; ${local} = null;` : `${local} = ${value};`);
  b.discard(operand);
  return true;
}

export function loadFromCell(b: Builder, index: number): boolean {
  if (b.site === undefined) return false;
  const value = b.bind(`${b.local(index)}.value`);
  b.guard(`${value.js} !== undefined`);
  return b.push(value);
}

/** Values that a global is seldom rebound from, and that later instructions gain by knowing. */
function isWorthKnowing(value: Value | undefined): value is Value {
  const isCallable = value instanceof PyFunction || value instanceof PyBuiltin || value instanceof PyType;
  return isCallable || value instanceof PyModule || isExactInt(value);
}

/** Reads a name through its cell, or through those of the builtins too. */
export function readCells(b: Builder, name: string, spaces: readonly PyDict[]): Operand | undefined {
  const cells = spaces.map((space) => space.cell(name));
  const now = cells.find((cell) => cell.value !== undefined)?.value;
  if (now === undefined || b.site === undefined) return undefined;
  const copy = copyOf(b, cells[0]);
  if (!b.factOf(copy).isCurrent) {
    const needed = cells[0].value === undefined ? cells : [cells[0]];
    const expression = needed.map((cell) => `${b.constant(cell)}.value`).join(" ?? ");
    if (isWorthKnowing(now) && !isAssignedByCode(b.unit.routine.code, name)) {
      b.guard(`(${expression}) === ${b.literal(now).js}`);
      b.release(copy.js, { kinds: kindOf(now), constant: now, isCurrent: true });
    } else {
      b.release(b.variable(copy.js), { kinds: Kind.VALUE, isCurrent: true });
      b.emit(`${copy.js} = ${expression};`);
      b.guard(`${copy.js} !== undefined`);
    }
  }
  const { constant } = b.factOf(copy);
  return constant === undefined ? copy : b.literal(constant);
}

function copyOf(b: Builder, cell: NameCell): Operand {
  return { js: b.constant(cell).replace("k", "g") };
}

export function loadGlobal(b: Builder, index: number, pushesNull: boolean): boolean {
  const { routine } = b.unit;
  const { globals, builtins, code } = routine;
  if (!isExact(globals, PyDict) || !isExact(builtins, PyDict)) return false;
  const name = code.names[index];
  let value = readCells(b, name, [globals, builtins]);
  if (value === undefined) {
    const slow = `rt.loadGlobal(${b.constant(routine)}, ${quote(name)})`;
    value = b.bind(`${b.constant(globals.cell(name))}.value ?? ${b.constant(builtins.cell(name))}.value`);
    b.emit(`if (${value.js} === undefined) { ${b.position()} ${value.js} = ${slow}; }`);
  }
  return pushesNull ? b.push(b.literal(undefined), value) : b.push(value);
}

export function storeGlobal(b: Builder, index: number): boolean {
  const { routine } = b.unit;
  const { globals, code } = routine;
  if (!isExact(globals, PyDict)) return false;
  const operand = b.pop();
  const value = b.value(operand);
  const name = code.names[index];
  const cell = b.constant(globals.cell(name));
  const store = `${b.constant(globals)}.values[${cell}.entry] = ${cell}.value = ${value};`;
  if (b.site === undefined || globals.cell(name).value === undefined) {
    const insert = `${b.position()} rt.storeGlobal(${b.constant(routine)}, ${quote(name)}, ${value});`;
    b.emit(`if (${cell}.value !== undefined) ${store} else { ${insert} }`);
  } else {
    const copy = b.variable(copyOf(b, globals.cell(name)).js);
    b.guard(`${cell}.value !== undefined`);
    b.release(copy, { ...b.factOf(operand), isCurrent: true });
    b.emit(`${copy} = ${store}`);
  }
  b.discard(operand);
  return true;
}
