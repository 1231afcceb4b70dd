// %dialect, and which cells the active dialects apply to.

import {
  activateDialects,
  activeDialects,
  deactivateDialects,
  knownDialects,
} from "../../modules/compile/dialects.ts";
import type { Dialect } from "../../syntax/dialects/dialect.ts";
import { defineMagic, usageError } from "../magics/registry.ts";
import { write } from "../python.ts";

defineMagic("dialect", {
  doc: `%dialect [off] [NAME ...]

Turn dialects on for later cells. "off" first turns them all off. With no words, list them.
pyglass.Dialect makes a new one.`,
  line(line) {
    const words = line.replace(/#.*/, "").match(/[^\s,]+/g) ?? [];
    if (words.length === 0) return listDialects();
    const names = words[0] === "off" ? words.slice(1) : words;
    const known = knownDialects().map(({ name }) => name);
    const unknown = names.find((name) => !known.includes(name));
    if (unknown) throw usageError(`Unknown dialect '${unknown}'. The known ones are ${known.join(", ")}.`);
    if (words[0] === "off") deactivateDialects();
    return activateDialects(names);
  },
});

function listDialects(): undefined {
  const active = activeDialects();
  const width = Math.max(...knownDialects().map(({ name }) => name.length));
  for (const dialect of knownDialects()) {
    const row = `${dialect.name.padEnd(width)}  ${active.includes(dialect) ? "on " : "off"}  ${dialect.doc}`;
    write(`${row.trimEnd()}\n`);
  }
}

const MAGIC_CALL = /^get_ipython\(\)\.run_(?:line|cell)_magic\(/;
const TURNS_OFF = /^get_ipython\(\)\.run_line_magic\("dialect", "off\b/m;

/** So that no faulty dialect can lock the user out, a cell that turns them off or holds only magics is plain Python. */
export function dialectsForCell(python: string): Dialect[] {
  const active = activeDialects();
  if (active.length === 0 || TURNS_OFF.test(python)) return [];
  return python.split("\n").every((line) => line.trim() === "" || MAGIC_CALL.test(line)) ? [] : active;
}
