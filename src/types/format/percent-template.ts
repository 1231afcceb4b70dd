// Parsing the templates of `%` formatting: `%[(key)][flags][width][.precision][length]type`.

import { unitsOf } from "../../unicode/text.ts";
import { ParseCache } from "./cache.ts";
import type { FormatSpec } from "./spec.ts";

/** A width or a precision that the next argument gives. */
export const FROM_ARGUMENT = -2;

export const UNCLOSED_KEY = "incomplete format key";

export interface Directive {
  /** The text before the `%`. */
  readonly literal: string;
  readonly key: string | undefined;
  readonly spec: FormatSpec;
  /** Where the type character is, for an error message. */
  readonly index: number;
  /** What is wrong with the directive. It is raised only once the directive is reached. */
  readonly fault: string | undefined;
}

export interface PercentTemplate {
  readonly directives: Directive[];
  readonly tail: string;
}

const AFTER_KEY = /([-+ #0]*)(\*|\d*)(?:\.(\*|\d*))?[hlL]?/y;

function sizeOf(digits: string): number {
  return digits === "*" ? FROM_ARGUMENT : Number(digits);
}

/** Just past the parenthesis that closes the one at `open`, or -1. */
function endOfKey(text: string, open: number): number {
  for (let at = open, depth = 0; at < text.length; at++) {
    if (text[at] === "(") depth++;
    else if (text[at] === ")" && --depth === 0) return at + 1;
  }
  return -1;
}

/** The directive that starts at `start`, just after its `%`, and where it ends. */
function readDirective(text: string, start: number, literal: string): [Directive, number] {
  const afterKey = text[start] === "(" ? endOfKey(text, start) : start;
  AFTER_KEY.lastIndex = afterKey < 0 ? text.length : afterKey;
  const [, flags, width, precision] = AFTER_KEY.exec(text) as RegExpExecArray;
  const index = AFTER_KEY.lastIndex;
  const type = text.slice(index, index + unitsOf(text.charCodeAt(index)));
  const isLeft = flags.includes("-");
  const zeroPad = flags.includes("0") && !isLeft && !"srabc".includes(type);
  const spec: FormatSpec = {
    fill: zeroPad ? "0" : " ",
    align: isLeft ? "<" : "",
    sign: flags.includes("+") ? "+" : flags.includes(" ") ? " " : "",
    noNegativeZero: false,
    alternate: flags.includes("#"),
    zeroPad,
    width: sizeOf(width),
    grouping: "",
    precision: precision === undefined ? -1 : sizeOf(precision),
    type,
  };
  let fault: string | undefined;
  if (spec.width >= 2 ** 63) fault = "width too big";
  else if (spec.precision >= 2 ** 31) fault = "precision too big";
  else if (type === "") fault = afterKey < 0 ? UNCLOSED_KEY : "incomplete format";
  const key = afterKey === start ? undefined : text.slice(start + 1, afterKey - 1);
  return [{ literal, key, spec, index, fault }, index + type.length];
}

function readTemplate(text: string): PercentTemplate {
  const directives: Directive[] = [];
  let literal = "";
  let position = 0;
  for (let at = text.indexOf("%"); at >= 0; at = text.indexOf("%", position)) {
    literal += text.slice(position, at);
    if (text[at + 1] === "%") {
      literal += "%";
      position = at + 2;
    } else {
      [directives[directives.length], position] = readDirective(text, at + 1, literal);
      literal = "";
    }
  }
  return { directives, tail: literal + text.slice(position) };
}

const templates = new ParseCache<PercentTemplate>();

export function parsePercentTemplate(text: string): PercentTemplate {
  return templates.get(text) ?? templates.add(text, readTemplate(text));
}
