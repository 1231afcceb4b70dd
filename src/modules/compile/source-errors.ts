// The parser's and the compiler's complaints as Python exceptions and warnings.

import { ignoring, newError } from "../../core/errors.ts";
import { Exc, type PyException } from "../../core/exception.ts";
import { None } from "../../core/singletons.ts";
import { str } from "../../core/str.ts";
import { tuple } from "../../core/tuple.ts";
import { callMethod } from "../../protocols/attribute.ts";
import { call } from "../../protocols/call.ts";
import { lookAlikeHint } from "../../syntax/diagnostics/look-alikes.ts";
import { SourceError, type Warn } from "../../syntax/errors.ts";
import { sourceLines } from "../traceback/source-lines.ts";
import { warnExplicit } from "../warnings.ts";

/** Runs a stage of compilation, and raises what it finds wrong with the source as a Python exception. */
export function raisingSourceErrors<Result>(filename: string, stage: () => Result): Result {
  try {
    return stage();
  } catch (thrown) {
    throw thrown instanceof SourceError ? exceptionFor(thrown, filename) : thrown;
  }
}

function exceptionFor(error: SourceError, filename: string): PyException {
  const { type, message, position } = error;
  if (!position) return newError(Exc[type], message);
  const { lineno, offset, endLineno, endOffset } = position;
  const text = position.text ?? lineOfFile(filename, lineno);
  const details = [str(filename), lineno, offset, text === undefined ? None : str(text)];
  const end = lineno === 0 ? [] : [endLineno ?? None, endOffset ?? None];
  const exception = call(Exc[type], [str(message), tuple([...details, ...end])]) as PyException;
  const hint = lookAlikeHint(error);
  if (hint !== undefined) callMethod(exception, "add_note", [str(hint)]);
  return exception;
}

function lineOfFile(filename: string, lineno: number): string | undefined {
  return sourceLines(filename)[lineno - 1]?.concat("\n");
}

export function warningsFor(filename: string): Warn {
  return (category, message, lineno) => {
    const warn = () => {
      warnExplicit(Exc[category], str(message), { filename, line: lineno });
      return true;
    };
    return ignoring(Exc[category], warn) ?? false;
  };
}
