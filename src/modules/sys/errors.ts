// Exceptions that nothing caught (Python/pythonrun.c, Python/errors.c).

import { asException, ignoring, isError, typeError } from "../../core/errors.ts";
import { Exc, PyException } from "../../core/exception.ts";
import { PyTraceback } from "../../core/frame.ts";
import { hooks } from "../../core/hooks.ts";
import { intValue, isInt } from "../../core/int.ts";
import type { Value } from "../../core/object.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { hasType, typeName } from "../../core/type-of.ts";
import { callMethod, tryGetAttr } from "../../protocols/attribute.ts";
import { call, call1 } from "../../protocols/call.ts";
import { reprText, strText } from "../../protocols/text.ts";
import type { ModuleBuilder } from "../../types/define/module.ts";
import { type PyStructSequence, structSequence } from "../../types/struct-sequence.ts";
import { formatException } from "../traceback/report.ts";
import { runtime, sysAttribute, writeError } from "./state.ts";

const unraisableArgs = structSequence("UnraisableHookArgs", "What sys.unraisablehook is given.", [
  "exc_type",
  "exc_value",
  "exc_traceback",
  "err_msg",
  "object",
]);

function writeReport(text: string): void {
  const stream = runtime.sys.get("stderr");
  if (stream === None) return;
  writeError(text);
  if (stream !== undefined) ignoring(Exc.Exception, () => callMethod(stream, "flush"));
}

/** `PyErr_DisplayException`. */
export function printException(error: PyException): void {
  writeReport(formatException(error, true));
}

/** Sets `sys.last_exc` and its older forms, for a debugger to look at. */
export function rememberUncaught(error: PyException): void {
  const last = {
    last_exc: error,
    last_type: error.type,
    last_value: error,
    last_traceback: error.traceback ?? None,
  };
  for (const [name, value] of Object.entries(last)) runtime.sys.set(name, value);
}

/** `PyErr_Print`: hands the exception to `sys.excepthook`. Gives the SystemExit that the hook raised, if any. */
export function reportUncaught(error: PyException): PyException | undefined {
  rememberUncaught(error);
  const hook = runtime.sys.get("excepthook");
  try {
    if (hook !== undefined) return void call(hook, [error.type, error, error.traceback ?? None]);
    writeError("sys.excepthook is missing\n");
  } catch (thrown) {
    if (isError(thrown, Exc.SystemExit)) return thrown;
    writeError("Error in sys.excepthook:\n");
    printException(asException(thrown));
    writeError("\nOriginal exception was:\n");
  }
  printException(error);
  return undefined;
}

/** The status that a SystemExit asks for. A code that is no number is printed. */
export function exitStatusOf(exit: PyException): number {
  const code = tryGetAttr(exit, "code") ?? None;
  if (code === None) return 0;
  if (isInt(code)) return Number(BigInt.asUintN(8, BigInt(intValue(code))));
  writeError(`${ignoring(Exc.Exception, () => strText(code)) ?? ""}\n`);
  return 1;
}

function printUnraisable(error: Value, message: Value, source: Value): void {
  let heading = message === None ? "" : `${strText(message)}:\n`;
  if (source !== None) {
    const shown = ignoring(Exc.BaseException, () => reprText(source)) ?? "<object repr() failed>";
    heading = `${message === None ? "Exception ignored in" : strText(message)}: ${shown}\n`;
  }
  // Here, unlike in a traceback, the colon stays after a name with no message.
  const body =
    error instanceof PyException
      ? formatException(error, false).replace(/(^|\n)([\w.]+)\n$/, "$1$2: \n")
      : "";
  writeReport(heading + body);
}

hooks.unraisable = (error, source, message) => {
  const heading = message === undefined ? None : str(`Exception ignored ${message}`);
  const hook = sysAttribute("unraisablehook");
  try {
    if (hook === undefined) printUnraisable(error, heading, source ?? None);
    else
      call1(hook, unraisableArgs.make([error.type, error, error.traceback ?? None, heading, source ?? None]));
  } catch (thrown) {
    printUnraisable(asException(thrown), "Exception ignored in sys.unraisablehook", hook ?? None);
  }
};

export function defineErrorHooks(m: ModuleBuilder): void {
  const excepthook = m.function(
    "excepthook(exctype, value, traceback, /)",
    "Print an exception and its traceback to sys.stderr.",
    (_, value, traceback) => {
      if (!(value instanceof PyException))
        return writeReport(
          `TypeError: print_exception(): Exception expected for value, ${typeName(value)} found\n`,
        );
      if (traceback instanceof PyTraceback) value.traceback ??= traceback;
      printException(value);
    },
  );
  const unraisablehook = m.function(
    "unraisablehook(unraisable, /)",
    "Print an exception that could not be raised.",
    (args) => {
      if (!hasType(args, unraisableArgs.type))
        throw typeError("sys.unraisablehook argument type must be UnraisableHookArgs");
      const [, error, , message, source] = (args as PyStructSequence).items;
      printUnraisable(error, message, source);
    },
  );
  m.attributes({ __excepthook__: excepthook, __unraisablehook__: unraisablehook });
}
