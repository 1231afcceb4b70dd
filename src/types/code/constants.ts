// The bridge between the compiler's plain constants and the runtime's values.

import type { CodeConstant, CodeUnit } from "../../compiler/code-unit.ts";
import { emptyBytes, PyBytes } from "../../core/bytes.ts";
import { PyCode } from "../../core/code.ts";
import { PyComplex, PyFloat } from "../../core/float.ts";
import { isExact, type Value } from "../../core/object.ts";
import { PyFrozenSet } from "../../core/set.ts";
import { Ellipsis, None } from "../../core/singletons.ts";
import { isExactStr, str, textValue } from "../../core/str.ts";
import { PyTuple, tuple } from "../../core/tuple.ts";
import { itemsOf } from "../../protocols/iteration.ts";
import type { ConstantValue } from "../../syntax/ast.ts";
import { compactText } from "../../unicode/text.ts";
import { frozensetOf } from "../set/algebra.ts";

/** A constant that the compiler shared between code objects becomes one value, by way of `made`. */
export function valueOfConstant(constant: CodeConstant, made?: Map<CodeConstant, Value>): Value {
  switch (constant.type) {
    case "none":
      return None;
    case "ellipsis":
      return Ellipsis;
    case "bool":
    case "int":
      return constant.value;
    case "str":
      return str(compactText(constant.value));
  }
  const value = made?.get(constant) ?? newObject(constant, made);
  made?.set(constant, value);
  return value;
}

type Boxed = Extract<CodeConstant, { type: "float" | "complex" | "bytes" | "tuple" | "frozenset" | "code" }>;

function newObject(constant: Boxed, made: Map<CodeConstant, Value> | undefined): Value {
  const valuesOf = (items: readonly CodeConstant[]) => items.map((item) => valueOfConstant(item, made));
  switch (constant.type) {
    case "float":
      return new PyFloat(constant.value);
    case "complex":
      return new PyComplex(constant.real, constant.imag);
    case "bytes":
      return constant.value.length === 0 ? emptyBytes : new PyBytes(constant.value);
    case "tuple":
      return tuple(valuesOf(constant.items));
    case "frozenset":
      return frozensetOf(valuesOf(constant.items));
    case "code":
      return new PyCode(constant, valuesOf(constant.consts));
  }
}

export function codeFromUnit(unit: CodeUnit): PyCode {
  return newObject(unit, new Map()) as PyCode;
}

/** Undefined for a value that no constant can have, which includes any instance of a subclass. */
export function constantOfValue(value: Value): ConstantValue | undefined {
  if (value === None) return { type: "none" };
  if (value === Ellipsis) return { type: "ellipsis" };
  if (typeof value === "boolean") return { type: "bool", value };
  if (typeof value === "number" || typeof value === "bigint") return { type: "int", value };
  if (isExact(value, PyFloat)) return { type: "float", value: value.value };
  if (isExact(value, PyComplex)) return { type: "complex", real: value.real, imag: value.imag };
  if (isExact(value, PyBytes)) return { type: "bytes", value: value.bytes };
  if (isExactStr(value)) return { type: "str", value: textValue(value) };
  const type = isExact(value, PyTuple) ? "tuple" : isExact(value, PyFrozenSet) ? "frozenset" : undefined;
  if (!type) return undefined;
  const items = itemsOf(value).map(constantOfValue);
  return items.every((item) => item !== undefined) ? { type, items } : undefined;
}
