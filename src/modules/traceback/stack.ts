// The frames of a traceback as text, each with its line of source and carets (Python/traceback.c).

import { type Position, positionAt } from "../../compiler/location-table.ts";
import type { PyTraceback } from "../../core/frame.ts";
import type { Expr } from "../../syntax/ast.ts";
import { SourceError } from "../../syntax/errors.ts";
import { parse } from "../../syntax/parse.ts";
import { displayWidthOf } from "../../unicode/properties.ts";
import { codePointsOf, isAscii } from "../../unicode/text.ts";
import { sourceLines } from "./source-lines.ts";

/** A line that recursion repeats is shown this many times, and then counted. */
const SHOWN_REPEATS = 3;

/** The innermost `limit` entries, a line of text at a time. */
export function stackLines(traceback: PyTraceback | undefined, limit: number): string[] {
  const entries: PyTraceback[] = [];
  for (let entry = traceback; entry !== undefined; entry = entry.inner) entries.push(entry);

  const runs: { heading: string; entries: PyTraceback[] }[] = [];
  for (const entry of entries.slice(Math.max(entries.length - limit, 0))) {
    const { filename, name } = entry.frame.routine.code;
    const heading = `  File "${filename}", line ${entry.line}, in ${name}`;
    const run = runs.at(-1);
    if (run?.heading === heading) run.entries.push(entry);
    else runs.push({ heading, entries: [entry] });
  }

  const files = new Map<string, string[]>();
  const quote = ({ frame, line, lasti }: PyTraceback) => {
    const { filename, locations } = frame.routine.code;
    if (!files.has(filename)) files.set(filename, sourceLines(filename));
    return quotedLine(files.get(filename)?.[line - 1] ?? "", positionAt(locations, lasti));
  };
  return runs.flatMap(({ heading, entries }) => {
    const hidden = entries.length - SHOWN_REPEATS;
    const shown = entries.slice(0, SHOWN_REPEATS).flatMap((entry) => [heading, ...quote(entry)]);
    return hidden > 0
      ? [...shown, `  [Previous line repeated ${hidden} more time${hidden > 1 ? "s" : ""}]`]
      : shown;
  });
}

/** Carets are left out where they would only underline the whole line. */
function quotedLine(line: string, { lineno, end_lineno, col_offset, end_col_offset }: Position): string[] {
  const code = line.trim();
  if (code === "") return [];
  if (col_offset < 0 || end_col_offset < 0) return [`    ${code}`];
  const start = indexOfByte(line, col_offset);
  const isOneLine = lineno === end_lineno;
  const culprit = line.slice(start, isOneLine ? indexOfByte(line, end_col_offset) : line.trimEnd().length);
  const operator = isOneLine ? operatorSpan(culprit) : undefined;
  if (culprit === "" || (operator === undefined && culprit.length >= code.length)) return [`    ${code}`];

  const [from, to] = operator ?? [0, culprit.length];
  const marks =
    under(culprit.slice(0, from), "~") + under(culprit.slice(from, to), "^") + under(culprit.slice(to), "~");
  return [`    ${code}`, `    ${under(line.slice(0, start).trimStart(), " ")}${marks}`];
}

function under(text: string, mark: string): string {
  return mark.repeat(
    isAscii(text) ? text.length : codePointsOf(text).reduce((sum, code) => sum + displayWidthOf(code), 0),
  );
}

/** Columns in code objects and syntax trees count bytes of UTF-8. */
function indexOfByte(text: string, column: number): number {
  return isAscii(text) ? column : Buffer.from(text).toString("utf8", 0, column).length;
}

/** Where the operator is in `a + b`, or the brackets in `a[b]`. */
function operatorSpan(text: string): [from: number, to: number] | undefined {
  const node = /[-+*/%@&|^<>[]/.test(text) ? expressionIn(text) : undefined;
  if (node?.kind === "BinOp") {
    const afterLeft = indexOfByte(text, node.left.end_col_offset);
    const operator = /\*\*|\/\/|<<|>>|[^\s)]/.exec(text.slice(afterLeft)) as RegExpExecArray;
    return [afterLeft + operator.index, afterLeft + operator.index + operator[0].length];
  }
  if (node?.kind !== "Subscript") return undefined;
  return [
    text.indexOf("[", indexOfByte(text, node.value.end_col_offset)),
    indexOfByte(text, node.end_col_offset),
  ];
}

function expressionIn(text: string): Expr | undefined {
  try {
    const tree = parse(text, { mode: "eval" });
    return tree.kind === "Expression" ? tree.body : undefined;
  } catch (thrown) {
    if (thrown instanceof SourceError) return undefined;
    throw thrown;
  }
}
