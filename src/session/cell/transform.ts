// Rewrites IPython's additions to Python as calls on `get_ipython()`. Lines keep their numbers.

import { isUnfinished, scan, startOfScan } from "./scan.ts";

const TARGET = String.raw`[\p{XID_Continue}.,*()[\]'" \t]+`;
const ASSIGNED_ESCAPE = new RegExp(String.raw`^(${TARGET}=[ \t]*)(!|%(?=\w))(.*)$`, "su");
const HELP_SUBJECT = String.raw`%{0,2}[\p{XID_Continue}*]+(?:\.[\p{XID_Continue}*]+|\[-?\d+\])*`;
const HELP = new RegExp(
  String.raw`^(?:(\?\??)[ \t]*(${HELP_SUBJECT})?|(${HELP_SUBJECT})(\?\??))[ \t]*$`,
  "u",
);

/** Pasted prompts: the first pattern must open the cell, and the second is then taken off every line. */
const PROMPTS: [RegExp, RegExp][] = [
  [/^\s*>>>( |$)/, /^[ \t]*(?:>>>|\.\.\.)(?: |$)/gm],
  [/^\s*In \[\d+\]: /, /^[ \t]*(?:In \[\d+\]:|\.{3,}:)(?: |$)/gm],
];

export interface CellMagic {
  name: string;
  line: string;
  body: string;
}

/** Normalises line ends, and removes what pasting leaves: prompts, and the indent that all lines share. */
export function tidyCell(cell: string): string {
  let text = cell.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  for (const [opening, prompt] of PROMPTS) if (opening.test(text)) text = dedent(text).replace(prompt, "");
  return dedent(text);
}

function dedent(text: string): string {
  const indent = sharedIndent(text);
  return indent ? text.replace(new RegExp(`^${indent}`, "gm"), "") : text;
}

/** Only the lines that begin a statement count. */
function sharedIndent(text: string): string {
  let shared = /^([ \t]*)[^\s#]/m.exec(text)?.[1] ?? "";
  if (shared === "") return "";
  const state = startOfScan();
  for (let start = 0; start < text.length; start = lineEnd(text, start) + 1) {
    const end = lineEnd(text, start);
    if (!isUnfinished(text, state) && /^\s*[^\s#]/.test(text.slice(start, end)))
      while (!text.startsWith(shared, start)) shared = shared.slice(0, -1);
    scan(text, start, Math.min(end + 1, text.length), state);
  }
  return shared;
}

export function parseCellMagic(tidyText: string): CellMagic | undefined {
  const match = /^\s*%%(\S*[^\s?])(?:[ \t]+([^\n]*))?(?:\n|$)/.exec(tidyText);
  if (!match) return undefined;
  const body = tidyText.slice(match[0].length);
  return { name: match[1], line: (match[2] ?? "").trim(), body: body.replace(/(?<=[^\n])$/, "\n") };
}

export function transformCell(cell: string): string {
  const text = tidyCell(cell);
  if (!/[%!?]/.test(text)) return text;
  const magic = parseCellMagic(text);
  if (magic) return shellCall("run_cell_magic", magic.name, magic.line, magic.body);

  let python = "";
  const state = startOfScan();
  for (let start = 0; start < text.length;) {
    let end = lineEnd(text, start);
    if (!isUnfinished(text, state)) {
      while (text[end - 1] === "\\" && end < text.length) end = lineEnd(text, end + 1);
      const statement = text.slice(start, end);
      const rewritten = rewriteStatement(statement.replaceAll("\\\n", " "));
      if (rewritten !== undefined) {
        python += rewritten + "\n".repeat(statement.split("\n").length);
        start = end + 1;
        continue;
      }
    }
    scan(text, start, Math.min(end + 1, text.length), state);
    python += text.slice(start, end + 1);
    start = end + 1;
  }
  return python;
}

/** A trailing semicolon hides the cell's result. */
export function endsWithSemicolon(text: string): boolean {
  return text.includes(";") && text[scan(text).lastCode] === ";";
}

function lineEnd(text: string, start: number): number {
  const end = text.indexOf("\n", start);
  return end < 0 ? text.length : end;
}

/** Returns undefined for plain Python. */
function rewriteStatement(line: string): string | undefined {
  const code = line.trimStart();
  const indent = line.slice(0, line.length - code.length);
  const help = HELP.exec(code);
  if (help)
    return (
      indent + magicCall(`${(help[1] ?? help[4]) === "?" ? "pinfo" : "pinfo2"} ${help[2] ?? help[3] ?? ""}`)
    );
  if (code.startsWith("!!")) return indent + shellCall("getoutput", code.slice(2));
  if (code.startsWith("!")) return indent + shellCall("system", code.slice(1));
  if (code.startsWith("%")) return indent + magicCall(code.slice(1));

  const assigned = ASSIGNED_ESCAPE.exec(code);
  if (!assigned || isUnfinished(assigned[1], scan(assigned[1]))) return undefined;
  const [, targets, kind, rest] = assigned;
  return indent + targets + (kind === "!" ? shellCall("getoutput", rest) : magicCall(rest));
}

function magicCall(text: string): string {
  const name = text.split(/\s/, 1)[0];
  return shellCall("run_line_magic", name, text.slice(name.length).trim());
}

function shellCall(method: string, ...args: string[]): string {
  // JSON's string syntax is a subset of Python's.
  return `get_ipython().${method}(${args.map((arg) => JSON.stringify(arg)).join(", ")})`;
}
