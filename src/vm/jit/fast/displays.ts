// Making tuples, dicts and functions.

import { FunctionPart, Op } from "../../../compiler/opcodes.ts";
import type { Value } from "../../../core/object.ts";
import type { PyTuple } from "../../../core/tuple.ts";
import { buildDictWithKeys } from "../../runtime/building.ts";
import type { Builder } from "../builder.ts";
import { Kind, within } from "../kinds.ts";
import { quote } from "../operand.ts";
import { emitAppend } from "./methods.ts";
import { newTuple } from "./tuples.ts";

function popArray(b: Builder, count: number): string {
  return `[${b.popMany(count).map((operand) => b.value(operand))}]`;
}

export function buildTuple(b: Builder, count: number): boolean {
  if (count === 0) return false;
  const constants = b.stack.slice(-count).map((operand) => b.factOf(operand).constant);
  const tuple = b.bind(newTuple(b.popMany(count).map((operand) => b.value(operand))), Kind.TUPLE);
  return b.push(constants.includes(undefined) ? tuple : { ...tuple, items: constants as Value[] });
}

export function appendToList(b: Builder, depth: number): true {
  const item = b.value(b.pop());
  return emitAppend(b, b.value(b.stack[b.stack.length - depth]), item);
}

export function buildDict(b: Builder, count: number): boolean {
  return count === 0 && b.push(b.bind("new rt.PyDict()", Kind.DICT));
}

/** A display whose keys are constant strs. V8 shares a constant array's storage until someone writes to it. */
export function buildRecord(b: Builder, count: number): boolean {
  const constant = b.factOf(b.pop()).constant as PyTuple | undefined;
  if (!constant?.items.every((key) => typeof key === "string")) return false;
  const { keys, log2Size } = buildDictWithKeys(constant, constant.items);
  const texts = (keys as string[]).map(quote);
  return (
    texts.length === count &&
    b.push(b.bind(`rt.dictOfTexts([${texts}], ${popArray(b, count)}, ${log2Size})`, Kind.DICT))
  );
}

/** In `f(*args, **kwargs)`, the call can read the dict itself as well as a copy. */
export function forwardKeywords(b: Builder): boolean {
  const { site, instruction, unit } = b;
  const { code } = unit.routine.code;
  const isAlone =
    code[instruction.start - 4] === Op.BUILD_MAP &&
    code[instruction.start - 3] === 0 &&
    code[instruction.start - 2] === Op.LOAD_FAST;
  if (!isAlone || b.nextOp !== Op.CALL_FUNCTION_EX || site?.right !== Kind.DICT) return false;
  if (!within(site.left, Kind.TUPLE | Kind.LIST)) return false;
  const [args, , mapping] = b.popMany(3);
  b.expect(args, site.left);
  b.expect(mapping, Kind.DICT);
  return b.push(args, mapping);
}

export function makeFunction(b: Builder, flags: number): boolean {
  if ((flags & ~FunctionPart.CLOSURE) !== 0) return false;
  const code = b.value(b.pop());
  const closure = flags === 0 ? "undefined" : b.value(b.pop());
  const routine = `rt.routineFor(${code}, ${b.constant(b.unit.routine.globals)})`;
  return b.push(b.bind(`new rt.PyFunction(${routine}, ${closure})`, Kind.OTHER));
}
