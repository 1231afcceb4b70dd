// Operators on objects: straight to a static type's slot, or into a class's special method.

import { BinaryOp } from "../../../compiler/opcodes.ts";
import type { CompareOp, SlotName } from "../../../core/slots.ts";
import { PyType, TypeFlag } from "../../../core/type.ts";
import { OPERATOR_SLOTS } from "../../../protocols/number.ts";
import { COMPARISON_NAMES, SLOT_DEFINITIONS } from "../../../types/define/slot-wrappers.ts";
import type { Builder } from "../builder.ts";
import { Kind } from "../kinds.ts";
import { type Operand, quote } from "../operand.ts";
import { Owner } from "../profile.ts";
import { expectType } from "./exact-type.ts";

/** The special methods of a slot: `__add__`, then `__radd__`. */
function namesOf(slot: SlotName): string[] {
  return SLOT_DEFINITIONS.filter((definition) => definition.slot === slot).map(({ name }) => name);
}

/** An expression for the Python function behind a special method: None if the class has none, false if it is something else. */
export function specialMethod(owner: string, name: string): string {
  return `(${owner}.special$${name} ?? rt.specialMethod(${owner}, ${quote(name)}))`;
}

/** Calls the special method if it is a plain function and `condition` holds; else evaluates `generic`. */
export function callSpecial(
  b: Builder,
  name: string,
  args: string[],
  generic: string,
  condition = "true",
): Operand {
  const { js: method } = b.bind(specialMethod(args[0], name));
  b.emit(b.position());
  const enter = `${method}.routine.entry(${method}, ${args.join(", ")})`;
  const result = b.bind(`${method}.arity === ${args.length} && ${condition} ? ${enter} : ${generic}`);
  b.emit(b.check(result.js));
  return result;
}

/** The static type that the operand has always had here, guarded. */
function expectUsualType(b: Builder, operand: Operand, samples: unknown[] | undefined): PyType | undefined {
  const [type] = samples ?? [];
  const isUsual = samples?.length === 1 && type instanceof PyType && !type.hasFlag(TypeFlag.HEAPTYPE);
  return isUsual && expectType(b, operand, type) ? type : undefined;
}

/** The slot function that `binaryOp` tries first for these static types. */
function firstSlot(left: PyType, right: PyType, op: BinaryOp): unknown {
  const isInplace = op >= BinaryOp.INPLACE;
  const plain = isInplace ? op - BinaryOp.INPLACE : op;
  const slot = OPERATOR_SLOTS[plain];
  if (plain === BinaryOp.POWER || (left !== right && right.isSubtypeOf(left))) return undefined;
  const numeric = (isInplace && left[OPERATOR_SLOTS[op]]) || left[slot] || right[slot];
  return (
    numeric ?? (plain === BinaryOp.ADD ? (isInplace && left.sq_inplace_concat) || left.sq_concat : undefined)
  );
}

export function objectOperation(b: Builder, op: BinaryOp, left: Operand, right: Operand): boolean {
  const { site } = b;
  const [x, y] = [b.value(left), b.value(right)];
  const generic = `rt.binaryOp(${x}, ${y}, ${op})`;
  if (site?.ways === Owner.STATIC) {
    const leftType = expectUsualType(b, left, site.samples);
    const rightType = leftType && expectUsualType(b, right, site.others);
    const slot = leftType && rightType && firstSlot(leftType, rightType, op);
    return (
      slot !== undefined &&
      b.pushCall(`(e = ${b.constant(slot)}(${x}, ${y})) === rt.NotImplemented ? ${generic} : e`)
    );
  }
  if (site === undefined || !(site.ways & Owner.HEAP)) return false;
  const plain = op >= BinaryOp.INPLACE ? op - BinaryOp.INPLACE : op;
  const [name, reflected] = namesOf(OPERATOR_SLOTS[plain]);
  const lacksInplace =
    op === plain ? "" : ` && ${specialMethod(x, namesOf(OPERATOR_SLOTS[op])[0])} === rt.None`;
  const result = callSpecial(b, name, [x, y], generic, `rt.goesFirst(${x}, ${y})${lacksInplace}`);
  b.emit(
    `if (${result.js} === rt.NotImplemented) ${result.js} = rt.reflectOperator(${x}, ${y}, ${op}, ${quote(reflected)});`,
  );
  return b.push(result);
}

export function objectComparison(b: Builder, op: CompareOp, left: Operand, right: Operand): boolean {
  if (!((b.site?.ways ?? 0) & Owner.HEAP)) return false;
  const [x, y] = [b.value(left), b.value(right)];
  const result = callSpecial(
    b,
    COMPARISON_NAMES[op],
    [x, y],
    `rt.richCompare(${x}, ${y}, ${op})`,
    `rt.goesFirst(${x}, ${y})`,
  );
  b.emit(
    `if (${result.js} === rt.NotImplemented) ${result.js} = rt.reflectComparison(${x}, ${y}, ${op}, true);`,
  );
  return b.push(result);
}

/** `owner[key]`, or `owner[key] = item`. */
export function objectSubscript(b: Builder, owner: Operand, key: Operand, item?: Operand): boolean {
  const { site } = b;
  const args = [owner, key, ...(item ? [item] : [])].map((operand) => b.value(operand));
  if (site?.ways === Owner.STATIC) {
    const slot = expectUsualType(b, owner, site.samples)?.[item ? "mp_ass_subscript" : "mp_subscript"];
    if (slot === undefined) return false;
    b.pushCall(`${b.constant(slot)}(${args.join(", ")})`);
  } else if (site?.ways === Owner.HEAP) {
    const generic = item ? `(rt.setItem(${args.join(", ")}), rt.None)` : `rt.getItem(${args.join(", ")})`;
    b.push(callSpecial(b, item ? "__setitem__" : "__getitem__", args, generic));
  } else {
    return false;
  }
  if (item) b.discard(b.pop());
  return true;
}

/** BEFORE_WITH, where both methods are Python functions. */
export function enterContext(b: Builder): boolean {
  if (b.site?.ways !== Owner.HEAP) return false;
  const manager = b.value(b.pop());
  const enter = b.bind(specialMethod(manager, "__enter__")).js;
  const exit = b.bind(specialMethod(manager, "__exit__")).js;
  b.guard(`${enter}.arity === 1 && ${exit}.arity !== undefined`);
  b.push(b.bind(`new rt.PyMethod(${exit}, ${manager})`, Kind.OTHER));
  b.pushCall(`${enter}.routine.entry(${enter}, ${manager})`);
  b.emit(b.check(b.top.js));
  return true;
}
