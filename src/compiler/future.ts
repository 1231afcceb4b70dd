// Finds the `from __future__` imports that open a module (CPython's Python/future.c).

import type { Location, Mod } from "../syntax/ast.ts";
import { SourceError } from "../syntax/errors.ts";
import { CodeFlag } from "./code-unit.ts";
import { docstringOf } from "./constants.ts";

export interface FutureFeatures {
  readonly flags: number;
  /** The last of the opening imports. Any later one is an error. */
  readonly lastImport: Location | undefined;
}

const FEATURE_FLAGS: Readonly<Record<string, number>> = {
  nested_scopes: 0,
  generators: 0,
  division: 0,
  absolute_import: 0,
  with_statement: 0,
  print_function: 0,
  unicode_literals: 0,
  generator_stop: 0,
  barry_as_FLUFL: CodeFlag.FUTURE_BARRY_AS_BDFL,
  annotations: CodeFlag.FUTURE_ANNOTATIONS,
};

/** Unlike the compiler's other errors, these mark only where the statement starts. */
function refusal(message: string, { lineno, col_offset }: Location): SourceError {
  const position = {
    lineno,
    offset: col_offset + 1,
    endLineno: lineno,
    endOffset: undefined,
    text: undefined,
  };
  return new SourceError("SyntaxError", message, position);
}

export function findFutureFeatures(tree: Mod, inheritedFlags: number): FutureFeatures {
  let flags = inheritedFlags & CodeFlag.FUTURE_MASK;
  let lastImport: Location | undefined;
  const body = tree.kind === "Module" || tree.kind === "Interactive" ? tree.body : [];
  for (let i = docstringOf(body) ? 1 : 0; i < body.length; i++) {
    const statement = body[i];
    if (statement.kind !== "ImportFrom" || statement.module !== "__future__") break;
    for (const { name } of statement.names) {
      if (name === "braces") throw refusal("not a chance", statement);
      if (!Object.hasOwn(FEATURE_FLAGS, name)) {
        throw refusal(`future feature ${name} is not defined`, statement);
      }
      flags |= FEATURE_FLAGS[name];
    }
    lastImport = statement;
  }
  return { flags, lastImport };
}
