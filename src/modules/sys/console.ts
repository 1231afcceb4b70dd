// The builtins `print` and `input` (Python/bltinmodule.c).

import { ignoring, newError, runtimeError, typeError } from "../../core/errors.ts";
import { Exc } from "../../core/exception.ts";
import { PyFloat } from "../../core/float.ts";
import { isExact, type Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { isStr, type Str, str, textValue } from "../../core/str.ts";
import { typeName } from "../../core/type-of.ts";
import { callMethod, getAttr } from "../../protocols/attribute.ts";
import { call1 } from "../../protocols/call.ts";
import { toStr } from "../../protocols/text.ts";
import type { ModuleBuilder } from "../../types/define/module.ts";
import { floatRepr } from "../../types/float/to-string.ts";
import { PyStringIO } from "../io/string-io.ts";
import { PyTextStream } from "../io/text-stream.ts";
import { requiredSysAttribute, sysAttribute } from "./state.ts";

/** A stream whose `write` is known to be ours, and can be called without a look-up. */
function isOwnStream(file: Value): file is PyTextStream | PyStringIO {
  return (isExact(file, PyTextStream) || isExact(file, PyStringIO)) && file.dict?.has("write") !== true;
}

function writeTo(file: Value, value: Value): void {
  if (isOwnStream(file)) file.write(toStr(value));
  else call1(getAttr(file, "write"), toStr(value));
}

/** The whole line, if making it can neither run Python code nor fail. One write then does for all. */
function plainLine(values: Value[], sep: string, end: string): string | undefined {
  let line = "";
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (i > 0) line += sep;
    if (typeof value === "string") line += value;
    else if (typeof value === "number") line += `${value}`;
    else if (typeof value === "boolean") line += value ? "True" : "False";
    else if (isExact(value, PyFloat)) line += floatRepr(value.value);
    else return undefined;
  }
  return line + end;
}

function separator(value: Value, name: string, fallback: string): Str {
  if (value === None) return fallback;
  if (isStr(value)) return value;
  throw typeError(`${name} must be None or a string, not ${typeName(value)}`);
}

function print(values: Value[], sepGiven: Value, endGiven: Value, fileGiven: Value, flush: boolean): void {
  const file = fileGiven === None ? requiredSysAttribute("stdout") : fileGiven;
  if (file === None) return;
  const sep = separator(sepGiven, "sep", " ");
  const end = separator(endGiven, "end", "\n");
  const line =
    isOwnStream(file) && typeof sep === "string" && typeof end === "string"
      ? plainLine(values, sep, end)
      : undefined;
  for (let i = 0; line === undefined && i < values.length; i++) {
    if (i > 0) writeTo(file, sep);
    writeTo(file, values[i]);
  }
  writeTo(file, line ?? end);
  if (flush) callMethod(file, "flush");
}

function input(prompt: Value | undefined): Str {
  const [stdin, stdout, stderr] = ["stdin", "stdout", "stderr"].map((name) => {
    const stream = sysAttribute(name);
    if (stream === undefined) throw runtimeError(`input(): lost sys.${name}`);
    return stream;
  });
  ignoring(Exc.Exception, () => callMethod(stderr, "flush"));
  if (prompt !== undefined) writeTo(stdout, prompt);
  ignoring(Exc.Exception, () => callMethod(stdout, "flush"));
  const line = callMethod(stdin, "readline");
  if (!isStr(line)) throw typeError("object.readline() returned non-string");
  const text = textValue(line);
  if (text === "") throw newError(Exc.EOFError, "EOF when reading a line");
  return text.endsWith("\n") ? str(text.slice(0, -1)) : line;
}

export function defineConsoleBuiltins(m: ModuleBuilder): void {
  m.function(
    "print(*args, sep=' ', end='\\n', file=None, flush: bool = False)",
    "Write the values to a stream, or to sys.stdout.",
    print,
  );
  m.function(
    "input(prompt=?, /)",
    "Write the prompt, and read a line from sys.stdin without its newline.",
    input,
  );
}
