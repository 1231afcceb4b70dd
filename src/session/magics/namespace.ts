// Magics about the session itself: its variables, its history and its magics.

import { ignoring } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { typeOf } from "../../core/type-of.ts";
import { sysAttribute } from "../../modules/sys/state.ts";
import { getAttr } from "../../protocols/attribute.ts";
import { length } from "../../protocols/sequence.ts";
import { strText } from "../../protocols/text.ts";
import { globPattern } from "../history.ts";
import { callIn, listOfTexts, write } from "../python.ts";
import type { Shell } from "../shell.ts";
import { defineMagic, magicNames, parseOptions, splitWords, usageError } from "./registry.ts";

const SIZED_TYPES = ["dict", "list", "tuple", "set", "frozenset"];
const LONGEST_SUMMARY = 50;

const plainTypeName = (value: Value) => strText(getAttr(typeOf(value), "__name__"));

/** The user's variables, or those of the types that the line names. */
function variables(line: string, shell: Shell): [name: string, value: Value][] {
  const types = splitWords(line);
  return shell
    .userVariables()
    .filter(([, value]) => types.length === 0 || types.includes(plainTypeName(value)));
}

function nothingFound(line: string): string {
  return line ? "No variables match your requested type.\n" : "Interactive namespace is empty.\n";
}

defineMagic("who_ls", {
  doc: "%who_ls [TYPE ...]\n\nReturn the names of your variables.",
  line: (line, shell) => listOfTexts(variables(line, shell).map(([name]) => name)),
});

defineMagic("who", {
  doc: "%who [TYPE ...]\n\nPrint the names of your variables.",
  bare: true,
  line(line, shell) {
    const names = variables(line, shell).map(([name], index) => `${name}\t ${index % 9 === 8 ? "\n" : ""}`);
    write(names.length > 0 ? `${names.join("")}\n` : nothingFound(line));
  },
});

function summary(value: Value): string {
  if (SIZED_TYPES.includes(plainTypeName(value))) return `n=${length(value)}`;
  const text = (ignoring(Exc.Exception, () => strText(value)) ?? "<str() failed>").replaceAll("\n", "\\n");
  if (text.length < LONGEST_SUMMARY) return text;
  const half = LONGEST_SUMMARY / 2;
  return `${text.slice(0, half)}<...>${text.slice(-half)}`.toWellFormed();
}

defineMagic("whos", {
  doc: "%whos [TYPE ...]\n\nPrint a table of your variables, with their types and values.",
  bare: true,
  line(line, shell) {
    const rows = variables(line, shell).map(([name, value]) => [name, plainTypeName(value), summary(value)]);
    if (rows.length === 0) return write(nothingFound(line));
    rows.unshift(["Variable", "Type", "Data/Info"]);
    const widths = [0, 1].map(
      (column) => rows.reduce((widest, row) => Math.max(widest, row[column].length), 0) + 3,
    );
    const lines = rows.map(
      ([name, type, data]) => name.padEnd(widths[0]) + type.padEnd(widths[1] + 1) + data,
    );
    lines.splice(1, 0, "-".repeat(lines[0].length));
    write(`${lines.join("\n")}\n`);
  },
});

function confirmsDeletion(shell: Shell): boolean {
  const question = "Once deleted, variables cannot be recovered. Proceed (y/[n])? ";
  const isSure = !shell.allowsInput || /^y/i.test(strText(callIn("builtins", "input", [question])));
  if (!isSure) write("Nothing done.\n");
  return isSure;
}

defineMagic("reset", {
  doc: "%reset [-f]\n\nDelete your variables and the stored results. -f does so without asking.",
  line(line, shell) {
    const { values } = parseOptions(line, {
      force: { type: "boolean", short: "f" },
      soft: { type: "boolean", short: "s" },
    });
    if (values.force || confirmsDeletion(shell)) shell.reset();
  },
});

defineMagic("reset_selective", {
  doc: "%reset_selective -f PATTERN\n\nDelete the variables in whose names a regular expression is found.",
  line(line, shell) {
    const { values, positionals } = parseOptions(line, { force: { type: "boolean", short: "f" } });
    if (positionals.length !== 1) throw usageError("%reset_selective takes one pattern.");
    if (!(values.force || confirmsDeletion(shell))) return;
    for (const [name] of shell.userVariables())
      if (callIn("re", "search", [str(positionals[0]), str(name)]) !== None) shell.globals.delete(str(name));
  },
});

defineMagic("xdel", {
  doc: "%xdel NAME\n\nDelete a variable, and forget the results that are the same object.",
  line(name, shell) {
    const value = shell.globals.delete(str(name));
    if (value === undefined) throw usageError(`name '${name}' is not defined`);
    shell.history.forget(value);
  },
});

function parseRange(range: string): [first: number, last: number] {
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(range) ?? [];
  if (first === undefined) throw usageError(`%history: "${range}" is not a cell number or FIRST-LAST.`);
  return [Number(first), Number(last)];
}

defineMagic("history", {
  doc: `%history [-n] [-o] [-l COUNT] [-g PATTERN] [FIRST-LAST ...]

Print the cells run so far. -n numbers them and -o adds their results. -l takes the last few before
this one, and -g those that hold a pattern, in which * stands for any text.`,
  aliases: ["hist"],
  bare: true,
  line(line, shell) {
    const { values, positionals } = parseOptions(line, {
      numbered: { type: "boolean", short: "n" },
      output: { type: "boolean", short: "o" },
      last: { type: "string", short: "l" },
      grep: { type: "string", short: "g" },
    });
    const ranges = positionals.map(parseRange);
    if (values.last !== undefined) ranges.push([shell.count - parseRange(values.last)[0], shell.count - 1]);
    const pattern = globPattern(`*${values.grep ?? ""}*`);
    for (const { count, raw, output } of shell.history.entries) {
      if (ranges.length > 0 && !ranges.some(([first, last]) => count >= first && count <= last)) continue;
      if (!pattern.test(raw)) continue;
      const label = `${String(count).padStart(4)}:${raw.includes("\n") ? "\n" : " "}`;
      write(`${values.numbered || values.grep ? label : ""}${raw}\n`);
      if (values.output && output !== undefined) write(`${output}\n`);
    }
  },
});

defineMagic("debug", {
  doc: "%debug\n\nOpen pdb where the last error was raised.",
  line() {
    const traceback = sysAttribute("last_traceback");
    if (traceback === undefined) throw usageError("No cell has failed yet.");
    callIn("pdb", "post_mortem", [traceback]);
  },
});

defineMagic("lsmagic", {
  doc: "%lsmagic\n\nList the magics. %NAME? describes one.",
  line() {
    const list = (pattern: RegExp) =>
      magicNames()
        .filter((name) => pattern.test(name))
        .join("  ");
    write(`Available line magics:\n${list(/^%[^%]/)}\n\nAvailable cell magics:\n${list(/^%%/)}\n`);
  },
});
