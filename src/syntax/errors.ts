// How the tokenizer, the parser and the compiler report a fault in the source.
// They know nothing of runtime objects: src/modules/compile turns these into Python's exceptions and warnings.

import type { Location } from "./ast.ts";

/** The Python exception to raise. Only the first three carry a location. */
export type SourceErrorType =
  | "SyntaxError"
  | "IndentationError"
  | "TabError"
  | "ValueError"
  | "TypeError"
  | "SystemError"
  | "OverflowError"
  | "MemoryError"
  | "RecursionError";

/** The attributes of a Python SyntaxError. Offsets count from 1. */
export interface ErrorPosition {
  readonly lineno: number;
  readonly offset: number;
  readonly endLineno: number | undefined;
  readonly endOffset: number | undefined;
  /** The offending line. The compiler has no source, and leaves it to be read from the file. */
  readonly text: string | undefined;
}

/** Not an `Error`: it stands for a Python exception and needs no JavaScript stack. */
export class SourceError {
  readonly type: SourceErrorType;
  readonly message: string;
  readonly position: ErrorPosition | undefined;

  constructor(type: SourceErrorType, message: string, position?: ErrorPosition) {
    this.type = type;
    this.message = message;
    this.position = position;
  }
}

/** A SyntaxError about a node, as CPython's symtable and compiler report one. */
export function syntaxErrorAt(message: string, at: Location): SourceError {
  return new SourceError("SyntaxError", message, {
    lineno: at.lineno,
    offset: at.col_offset + 1,
    endLineno: at.end_lineno,
    endOffset: at.end_col_offset + 1,
    text: undefined,
  });
}

/**
 * Issues a warning, and returns false if the warning filters make it an error.
 * The caller then throws a SyntaxError with the same message, which shows the place better.
 */
export type Warn = (
  category: "SyntaxWarning" | "DeprecationWarning",
  message: string,
  lineno: number,
) => boolean;
