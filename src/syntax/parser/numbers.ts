// The value of a number token.

import type { ConstantValue } from "../ast.ts";
import type { Token } from "../tokenizer/token.ts";
import type { Parser } from "./parser.ts";

const DEFAULT_MAX_INT_DIGITS = 4300;

export function numberLiteral(parser: Parser, token: Token): ConstantValue {
  let { text } = token;
  if (text.includes("_")) {
    parser.requireVersion(6, "Underscores in numeric literals are");
    text = text.replaceAll("_", "");
  }
  const prefixed = /^0[xob]/i.test(text);
  if (!prefixed && /[.ej]/i.test(text)) {
    if (/j$/i.test(text)) return { type: "complex", real: 0, imag: Number(text.slice(0, -1)) };
    return { type: "float", value: Number(text) };
  }
  const value = Number(text);
  if (Number.isSafeInteger(value)) return { type: "int", value };
  const limit = parser.options.maxIntDigits ?? DEFAULT_MAX_INT_DIGITS;
  if (!prefixed && limit > 0 && text.length > limit) {
    const message =
      `Exceeds the limit (${limit} digits) for integer string conversion: value has ${text.length} digits; ` +
      "use sys.set_int_max_str_digits() to increase the limit - " +
      "Consider hexadecimal for huge integer literals to avoid decimal conversion limits.";
    throw parser.errorAt("SyntaxError", message, token.lineno, 0, token.end_lineno, 0);
  }
  return { type: "int", value: BigInt(text) };
}
