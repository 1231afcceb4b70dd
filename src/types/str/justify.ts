// Padding text to a width (Objects/stringlib/transmogrify.h). `missing` is how many characters the
// text is short by, and may be negative.

import { unitsOf } from "../../unicode/text.ts";

const SPACES = "                                                                ";
const ZEROS = "0000000000000000000000000000000000000000000000000000000000000000";

export function padding(fill: string, count: number): string {
  if (count > SPACES.length) return fill.repeat(count);
  return fill === " " ? SPACES.slice(0, count) : fill === "0" ? ZEROS.slice(0, count) : fill.repeat(count);
}

export function justifyLeft(text: string, missing: number, fill: string): string {
  return missing > 0 ? text + padding(fill, missing) : text;
}

export function justifyRight(text: string, missing: number, fill: string): string {
  return missing > 0 ? padding(fill, missing) + text : text;
}

/** An odd fill character goes on the left when the width is odd too. */
export function center(text: string, missing: number, fill: string, width: number): string {
  if (missing <= 0) return text;
  const before = Math.floor(missing / 2) + (missing & width & 1);
  return padding(fill, before) + text + padding(fill, missing - before);
}

export function zeroFill(text: string, missing: number): string {
  if (missing <= 0) return text;
  const zeros = padding("0", missing);
  return text.startsWith("-") || text.startsWith("+") ? text[0] + zeros + text.slice(1) : zeros + text;
}

export function expandTabs(text: string, tabSize: number): string {
  if (!text.includes("\t")) return text;
  let result = "";
  let start = 0;
  let column = 0;
  for (let unit = 0; unit < text.length;) {
    const code = text.charCodeAt(unit);
    if (code === 0x09) {
      result += text.slice(start, unit) + (tabSize > 0 ? " ".repeat(tabSize - (column % tabSize)) : "");
      start = unit + 1;
    }
    column = code === 0x09 || code === 0x0a || code === 0x0d ? 0 : column + 1;
    unit += unitsOf(code);
  }
  return result + text.slice(start);
}
