// Rewrites `"%s: %r" % (a, b)` as the f-string that means the same.

import type { Expr, NodeOf } from "../syntax/ast.ts";
import { strConstant } from "./constants.ts";
import { NO_POSITION } from "./location-table.ts";

/** A `%` and what follows it. Only `%%`, and s, r or a with a small width and precision, have an f-string form. */
const DIRECTIVE = /%(?:(%)|([-+ #0]*)([1-9]\d?)?(?:\.(\d{0,2}))?([sra]))?/g;

function literal(text: string): Expr {
  return { kind: "Constant", value: strConstant(text), prefix: undefined, ...NO_POSITION };
}

function field(value: Expr, [, , flags, width, precision, conversion]: RegExpExecArray): Expr {
  let spec = width === undefined ? "" : (flags.includes("-") ? "" : ">") + width;
  if (precision !== undefined) spec += `.${Number(precision)}`;
  return {
    kind: "FormattedValue",
    value,
    conversion: conversion.charCodeAt(0),
    format_spec: spec ? literal(spec) : undefined,
    lineno: value.lineno,
    col_offset: value.col_offset,
    end_lineno: value.end_lineno,
    end_col_offset: value.end_col_offset,
  };
}

/** The parts of the f-string, or undefined if the format needs the real `%` operator. */
export function formatAsParts(format: string, operands: NodeOf<"Tuple">): Expr[] | undefined {
  const parts: Expr[] = [];
  let text = "";
  let position = 0;
  let used = 0;
  for (const directive of format.matchAll(DIRECTIVE)) {
    text += format.slice(position, directive.index);
    position = directive.index + directive[0].length;
    if (directive[1]) {
      text += "%";
      continue;
    }
    const operand = operands.elts.at(used++);
    if (!directive[5] || !operand || operand.kind === "Starred") return undefined;
    if (text) parts.push(literal(text));
    text = "";
    parts.push(field(operand, directive));
  }
  text += format.slice(position);
  if (text) parts.push(literal(text));
  return used === operands.elts.length ? parts : undefined;
}
