// The three ways in which Python reads a code object's location table.

import type { PyCode } from "../../core/code.ts";
import { PyObject, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { PyTuple } from "../../core/tuple.ts";
import { staticType, TypeFlag } from "../../core/type.ts";
import { defineType } from "../define/type.ts";

function known(number: number): Value {
  return number === -1 ? None : number;
}

/** `co_lines()`: one `(start, end, line)` for each run of code on one line. */
export class PyLineIterator extends PyObject {
  private index = 0;

  constructor(readonly code: PyCode) {
    super();
  }

  override next(): Value | undefined {
    const { locations } = this.code;
    if (this.index >= locations.length) return undefined;
    const { start, lineno } = locations[this.index++];
    while (this.index < locations.length && locations[this.index].lineno === lineno) this.index++;
    return new PyTuple([start, locations[this.index - 1].end, known(lineno)]);
  }
}

/** `co_positions()`: one source range for each code unit, caches included. */
export class PyPositionsIterator extends PyObject {
  private index = 0;
  private offset = 0;

  constructor(readonly code: PyCode) {
    super();
  }

  override next(): Value | undefined {
    const entry = this.code.locations.at(this.index);
    if (!entry) return undefined;
    this.offset += 2;
    if (this.offset >= entry.end) this.index++;
    return new PyTuple([entry.lineno, entry.end_lineno, entry.col_offset, entry.end_col_offset].map(known));
  }
}

/** `co_lnotab`, the format before 3.10: pairs of an unsigned step in offset and a signed step in line. */
export function legacyLineTable(code: PyCode): Uint8Array {
  const steps: number[] = [];
  let offset = 0;
  let line = code.firstlineno;
  for (const { start, lineno } of code.locations) {
    if (lineno === -1 || lineno === line) continue;
    for (; start - offset > 255; offset += 255) steps.push(255, 0);
    while (line !== lineno) {
      const step = Math.max(-128, Math.min(127, lineno - line));
      steps.push(start - offset, step);
      offset = start;
      line += step;
    }
  }
  return new Uint8Array(steps);
}

const options = { flags: TypeFlag.BASETYPE, basicsize: 64 };
defineType(staticType("line_iterator", PyLineIterator, options), (t) => t.iterator());
defineType(staticType("positions_iterator", PyPositionsIterator, options), (t) => t.iterator());
