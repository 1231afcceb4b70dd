// Source to code object: the parser and the compiler, joined to the runtime (Python/pythonrun.c).

import { CodeFlag } from "../../compiler/code-unit.ts";
import { type CompileObserver, compileTree } from "../../compiler/compile.ts";
import type { PyCode } from "../../core/code.ts";
import type { Mod } from "../../syntax/ast.ts";
import type { Dialect } from "../../syntax/dialects/dialect.ts";
import { parse } from "../../syntax/parse.ts";
import type { ParseMode } from "../../syntax/parser/parser.ts";
import { codeFromUnit } from "../../types/code/constants.ts";
import { CONSTANT_OPERATIONS } from "../../types/code/folding.ts";
import { digitLimit } from "../../types/int/text.ts";
import { config } from "../startup/config.ts";
import { raisingSourceErrors, warningsFor } from "./source-errors.ts";
import { type Source, sourceText } from "./source-text.ts";

/** The `PyCF_` flags of `compile()`. */
export enum CompileFlag {
  DONT_IMPLY_DEDENT = 0x200,
  ONLY_AST = 0x400,
  TYPE_COMMENTS = 0x1000,
  ALLOW_TOP_LEVEL_AWAIT = 0x2000,
  ALLOW_INCOMPLETE_INPUT = 0x4000,
}

export interface SourceOptions {
  /** `CompileFlag` and `__future__` bits. */
  readonly flags?: number;
  /** By default, what `-O` says. */
  readonly optimize?: number;
  /** Refuses syntax newer than Python 3.N. */
  readonly featureVersion?: number;
  /** The source is the file named on the command line. */
  readonly isScript?: boolean;
  readonly dialects?: readonly Dialect[];
  readonly observer?: CompileObserver;
}

/** These three raise Python exceptions and issue Python warnings. */
export function compileSource(
  source: Source,
  filename: string,
  mode: ParseMode = "exec",
  options: SourceOptions = {},
): PyCode {
  return compileSyntaxTree(parseSource(source, filename, mode, options), filename, options);
}

export function parseSource(
  source: Source,
  filename: string,
  mode: ParseMode = "exec",
  options: SourceOptions = {},
): Mod {
  const has = (flag: number) => ((options.flags ?? 0) & flag) !== 0;
  return raisingSourceErrors(filename, () =>
    parse(sourceText(source, options.isScript ? filename : undefined), {
      mode,
      warn: warningsFor(filename),
      typeComments: has(CompileFlag.TYPE_COMMENTS),
      barryAsFlufl: has(CodeFlag.FUTURE_BARRY_AS_BDFL),
      dontImplyDedent: has(CompileFlag.DONT_IMPLY_DEDENT),
      allowIncomplete: has(CompileFlag.ALLOW_INCOMPLETE_INPUT),
      featureVersion: options.featureVersion,
      maxIntDigits: digitLimit.value,
      dialects: options.dialects,
    }),
  );
}

export function compileSyntaxTree(tree: Mod, filename: string, options: SourceOptions = {}): PyCode {
  const flags = options.flags ?? 0;
  const compileOptions = {
    filename,
    futureFlags: flags & CodeFlag.FUTURE_MASK,
    optimize: options.optimize ?? config.optimize,
    allowTopLevelAwait: (flags & CompileFlag.ALLOW_TOP_LEVEL_AWAIT) !== 0,
    operations: CONSTANT_OPERATIONS,
    warn: warningsFor(filename),
  };
  return raisingSourceErrors(filename, () =>
    codeFromUnit(compileTree(tree, compileOptions, options.observer)),
  );
}
