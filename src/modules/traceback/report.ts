// An exception as Python prints it, with its causes, notes and members (Python/pythonrun.c).
// It imports no library module, so it is quick, and works when a program has broken or hidden the library.

import { ignoring } from "../../core/errors.ts";
import { Exc, type PyException } from "../../core/exception.ts";
import { intValue, isInt } from "../../core/int.ts";
import type { Value } from "../../core/object.ts";
import { unlessNone } from "../../core/singletons.ts";
import { isStr, textValue } from "../../core/str.ts";
import { tryGetAttr } from "../../protocols/attribute.ts";
import { hasBuffer } from "../../protocols/buffer.ts";
import { itemsOf } from "../../protocols/iteration.ts";
import { isSequence } from "../../protocols/sequence.ts";
import { reprText, strText } from "../../protocols/text.ts";
import { isGroup, membersOf } from "../../types/exceptions/group.ts";
import { lengthOf } from "../../unicode/text.ts";
import { sysAttribute } from "../sys/state.ts";
import { stackLines } from "./stack.ts";
import { suggestionFor } from "./suggestions.ts";

const DEFAULT_TRACEBACK_LIMIT = 1000;
const MAX_GROUP_WIDTH = 15;
const MAX_GROUP_DEPTH = 10;
const CAUSE = "The above exception was the direct cause of the following exception:";
const CONTEXT = "During handling of the above exception, another exception occurred:";
const RULE = "-".repeat(16);

export function formatException(error: PyException, followsChain: boolean): string {
  const report = new Report(followsChain);
  report.addChain(error, 0);
  return `${report.lines.join("\n")}\n`;
}

/** `str(value)`, which may be user code that fails. */
export function safeText(value: Value, what = "exception", show = strText): string {
  return (
    ignoring(Exc.BaseException, () => show(value)) ??
    `<${what} ${show === strText ? "str" : "repr"}() failed>`
  );
}

/** `depth` is how many groups an exception is drawn inside. */
class Report {
  readonly lines: string[] = [];
  private readonly seen = new Set<PyException>();

  constructor(private readonly followsChain: boolean) {}

  /** The oldest exception of a chain comes first. */
  addChain(last: PyException, depth: number): void {
    const chain: [error: PyException, linkToNext?: string][] = [[last]];
    for (let error = last; this.followsChain;) {
      this.seen.add(error);
      const earlier = error.cause ?? (error.suppressContext ? undefined : error.context);
      if (earlier === undefined || this.seen.has(earlier)) break;
      chain.push([earlier, error.cause ? CAUSE : CONTEXT]);
      error = earlier;
    }
    for (const [error, link] of chain.reverse()) {
      if (isGroup(error)) this.addGroup(error, depth);
      else this.add(bodyOf(error, "Traceback"), depth);
      if (link) this.add(["", link, ""], depth);
    }
  }

  private add(lines: string[], depth: number): void {
    const margin = depth > 0 ? `${"  ".repeat(depth)}| ` : "";
    for (const text of lines) for (const line of text.split("\n")) this.lines.push(margin + line);
  }

  private addGroup(group: PyException, outerDepth: number): void {
    if (outerDepth > MAX_GROUP_DEPTH) {
      this.add([`... (max_group_depth is ${MAX_GROUP_DEPTH})`], outerDepth);
      return;
    }
    const depth = Math.max(outerDepth, 1);
    const indent = "  ".repeat(depth);
    const first = this.lines.length;
    this.add(bodyOf(group, "Exception Group Traceback"), depth);
    if (outerDepth === 0)
      this.lines[first] = this.lines[first].replace(/\|(?= Exception Group Traceback)/, "+");

    const members = membersOf(group);
    for (const [index, member] of members.slice(0, MAX_GROUP_WIDTH).entries()) {
      this.lines.push(`${indent}${index === 0 ? "+-" : "  "}+${RULE} ${index + 1} ${RULE}`);
      this.addChain(member, depth + 1);
    }
    const hidden = members.length - MAX_GROUP_WIDTH;
    if (hidden > 0) {
      this.lines.push(`${indent}  +${RULE} ... ${RULE}`);
      this.add([`and ${hidden} more exception${hidden > 1 ? "s" : ""}`], depth + 1);
    }
    // A group that ends with a group shares its closing rule.
    if (!/^ +\+-+$/.test(this.lines[this.lines.length - 1])) this.lines.push(`${indent}  +${"-".repeat(36)}`);
  }
}

function integer(value: Value | undefined): number | undefined {
  return isInt(value) ? Number(intValue(value)) : undefined;
}

function attribute(owner: Value, name: string): Value | undefined {
  return ignoring(Exc.Exception, () => unlessNone(tryGetAttr(owner, name)));
}

function bodyOf(error: PyException, title: string): string[] {
  const stack = stackLines(
    error.traceback,
    integer(sysAttribute("tracebacklimit")) ?? DEFAULT_TRACEBACK_LIMIT,
  );
  const place = error.type.isSubtypeOf(Exc.SyntaxError) ? syntaxErrorPlace(error) : undefined;
  const subject = place ? attribute(error, "msg") : error;
  const message = subject === undefined ? "" : safeText(subject);
  const module = attribute(error.type, "__module__");
  const prefix = !isStr(module)
    ? "<unknown>."
    : module === "builtins" || module === "__main__"
      ? ""
      : `${textValue(module)}.`;
  const summary = `${prefix}${error.type.qualname}${message && ": "}${message}${suggestionFor(error)}`;
  const heading = stack.length > 0 ? [`${title} (most recent call last):`] : [];
  return [heading, stack, place ?? [], summary, notesOf(error)].flat();
}

function notesOf(error: PyException): string[] {
  const notes = attribute(error, "__notes__");
  if (notes === undefined) return [];
  const items =
    isSequence(notes) && !isStr(notes) && !hasBuffer(notes)
      ? ignoring(Exc.Exception, () => itemsOf(notes))
      : undefined;
  return items?.map((note) => safeText(note, "note")) ?? [safeText(notes, "__notes__", reprText)];
}

/** The file, the line and the carets of a SyntaxError that has a line number. */
function syntaxErrorPlace(error: PyException): string[] | undefined {
  const [lineno, offset, endLineno, endOffset] = ["lineno", "offset", "end_lineno", "end_offset"].map(
    (name) => integer(attribute(error, name)),
  );
  if (lineno === undefined) return undefined;
  const heading = `  File "${safeText(attribute(error, "filename") ?? "<string>")}", line ${lineno}`;
  const given = attribute(error, "text");
  if (!isStr(given)) return [heading];

  const whole = textValue(given);
  const size = lengthOf(whole);
  const end = (endLineno ?? lineno) > lineno ? size : Math.min(endOffset ?? 0, size + 1);
  let text = whole.replace(/^[ \t\f]+/, "");
  let column = (offset ?? 0) - 1 - (whole.length - text.length);
  text = text.replace(/\n$/, "");
  column = Math.min(column, lengthOf(text));
  // The offset counts from the start of the text, which may hold earlier lines of the statement.
  for (let newline = text.indexOf("\n"); newline >= 0 && newline < column; newline = text.indexOf("\n")) {
    text = text.slice(newline + 1);
    column -= newline + 1;
  }
  const carets =
    column < 0
      ? []
      : [
          `    ${" ".repeat(column)}${"^".repeat(error.type === Exc.SyntaxError ? Math.max(end - (offset ?? 0), 1) : 1)}`,
        ];
  return [heading, `    ${text}`, ...carets];
}
