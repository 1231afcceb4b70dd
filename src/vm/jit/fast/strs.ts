// The operators of str, on JS strings. A long one goes through unicode/long-text.ts.

import { BinaryOp, Op } from "../../../compiler/opcodes.ts";
import { PyAsciiIterator } from "../../../types/str/iterator.ts";
import { appendText, cutText, LONG_TEXT } from "../../../unicode/long-text.ts";
import type { Builder } from "../builder.ts";
import { Kind } from "../kinds.ts";
import type { Operand } from "../operand.ts";
import { likely } from "./likely.ts";

/** The longest constant whose characters are listed in a table. */
const MAX_ALPHABET = 128;
const NEAR_END = 8;

export function concatenate(b: Builder, left: Operand, right: Operand): true {
  const [x, y] = [b.expect(left, Kind.STR), b.expect(right, Kind.STR)];
  const mayGrow =
    b.instruction.arg >= BinaryOp.INPLACE || (b.nextOp === Op.STORE_FAST && left.fact === undefined);
  const long = mayGrow ? `${x}.length >= ${LONG_TEXT} ? ${b.constant(appendText)}(${x}, ${y}) : ` : "";
  return b.pushCall(`${long}${x} + ${y}`, Kind.STR);
}

function characterAt(text: string, position: number): string | undefined {
  return position >= 0 && position < text.length ? cutText(text, position, position + 1) : undefined;
}

/** An expression for a character, or undefined. An index that is constant, negative or a difference is often near an end. */
export function characterOf(b: Builder, text: string, position: string, mayBeNegative: boolean): string {
  const { code } = b.unit.routine.code;
  const { start } = b.instruction;
  const isDifference = code[start - 4] === Op.BINARY_OP && code[start - 3] === BinaryOp.SUBTRACT;
  const isConstant = code[start - 2] === Op.LOAD_CONST;
  if (!mayBeNegative && !isDifference && !isConstant) return `${text}[${position}]`;
  const at = b.bind(position).js;
  const isInside = isConstant ? "" : ` || ${at} < ${text}.length - ${NEAR_END}`;
  return `${text}.length < ${LONG_TEXT}${isInside} ? ${text}[${at}] : ${b.constant(characterAt)}(${text}, ${at})`;
}

export function sliceOf(b: Builder, text: string, bounds: string): true {
  const long = `${b.constant(cutText)}(${text}, ${bounds})`;
  return b.push(b.bind(`${text}.length < ${LONG_TEXT} ? ${text}.slice(${bounds}) : ${long}`, Kind.STR));
}

function isInAlphabet(item: string, alphabet: string, table: Uint8Array): boolean {
  const code = item.length === 1 ? item.charCodeAt(0) : table.length;
  return code < table.length ? table[code] === 1 : alphabet.includes(item);
}

/** An expression for `item in container`. A short constant is usually a set of characters. */
export function strContains(b: Builder, container: Operand, item: Operand): string {
  const [text, part] = [b.expect(container, Kind.STR), b.expect(item, Kind.STR)];
  const { constant } = b.factOf(container);
  if (typeof constant !== "string" || constant.length > MAX_ALPHABET) return `${text}.includes(${part})`;
  const table = new Uint8Array(256);
  for (let i = 0; i < constant.length; i++) table[constant.charCodeAt(i)] = 1;
  return `${b.constant(isInAlphabet)}(${part}, ${text}, ${b.constant(table)})`;
}

/** Nothing can ask a loop's own iterator for its type, so the text need not be scanned to choose one. */
export function iterateStr(b: Builder): boolean {
  if (b.nextOp !== Op.FOR_ITER || likely(b, b.top, b.site?.left) !== Kind.STR) return false;
  return b.push(b.bind(`new ${b.constant(PyAsciiIterator)}(${b.expect(b.pop(), Kind.STR)})`, Kind.OTHER));
}
