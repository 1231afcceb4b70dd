// Scans a number literal, and says what is wrong with a malformed one.

import { DOT, isDigit, MINUS, mayContinueName, PLUS, UNDERSCORE, ZERO } from "./characters.ts";
import type { Scanner } from "./scanner.ts";

const RADIXES: Record<string, { name: string; digits: string } | undefined> = {
  x: { name: "hexadecimal", digits: "0123456789abcdefABCDEF" },
  o: { name: "octal", digits: "01234567" },
  b: { name: "binary", digits: "01" },
};

/** `1if x else 2` is deprecated but still valid. */
const KEYWORD_AFTER_NUMBER = /(?:and|else|for|or|not)(?![\w\x80-\uffff])|i[fns]/y;

export function scanNumber(scanner: Scanner): void {
  const leadingZero = scanner.peek() === ZERO;
  const radix = leadingZero ? RADIXES[letterAt(scanner, 1)] : undefined;
  if (radix) {
    scanPrefixedInteger(scanner, radix.name, radix.digits);
    return;
  }
  scanDigits(scanner);
  const integerEnd = scanner.position;
  if (scanner.peek() === DOT) {
    scanner.position++;
    scanDigits(scanner);
  }
  const exponentFollows = letterAt(scanner, 0) === "e";
  if (exponentFollows) scanExponent(scanner);
  if (letterAt(scanner, 0) === "j") {
    scanner.position++;
    checkEnd(scanner, "imaginary");
    return;
  }
  if (leadingZero && scanner.position === integerEnd && !exponentFollows) checkLeadingZeros(scanner);
  checkEnd(scanner, "decimal");
}

/** The lower-case letter at a place, or "" for anything below "A". */
function letterAt(scanner: Scanner, ahead: number): string {
  const code = scanner.peek(ahead);
  return code >= 65 ? String.fromCharCode(code | 0x20) : "";
}

function scanDigits(scanner: Scanner): void {
  while (isDigit(scanner.peek())) {
    scanner.position++;
    if (scanner.peek() !== UNDERSCORE) continue;
    scanner.position++;
    if (!isDigit(scanner.peek())) scanner.fail("invalid decimal literal");
  }
}

function scanExponent(scanner: Scanner): void {
  const sign = scanner.peek(1);
  if (sign === PLUS || sign === MINUS) {
    scanner.position += 2;
    if (!isDigit(scanner.peek())) scanner.fail("invalid decimal literal");
  } else if (isDigit(sign)) {
    scanner.position++;
  }
  scanDigits(scanner);
}

function scanPrefixedInteger(scanner: Scanner, name: string, digits: string): void {
  const atDigit = () => digits.includes(String.fromCharCode(scanner.peek()));
  scanner.position += 2;
  do {
    if (scanner.peek() === UNDERSCORE) scanner.position++;
    const start = scanner.position;
    while (atDigit()) scanner.position++;
    if (isDigit(scanner.peek())) {
      scanner.fail(`invalid digit '${scanner.text[scanner.position++]}' in ${name} literal`);
    }
    if (scanner.position === start) scanner.fail(`invalid ${name} literal`);
  } while (scanner.peek() === UNDERSCORE);
  checkEnd(scanner, name);
}

function checkLeadingZeros(scanner: Scanner): void {
  const firstNonZero = scanner.tokenText().search(/[1-9]/);
  if (firstNonZero < 0 || scanner.options.extraTokens) return;
  const offset = scanner.column() - (scanner.position - scanner.tokenStart) + 1;
  scanner.fail(
    "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers",
    offset,
    offset + firstNonZero,
  );
}

function checkEnd(scanner: Scanner, name: string): void {
  const next = scanner.peek();
  if (next >= 128 || !mayContinueName(next) || scanner.options.extraTokens) return;
  KEYWORD_AFTER_NUMBER.lastIndex = scanner.position;
  if (KEYWORD_AFTER_NUMBER.test(scanner.text)) scanner.warn(`invalid ${name} literal`);
  else scanner.fail(`invalid ${name} literal`);
}
