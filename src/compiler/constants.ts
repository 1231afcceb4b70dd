// Constants, and the pools in which equal ones are kept once.

import type { ConstantValue, Expr, Stmt } from "../syntax/ast.ts";
import type { CodeConstant, CodeUnit } from "./code-unit.ts";

export const NONE: ConstantValue = { type: "none" };

export function intConstant(value: number): ConstantValue {
  return { type: "int", value };
}

export function strConstant(value: string): ConstantValue {
  return { type: "str", value };
}

export function tupleConstant(items: readonly ConstantValue[]): ConstantValue {
  return { type: "tuple", items };
}

export function isTruthy(constant: CodeConstant): boolean {
  switch (constant.type) {
    case "none":
      return false;
    case "bool":
      return constant.value;
    case "int":
    case "float":
      return constant.value !== 0;
    case "complex":
      return constant.real !== 0 || constant.imag !== 0;
    case "str":
    case "bytes":
      return constant.value.length > 0;
    case "tuple":
    case "frozenset":
      return constant.items.length > 0;
    default:
      return true;
  }
}

/** The values of the expressions if all are constants. */
export function constantValues(nodes: readonly (Expr | undefined)[]): ConstantValue[] | undefined {
  const values: ConstantValue[] = [];
  for (const node of nodes) {
    if (node?.kind !== "Constant") return undefined;
    values.push(node.value);
  }
  return values;
}

/** The string literal that opens a body, if there is one. */
export function docstringOf(body: readonly Stmt[]): Extract<Expr, { kind: "Constant" }> | undefined {
  const first = body.at(0);
  if (first?.kind !== "Expr" || first.value.kind !== "Constant") return undefined;
  return first.value.value.type === "str" ? first.value : undefined;
}

function floatKey(value: number): string {
  return Object.is(value, -0) ? "-0" : String(value);
}

function sameItems<Item>(a: ArrayLike<Item>, b: ArrayLike<Item>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** Whether two units with the same `codeKey` are equal. Their constants are already shared. */
function sameCode(a: CodeUnit, b: CodeUnit): boolean {
  return (
    a.argcount === b.argcount &&
    a.posonlyargcount === b.posonlyargcount &&
    a.kwonlyargcount === b.kwonlyargcount &&
    a.flags === b.flags &&
    sameItems(a.code, b.code) &&
    sameItems(a.consts, b.consts) &&
    sameItems(a.names, b.names) &&
    sameItems(a.localsplusnames, b.localsplusnames) &&
    sameItems(a.linetable, b.linetable) &&
    sameItems(a.exceptiontable, b.exceptiontable)
  );
}

function codeKey(unit: CodeUnit): string {
  let hash = 0;
  for (let i = 0; i < unit.linetable.length; i++) hash = (Math.imul(hash, 31) + unit.linetable[i]) | 0;
  return `${unit.firstlineno} ${hash} ${unit.name}`;
}

/**
 * Gives one object for all the equal constants of a compilation, so that later stages compare by identity.
 * Equal means of one type and one value: 1, 1.0 and True stay apart, as do 0.0 and -0.0.
 */
export class SharedConstants {
  private readonly strings = new Map<string, ConstantValue>();
  private readonly others = new Map<unknown, ConstantValue>();
  private readonly serials = new Map<ConstantValue, number>();
  private readonly units = new Map<string, CodeUnit[]>();

  share(constant: ConstantValue): ConstantValue {
    switch (constant.type) {
      case "str":
        return keep(this.strings, constant.value, constant);
      case "int":
      case "bool":
        return keep(this.others, constant.value, constant);
      case "float":
        // A NaN is equal only to itself.
        if (Number.isNaN(constant.value)) return constant;
        return keep(this.others, `f${floatKey(constant.value)}`, constant);
      case "complex":
        if (Number.isNaN(constant.real) || Number.isNaN(constant.imag)) return constant;
        return keep(this.others, `c${floatKey(constant.real)} ${floatKey(constant.imag)}`, constant);
      case "bytes":
        return keep(this.others, `b${Buffer.from(constant.value).toString("latin1")}`, constant);
      case "tuple":
      case "frozenset": {
        const items = constant.items.map((item) => this.share(item));
        const serials = items.map((item) => keep(this.serials, item, this.serials.size));
        if (constant.type === "frozenset") serials.sort((a, b) => a - b);
        return keep(this.others, constant.type + serials.join(), { type: constant.type, items });
      }
      default:
        return keep(this.others, constant.type, constant);
    }
  }

  shareCode(unit: CodeUnit): CodeUnit {
    const similar = keep(this.units, codeKey(unit), []);
    const equal = similar.find((other) => sameCode(unit, other));
    if (equal) return equal;
    similar.push(unit);
    return unit;
  }
}

/** The value already stored under the key, else the candidate, which is stored. */
function keep<Key, Value>(map: Map<Key, Value>, key: Key, candidate: Value): Value {
  const known = map.get(key);
  if (known !== undefined) return known;
  map.set(key, candidate);
  return candidate;
}

/** Most pools stay this small, and a search costs them less than a Map would. */
const MAX_SEARCHED = 12;

/** Numbers items in the order of their first use. */
export class Pool<Item> {
  readonly items: Item[] = [];
  private indices: Map<Item, number> | undefined = undefined;

  constructor(items: readonly Item[] = []) {
    for (let i = 0; i < items.length; i++) this.add(items[i]);
  }

  add(item: Item): number {
    const known = this.indexOf(item);
    if (known !== undefined) return known;
    const index = this.items.push(item) - 1;
    if (index === MAX_SEARCHED) this.indices = new Map(this.items.map((each, at) => [each, at]));
    else this.indices?.set(item, index);
    return index;
  }

  indexOf(item: Item): number | undefined {
    if (this.indices !== undefined) return this.indices.get(item);
    const index = this.items.indexOf(item);
    return index < 0 ? undefined : index;
  }
}
